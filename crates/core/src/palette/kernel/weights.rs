//! A colour matrix at one strength.

use bytemuck::{Pod, Zeroable};

/// A colour matrix, laid out as the GTE's registers are.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    /// For red, green and blue in turn, the shares taken from those three, in 4096ths and
    /// multiples of 32. The last is padding.
    pub factors: [i16; 10],
    /// What is added to each channel, in 128ths of a step, with half a step for rounding. No sum
    /// may pass 255 steps either way.
    pub offsets: [i32; 3],
}

/// The offset that only rounds.
pub const HALF_STEP: i32 = 64;
