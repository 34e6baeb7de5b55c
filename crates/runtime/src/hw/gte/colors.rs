//! Lighting and fog, one colour at a time. A colour's top byte passes through.

use clutch_core::packet::command::RAW;

use super::command::{DPCS, NCDS};
use super::Vector;

/// `color` under the lights, and then `fog` (0 to 4096) of the way to the fog's colour.
#[inline(always)]
pub fn light(color: u32, [xy, z]: Vector, fog: u32) -> u32 {
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            [
                "mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {color}, $6", "mtc2 {fog}, $8",
                "nop", "nop", ".word {ncds}", "mfc2 {lit}, $22", "nop",
            ],
            in [xy = xy, z = z, color = color, fog = fog],
            out [lit],
            const [ncds = NCDS]
        );
        lit
    }
}

/// `color`, `fog` (0 to 4096) of the way to the fog's colour, which a texture then has to heed.
#[inline(always)]
pub fn cue(color: u32, fog: u32) -> u32 {
    if fog == 0 {
        return color;
    }
    // SAFETY: it touches only registers.
    unsafe {
        cop2!(
            [
                "mtc2 {color}, $6", "mtc2 {fog}, $8",
                "nop", "nop", ".word {dpcs}", "mfc2 {cued}, $22", "nop",
            ],
            in [color = color & !RAW, fog = fog],
            out [cued],
            const [dpcs = DPCS]
        );
        cued
    }
}
