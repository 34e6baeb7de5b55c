//! Lending the loop of colour matrices the console's GTE, which safe Rust cannot drive.
//!
//! The runtime does so through [`VramAccess::ACCELERATOR`]; a game needs nothing from here. The
//! colours are the same bit for bit with any accelerator.
//!
//! [`VramAccess::ACCELERATOR`]: super::VramAccess::ACCELERATOR

use super::kernel::{transform, Pass};
use super::{apply, Effect};
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;

/// Multiplies colours by a matrix.
pub trait Transform {
    /// Takes up `weights` until it is dropped.
    fn new(weights: &Weights) -> Self;

    /// Starts on `pair`, which is two colour words.
    fn start(&mut self, pair: u32);

    /// The pair last started, weighed. Each channel is rounded to the nearest step, halves upward,
    /// and held within 0 to 31. Bit 15 of each word is clear.
    fn finish(&mut self) -> u32;
}

/// A colour matrix, laid out as the GTE's registers are.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Weights {
    /// For red, green and blue in turn, the shares taken from those three, in 4096ths and
    /// multiples of 32. The last is padding.
    pub factors: [i16; 10],
    /// What is added to each channel, in 128ths of a step. No sum may pass 255 steps either way.
    pub offsets: [i32; 3],
}

/// The loop of colour matrices, built for some hardware.
#[derive(Debug)]
pub struct Accelerator {
    pub(super) transform: fn(&mut Pass, &Weights),
}

/// The loop in plain Rust, for any machine.
pub static PORTABLE: Accelerator = Accelerator::new::<transform::Portable>();

impl Accelerator {
    /// The loop for `T`.
    pub const fn new<T: Transform>() -> Self {
        Self { transform: transform::run::<T> }
    }

    /// As [`apply`](super::apply()), with this loop.
    #[inline]
    pub fn apply(&self, effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
        apply::with_share(self, effects, elapsed, Fixed::ONE, colors);
    }
}
