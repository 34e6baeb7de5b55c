//! Lending the two heaviest loops the console's hardware, which safe Rust cannot drive.
//!
//! The runtime does so through [`VramAccess::ACCELERATOR`]; a game needs nothing from here. The
//! colours are the same bit for bit with any accelerator.
//!
//! [`VramAccess::ACCELERATOR`]: super::VramAccess::ACCELERATOR

use super::kernel::{fade, transform, Pass};
use super::{apply, Effect};
use crate::color::Color;
use crate::math::Fixed;
use crate::time::Time;

/// A multiplier that works while the CPU does something else.
pub trait Multiply {
    /// An idle one.
    fn new() -> Self;

    /// Starts on `small` (0 to 32) times `large`.
    fn start(&mut self, small: u32, large: u32);

    /// Gives back `value`. The compiler must work it out before this call, and use it only after.
    #[inline(always)]
    fn settle(value: u32) -> u32 {
        value
    }

    /// The low 32 bits of the product last started. No other multiplication or division may come
    /// between the two calls.
    fn finish(&mut self) -> u32;
}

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

/// The loops of fades and of colour matrices, built for some hardware.
#[derive(Debug)]
pub struct Accelerator {
    pub(super) fade: fn(&mut Pass, Color, u32),
    pub(super) transform: fn(&mut Pass, &Weights),
}

/// The loops in plain Rust, for any machine.
pub static PORTABLE: Accelerator = Accelerator::new::<fade::Portable, transform::Portable>();

impl Accelerator {
    /// The loops for `M` and `T`.
    pub const fn new<M: Multiply, T: Transform>() -> Self {
        Self { fade: fade::run::<M>, transform: transform::run::<T> }
    }

    /// As [`apply`](super::apply()), with these loops.
    #[inline]
    pub fn apply(&self, effects: &[Effect], elapsed: Time, colors: &mut [Color]) {
        apply::with_share(self, effects, elapsed, Fixed::ONE, colors);
    }
}
