//! Colour matrices on the GTE.
//!
//! The assembly keeps the rules of [`gte`](crate::hw::gte).

use core::mem::replace;

use clutch_core::palette::accelerator::{Transform, Weights};

use super::gte_loan::GteLoan;

/// The GTE, borrowed for its light matrix and background colour. It may be in the middle of a
/// scene, so dropping this puts back what it found.
pub struct ColorMatrix {
    _loan: GteLoan,
    /// The second colour of the pair that is under way, and later the first one weighed.
    held: u32,
}

/// The light matrix times IR1 to IR3, plus the background colour, with fractions shifted out.
const WEIGH: u32 = 0x4A40_0012 | 1 << 19 | 1 << 17 | 3 << 15 | 1 << 13;

impl Transform for ColorMatrix {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        Self { _loan: GteLoan::new(bytemuck::must_cast(*weights)), held: 0 }
    }

    #[inline(always)]
    fn proceed(&mut self) {
        self.held = exchange(self.held);
    }

    #[inline(always)]
    fn exchange(&mut self, pair: u32) -> u32 {
        replace(&mut self.held, pair >> 16) | exchange(pair) << 16
    }
}

/// Starts on the low half of `color`, and returns the last colour weighed.
#[inline(always)]
fn exchange(color: u32) -> u32 {
    // SAFETY: it changes only the GTE's results. A write to IRGB takes three cycles to arrive.
    unsafe {
        cop2!(
            ["mfc2 {weighed}, $29", "mtc2 {color}, $28", "nop", "nop", "nop", ".word {weigh}"],
            in [color = color],
            out [weighed],
            const [weigh = WEIGH]
        );
        weighed
    }
}
