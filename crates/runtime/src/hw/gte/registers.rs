//! The GTE's settings, and its matrix arithmetic.

use super::command::{GPF, NCLIP, PLACE, PLACE_UNSHIFTED, RTPS, TURN};

/// Three 16-bit parts as the vector registers take them: X and Y, and then Z in a low half.
pub type Vector = [u32; 2];
/// Nine 16-bit elements by rows, as the matrix registers take them.
pub type MatrixWords = [u32; 5];

#[inline(always)]
fn set<const REGISTER: u32>(value: u32) {
    // SAFETY: it changes only a GTE register.
    unsafe {
        cop2!([control_move!("0x48C00000", "{v}", "{n}")], in [v = value], const [n = REGISTER]);
    }
}

/// Defines a function that writes an array to consecutive control registers.
macro_rules! setter {
    ($(#[$doc:meta])* $name:ident: $type:ty => $($register:literal),+) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(values: $type) {
            const FIRST: usize = [$($register),+][0];
            $(set::<$register>(values[$register - FIRST] as u32);)+
        }
    };
}

setter!(
    /// The matrix that vertices are turned by.
    set_rotation: MatrixWords => 0, 1, 2, 3, 4
);
setter!(
    /// What is then added to them.
    set_translation: [i32; 3] => 5, 6, 7
);
setter!(
    /// The way to each light, as rows. It is also the matrix of [`turn`].
    set_light_directions: MatrixWords => 8, 9, 10, 11, 12
);
setter!(
    /// The first row of that alone, for when the other two lights are black.
    set_first_light_direction: Vector => 8, 9
);
setter!(
    /// Red, green and blue, with 4096 as full.
    set_ambient: [i32; 3] => 13, 14, 15
);
setter!(
    /// The colour of each light, as columns.
    set_light_colors: MatrixWords => 16, 17, 18, 19, 20
);
setter!(
    /// Red, green and blue, with 4080 as full.
    set_fog_color: [i32; 3] => 21, 22, 23
);
setter!(
    /// The screen's centre in 16.16, the projection distance, and the two factors of the GTE's own
    /// depth cue.
    set_projection: [i32; 5] => 24, 25, 26, 27, 28
);

/// Packs the low halves of three numbers.
#[inline(always)]
pub const fn vector([x, y, z]: [i32; 3]) -> Vector {
    [x as u16 as u32 | (y as u32) << 16, z as u32]
}

/// Packs the low halves of nine numbers.
#[inline(always)]
pub const fn matrix([[a, b, c], [d, e, f], [g, h, i]]: [[i32; 3]; 3]) -> MatrixWords {
    const fn pair(low: i32, high: i32) -> u32 {
        vector([low, high, 0])[0]
    }
    [pair(a, b), pair(c, d), pair(e, f), pair(g, h), i as u32]
}

/// Runs `COMMAND` on V0, and reads three registers from `RESULT` on.
#[inline(always)]
fn apply<const COMMAND: u32, const RESULT: u32>([xy, z]: Vector) -> [i32; 3] {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            [
                "mtc2 {xy}, $0", "mtc2 {z}, $1", "nop", "nop", ".word {command}",
                "mfc2 {a}, ${first}", "mfc2 {b}, ${second}", "mfc2 {c}, ${third}", "nop",
            ],
            in [xy = xy, z = z],
            out [a, b, c],
            const [command = COMMAND, first = RESULT, second = RESULT + 1, third = RESULT + 2]
        );
        [a as i32, b as i32, c as i32]
    }
}

const IR1: u32 = 9;
const MAC1: u32 = 25;

/// Rotation times `vector`, plus translation.
#[inline(always)]
pub fn place(vector: Vector) -> [i32; 3] {
    apply::<PLACE, MAC1>(vector)
}

/// As [`place`], and calls `meanwhile`, which must be inlined and leave the GTE alone.
#[inline(always)]
pub fn place_while<T>([xy, z]: Vector, meanwhile: impl FnOnce() -> T) -> ([i32; 3], T) {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            ["mtc2 {xy}, $0", "mtc2 {z}, $1", "nop", "nop", ".word {place}"],
            in [xy = xy, z = z],
            const [place = PLACE]
        );
        let value = meanwhile();
        cop2!(["mfc2 {a}, $25", "mfc2 {b}, $26", "mfc2 {c}, $27", "nop"], out [a, b, c]);
        ([a as i32, b as i32, c as i32], value)
    }
}

/// As [`place`], but 4096 times as large.
#[inline(always)]
pub fn place_unshifted(vector: Vector) -> [i32; 3] {
    apply::<PLACE_UNSHIFTED, MAC1>(vector)
}

/// The light matrix times `vector`, saturated to 16 bits.
#[inline(always)]
pub fn turn(vector: Vector) -> [i32; 3] {
    apply::<TURN, IR1>(vector)
}

