//! Colour matrices on the GTE.
//!
//! The assembly keeps the rules of [`gte`](crate::hw::gte).

use clutch_core::palette::accelerator::{Transform, Weights};

use super::gte_loan::Loan;

/// The GTE, borrowed for its light matrix and background colour. It may be in the middle of a
/// scene, so dropping this puts back what it found.
pub struct ColorMatrix {
    _loan: Loan,
    /// The second colour of the pair that is under way.
    high: u32,
}

/// The light matrix times IR1 to IR3, plus the background colour, with fractions shifted out.
const WEIGH: u32 = 0x4A40_0012 | 1 << 19 | 1 << 17 | 3 << 15 | 1 << 13;

impl Transform for ColorMatrix {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        let [a, b, c, d, e] = bytemuck::must_cast(weights.factors);
        // ORGB rounds down, so half a step is added.
        let offset = |channel: usize| (weights.offsets[channel] + 64) as u32;
        Self { _loan: Loan::new([a, b, c, d, e, offset(0), offset(1), offset(2)]), high: 0 }
    }

    #[inline(always)]
    fn start(&mut self, pair: u32) {
        // SAFETY: it changes only the GTE's results. A write to IRGB takes three cycles to arrive.
        unsafe {
            cop2!(
                ["mtc2 {pair}, $28", "srl {high}, {pair}, 16", "nop", "nop", ".word {weigh}"],
                in [pair = pair],
                out [high],
                const [weigh = WEIGH]
            );
            self.high = high;
        }
    }

    #[inline(always)]
    fn finish(&mut self) -> u32 {
        // SAFETY: as for `start`.
        unsafe {
            cop2!(
                [
                    "mfc2 {low}, $29", "mtc2 {second}, $28", "nop", "nop", "nop", ".word {weigh}",
                    "mfc2 {high}, $29", "nop",
                ],
                in [second = self.high],
                out [low, high],
                const [weigh = WEIGH]
            );
            low | high << 16
        }
    }
}
