//! What the hardware does for palettes: sending rows, and colour matrices.
//!
//! The assembly keeps the rules of [`gte`](crate::hw::gte).

use clutch_core::clut::Clut;
use clutch_core::palette::accelerator::{Transform, Weights};

use super::transfer::{command, is_aligned_ram, Transfer};
use crate::hw::dma;
use crate::hw::gpu::{self, FIFO_WORDS, STATUS};

/// Writes `words` to `clut` and its spare rows by DMA alone, and says whether it could: they must
/// match it, and lie in main RAM.
#[inline(always)]
pub fn upload_clut(clut: Clut, words: &[u32]) -> bool {
    const ROW_WORDS: usize = FIFO_WORDS / 2;
    let rect = clut.family_rect();
    if clut == Clut::NONE
        || rect.area() != 2 * words.len()
        || !is_aligned_ram(words.as_ptr().cast())
    {
        return false;
    }
    let _transfer = Transfer::begin();
    command(gpu::UPLOAD, rect);
    let (blocks, block_words) = match words.len() % FIFO_WORDS {
        0 => (words.len() / FIFO_WORDS, FIFO_WORDS),
        _ => (words.len() / ROW_WORDS, ROW_WORDS),
    };
    // SAFETY: the blocks are all of `words`, which are in main RAM, and the transfer began idle.
    unsafe { dma::send(words.as_ptr(), blocks, block_words) };
    STATUS.wait_unordered(gpu::IDLE, gpu::IDLE);
    true
}

/// The GTE, borrowed for its light matrix and background colour. It may be in the middle of a
/// scene, or switched off in a guest game, so dropping this puts back what it found.
pub struct ColorMatrix {
    registers: [u32; 8],
    status: u32,
    /// The second colour of the pair that is under way.
    high: u32,
}

/// The light matrix times IR1 to IR3, plus the background colour, with fractions shifted out.
const WEIGH: u32 = 0x4A40_0012 | 1 << 19 | 1 << 17 | 3 << 15 | 1 << 13;
const GTE_IS_ON: u32 = 1 << 30;

impl Transform for ColorMatrix {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        let [a, b, c, d, e] = bytemuck::must_cast(weights.factors);
        // ORGB rounds down, so half a step is added.
        let offset = |channel: usize| (weights.offsets[channel] + 64) as u32;
        // SAFETY: it only reads the CPU's status.
        let status = unsafe {
            cop2!(["mfc0 {status}, $12", "nop"], out[status]);
            status
        };
        set_status(status | GTE_IS_ON);
        let registers = registers();
        set_registers([a, b, c, d, e, offset(0), offset(1), offset(2)]);
        Self { registers, status, high: 0 }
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

impl Drop for ColorMatrix {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: it only reads, which waits for a pair that was started and never finished.
        unsafe {
            cop2!(["mfc2 $0, $29", "nop"]);
        }
        set_registers(self.registers);
        set_status(self.status);
    }
}

#[inline(always)]
fn set_status(status: u32) {
    // SAFETY: it differs from what was there only in the GTE's bit, which takes two cycles to act.
    unsafe {
        cop2!(["mtc0 {status}, $12", "nop", "nop"], in [status = status]);
    }
}

/// Moves control registers 8 to 15 to or from the operands `a` to `h`.
macro_rules! move_all {
    ($opcode:literal) => {
        move_all!($opcode, "{a}" "8" "{b}" "9" "{c}" "10" "{d}" "11" "{e}" "12" "{f}" "13" "{g}" "14" "{h}" "15")
    };
    ($opcode:literal, $($operand:literal $register:literal)*) => {
        concat!($(control_move!($opcode, $operand, $register), "\n",)* "nop")
    };
}

#[inline(always)]
fn registers() -> [u32; 8] {
    // SAFETY: it only reads.
    unsafe {
        cop2!([move_all!("0x48400000")], out [a, b, c, d, e, f, g, h]);
        [a, b, c, d, e, f, g, h]
    }
}

#[inline(always)]
fn set_registers([a, b, c, d, e, f, g, h]: [u32; 8]) {
    // SAFETY: it changes only GTE registers.
    unsafe {
        cop2!([move_all!("0x48C00000")], in [a = a, b = b, c = c, d = d, e = e, f = f, g = g, h = h]);
    }
}