/// `vector` times `factor`, which is below 8 with 4096 as 1.0.
#[inline(always)]
pub fn scale([xy, z]: Vector, factor: i32) -> Vector {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            [
                "mtc2 {factor}, $8", "mtc2 {xy}, $9", "mtc2 {y}, $10", "mtc2 {z}, $11",
                "nop", "nop", ".word {gpf}", "mfc2 {a}, $9", "mfc2 {b}, $10", "mfc2 {c}, $11", "nop",
            ],
            in [factor = factor, xy = xy, y = xy >> 16, z = z],
            out [a, b, c],
            const [gpf = GPF]
        );
        vector([a as i32, b as i32, c as i32])
    }
}

/// [`turn`] for three vectors, whose results are the rows of a matrix.
#[inline(always)]
pub fn turn_three(vectors: &[Vector; 3]) -> MatrixWords {
    // SAFETY: it reads only `vectors`.
    unsafe {
        cop2!(
            [
                "lwc2 $0, 0({v})", "lwc2 $1, 4({v})", "lwc2 $2, 8({v})",
                "lwc2 $3, 12({v})", "lwc2 $4, 16({v})", "lwc2 $5, 20({v})",
                "nop", "nop", ".word {first}",
                "mfc2 {ab}, $9", "mfc2 {i}, $10", "mfc2 {cd}, $11",
                // Each row is packed while the next is worked out.
                ".word {second}",
                "andi {ab}, {ab}, 0xFFFF", "sll {i}, {i}, 16", "or {ab}, {ab}, {i}",
                "andi {cd}, {cd}, 0xFFFF",
                "mfc2 {gh}, $9", "mfc2 {ef}, $10", "mfc2 {i}, $11",
                ".word {third}",
                "sll {gh}, {gh}, 16", "or {cd}, {cd}, {gh}",
                "andi {ef}, {ef}, 0xFFFF", "sll {i}, {i}, 16", "or {ef}, {ef}, {i}",
                "mfc2 {gh}, $9", "mfc2 {h}, $10", "mfc2 {i}, $11",
                "andi {gh}, {gh}, 0xFFFF", "sll {h}, {h}, 16", "or {gh}, {gh}, {h}",
            ],
            in [v = vectors.as_ptr()],
            out [ab, cd, ef, gh, h, i],
            const [first = TURN, second = TURN | 1 << 15, third = TURN | 2 << 15]
        );
        let _ = h;
        [ab, cd, ef, gh, i]
    }
}

/// Where the translation itself lies on screen, unless the GTE flags an overflow.
pub fn project_translation() -> Option<u32> {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            [
                "mtc2 $0, $0", "mtc2 $0, $1", "nop", "nop", ".word {rtps}",
                "mfc2 {xy}, $14", control_move!("0x48400000", "{flags}", "31"), "nop",
            ],
            out [xy, flags],
            const [rtps = RTPS]
        );
        (flags >> 31 == 0).then_some(xy)
    }
}

/// Where a place in the camera's space lies on screen, whatever its size and unit. If that is far
/// off the screen, or the place is behind the camera, the result errs towards the centre.
#[inline(always)]
pub fn project_place([x, y, z]: [i32; 3]) -> u32 {
    let size = (x ^ x >> 31) | (y ^ y >> 31) | (z ^ z >> 31) | 1;
    // SAFETY: it touches only registers, and puts the translation back.
    unsafe {
        cop2!(
            [
                "mtc2 {size}, $30", "mtc2 $0, $0", "mtc2 $0, $1",
                control_move!("0x48400000", "{old_x}", "5"),
                control_move!("0x48400000", "{old_y}", "6"),
                "mfc2 {zeros}, $31",
                control_move!("0x48400000", "{old_z}", "7"), "addiu {zeros}, {zeros}, -1",
            ],
            in [size = size],
            out [old_x, old_y, old_z, zeros]
        );
        // Scaled to fill 16 bits, it neither saturates nor lies too near for the GTE's division.
        let scaled = |part: i32| part.wrapping_shl(zeros) >> 16;
        set_translation([scaled(x), scaled(y), scaled(z)]);
        cop2!(["nop", "nop", ".word {rtps}", "mfc2 {xy}, $14", "nop"], out [xy], const [rtps = RTPS]);
        set_translation([old_x as i32, old_y as i32, old_z as i32]);
        xy
    }
}

/// Twice the area of a triangle on screen, which is positive if it runs clockwise.
#[inline(always)]
pub fn area(a: u32, b: u32, c: u32) -> i32 {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            ["mtc2 {a}, $12", "mtc2 {b}, $13", "mtc2 {c}, $14", "nop", "nop", ".word {nclip}", "mfc2 {area}, $24", "nop"],
            in [a = a, b = b, c = c],
            out [area],
            const [nclip = NCLIP]
        );
        area as i32
    }
}
