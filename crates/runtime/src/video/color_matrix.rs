//! Colour matrices on the GTE.
//!
//! The assembly keeps the rules of [`gte`](crate::hw::gte).

use clutch_core::palette::accelerator::{Transform, Weights};

use crate::hw::cpu;
use crate::hw::register::Register;
use crate::system::statics::is_guest;

/// The GTE, borrowed for its light matrix and background colour. It may be in the middle of a
/// scene, so dropping this puts back what it found.
pub struct ColorMatrix {
    registers: [u32; 8],
    /// The interrupts of a guest game, which are masked meanwhile.
    masked_interrupts: u32,
    /// The second colour of the pair that is under way.
    high: u32,
}

/// The light matrix times IR1 to IR3, plus the background colour, with fractions shifted out.
const WEIGH: u32 = 0x4A40_0012 | 1 << 19 | 1 << 17 | 3 << 15 | 1 << 13;
const GTE_IS_ON: u32 = 1 << 30;
// SAFETY: this is I_MASK, which only chooses the interrupts that reach the CPU.
const INTERRUPT_MASK: Register<u32> = unsafe { Register::port(0x1074) };

impl Transform for ColorMatrix {
    #[inline(always)]
    fn new(weights: &Weights) -> Self {
        let [a, b, c, d, e] = bytemuck::must_cast(weights.factors);
        // ORGB rounds down, so half a step is added.
        let offset = |channel: usize| (weights.offsets[channel] + 64) as u32;
        let masked_interrupts = if is_guest() { borrow_from_guest() } else { 0 };
        let registers = registers();
        set_registers([a, b, c, d, e, offset(0), offset(1), offset(2)]);
        Self { registers, masked_interrupts, high: 0 }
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
        if self.masked_interrupts != 0 {
            INTERRUPT_MASK.write(self.masked_interrupts);
        }
    }
}

/// Turns the GTE on, masks a guest game's interrupts, and returns the mask that it had. Its
/// handlers may use the GTE, or run an interrupted command a second time. Clutch's do neither.
#[cold]
#[inline(never)]
fn borrow_from_guest() -> u32 {
    // SAFETY: it only reads the CPU's status.
    let status = unsafe {
        cop2!(["mfc0 {status}, $12", "nop"], out[status]);
        status
    };
    if status & GTE_IS_ON == 0 {
        // SAFETY: it differs from what was there only in the GTE's bit.
        unsafe { cpu::set_status(status | GTE_IS_ON) };
    }
    let mask = INTERRUPT_MASK.read() & 0x7FF;
    INTERRUPT_MASK.write(0);
    // Reading waits for the write to arrive.
    INTERRUPT_MASK.read();
    mask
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
