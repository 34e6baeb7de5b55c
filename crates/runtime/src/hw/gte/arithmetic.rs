//! Single operations on vectors and points.

use super::command::{GPF, NCLIP, PLACE, PLACE_UNSHIFTED, RTPS, TURN};
use super::{set_translation, vector, MatrixWords, Vector};

/// Runs `COMMAND` on V0, and reads three registers from `RESULT` on. `meanwhile` must be inlined,
/// and leave the GTE alone.
#[inline(always)]
fn apply<const COMMAND: u32, const RESULT: u32, T>(
    [xy, z]: Vector,
    meanwhile: impl FnOnce() -> T,
) -> ([i32; 3], T) {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            ["mtc2 {xy}, $0", "mtc2 {z}, $1", "nop", "nop", ".word {command}"],
            in [xy = xy, z = z],
            const [command = COMMAND]
        );
        let value = meanwhile();
        cop2!(
            ["mfc2 {a}, ${first}", "mfc2 {b}, ${second}", "mfc2 {c}, ${third}", "nop"],
            out [a, b, c],
            const [first = RESULT, second = RESULT + 1, third = RESULT + 2]
        );
        ([a as i32, b as i32, c as i32], value)
    }
}

const IR1: u32 = 9;
const MAC1: u32 = 25;

/// Rotation times `vector`, plus translation.
#[inline(always)]
pub fn place(vector: Vector) -> [i32; 3] {
    place_while(vector, || ()).0
}

/// As [`place`], and calls `meanwhile`, which must be inlined and leave the GTE alone.
#[inline(always)]
pub fn place_while<T>(vector: Vector, meanwhile: impl FnOnce() -> T) -> ([i32; 3], T) {
    apply::<PLACE, MAC1, T>(vector, meanwhile)
}

/// As [`place`], but 4096 times as large.
#[inline(always)]
pub fn place_unshifted(vector: Vector) -> [i32; 3] {
    apply::<PLACE_UNSHIFTED, MAC1, _>(vector, || ()).0
}

/// The light matrix times `vector`, saturated to 16 bits.
#[inline(always)]
pub fn turn(vector: Vector) -> [i32; 3] {
    apply::<TURN, IR1, _>(vector, || ()).0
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
