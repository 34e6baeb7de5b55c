//! Two 16-bit numbers in one word, as the GPU takes x and y and the GTE takes vectors and matrices.

/// The low 16 bits of each number, with `low` (x, or a width) in the low half.
#[inline(always)]
pub const fn pack(low: i32, high: i32) -> u32 {
    low as u16 as u32 | (high as u32) << 16
}

/// The low and the high half, each with its sign.
#[inline(always)]
pub const fn unpack(word: u32) -> (i32, i32) {
    (word as i16 as i32, word as i32 >> 16)
}
