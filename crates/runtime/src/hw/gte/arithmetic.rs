//! Single operations on vectors and points.

use super::command::{GPF, NCLIP, PLACE, PLACE_UNSHIFTED, RTPS, TURN};
use super::{set_translation, MatrixWords, Vector};

/// Runs `COMMAND` on V0, and reads three registers from `RESULT` on.
#[inline(always)]
fn apply<const COMMAND: u32, const RESULT: u32>() -> [i32; 3] {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            ["nop", "nop", ".word {command}", "mfc2 {a}, ${first}", "mfc2 {b}, ${second}", "mfc2 {c}, ${third}", "nop"],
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
    set_vector(vector);
    place_vector()
}

/// As [`place`], and meanwhile reads `words` from RAM.
#[inline(always)]
pub fn place_and_read([xy, vz]: Vector, words: &MatrixWords) -> ([i32; 3], MatrixWords) {
    // SAFETY: it reads only `words`.
    unsafe {
        cop2!(
            [
                "mtc2 {xy}, $0", "mtc2 {vz}, $1", "lw {a}, 0({words})", "lw {b}, 4({words})", ".word {place}",
                "lw {c}, 8({words})", "lw {d}, 12({words})", "lw {e}, 16({words})",
                "mfc2 {x}, $25", "mfc2 {y}, $26", "mfc2 {z}, $27", "nop",
            ],
            in [xy = xy, vz = vz, words = words.as_ptr()],
            out [a, b, c, d, e, x, y, z],
            const [place = PLACE]
        );
        ([x as i32, y as i32, z as i32], [a, b, c, d, e])
    }
}

/// Gives the GTE a vector for [`place_vector`].
#[inline(always)]
pub fn set_vector([xy, z]: Vector) {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(["mtc2 {xy}, $0", "mtc2 {z}, $1"], in [xy = xy, z = z]);
    }
}

/// As [`place`], for the vector of [`set_vector`].
#[inline(always)]
pub fn place_vector() -> [i32; 3] {
    apply::<PLACE, MAC1>()
}

/// As [`place`], but 4096 times as large.
#[inline(always)]
pub fn place_unshifted(vector: Vector) -> [i32; 3] {
    set_vector(vector);
    apply::<PLACE_UNSHIFTED, MAC1>()
}

/// The light matrix times `vector`, saturated to 16 bits.
#[inline(always)]
pub fn turn(vector: Vector) -> [i32; 3] {
    set_vector(vector);
    apply::<TURN, IR1>()
}

/// `vector` times `factor`, which is below 8 with 4096 as 1.0.
#[inline(always)]
pub fn scale([x, y, z]: [i32; 3], factor: i32) -> [i32; 3] {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            [
                "mtc2 {factor}, $8", "mtc2 {x}, $9", "mtc2 {y}, $10", "mtc2 {z}, $11",
                "nop", "nop", ".word {gpf}", "mfc2 {a}, $9", "mfc2 {b}, $10", "mfc2 {c}, $11", "nop",
            ],
            in [factor = factor, x = x, y = y, z = z],
            out [a, b, c],
            const [gpf = GPF]
        );
        [a as i32, b as i32, c as i32]
    }
}

/// [`turn`] for three vectors, whose results are the rows of a matrix, and for one more, whose result
/// [`last_turned`] gives.
#[inline(always)]
pub fn turn_four(vectors: &[Vector; 4]) -> MatrixWords {
    // SAFETY: it reads only `vectors`.
    unsafe {
        cop2!(
            [
                "lwc2 $0, 0({v})", "lwc2 $1, 4({v})", "lwc2 $2, 8({v})",
                "lwc2 $3, 12({v})", "lwc2 $4, 16({v})", "lwc2 $5, 20({v})",
                "nop", "nop", ".word {first}",
                "mfc2 {ab}, $9", "lwc2 $0, 24({v})", "lwc2 $1, 28({v})", "mfc2 {i}, $10", "mfc2 {cd}, $11",
                // Each row is packed while the next is worked out.
                ".word {second}",
                "andi {ab}, {ab}, 0xFFFF", "sll {i}, {i}, 16", "or {ab}, {ab}, {i}",
                "andi {cd}, {cd}, 0xFFFF",
                "mfc2 {gh}, $9", "mfc2 {ef}, $10", "mfc2 {i}, $11",
                ".word {third}",
                "sll {gh}, {gh}, 16", "or {cd}, {cd}, {gh}",
                "andi {ef}, {ef}, 0xFFFF", "sll {i}, {i}, 16", "or {ef}, {ef}, {i}",
                "mfc2 {gh}, $9", "mfc2 {x}, $10", "mfc2 {i}, $11",
                ".word {first}",
                "andi {gh}, {gh}, 0xFFFF", "sll {x}, {x}, 16", "or {gh}, {gh}, {x}",
                "mfc2 $0, $9",
            ],
            in [v = vectors.as_ptr()],
            out [ab, cd, ef, gh, i, x],
            const [first = TURN, second = TURN | 1 << 15, third = TURN | 2 << 15]
        );
        let _ = x;
        [ab, cd, ef, gh, i]
    }
}

/// The fourth result of [`turn_four`], until the next command.
#[inline(always)]
pub fn last_turned() -> [i32; 3] {
    // SAFETY: it only reads.
    unsafe {
        cop2!(["mfc2 {x}, $9", "mfc2 {y}, $10", "mfc2 {z}, $11", "nop"], out [x, y, z]);
        [x as i32, y as i32, z as i32]
    }
}

/// Waits for a command that was started and whose result has not been read.
#[inline(always)]
pub fn wait() {
    // SAFETY: it only reads.
    unsafe {
        cop2!(["mfc2 $0, $29"]);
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
