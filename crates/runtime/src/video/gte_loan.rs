//! Borrowing the GTE for a palette, perhaps in the middle of a scene, or from a guest game.

use crate::hw::{cpu, gte, irq};

const GTE_IS_ON: u32 = 1 << 30;

/// The GTE's light matrix and background colour, on loan. Dropping it puts back what it found.
pub struct GteLoan([u32; 8]);

impl GteLoan {
    /// Sets those eight registers. In a guest game, that must be within [`as_guest`].
    #[inline(always)]
    pub fn new(settings: [u32; 8]) -> Self {
        let found = registers();
        set_registers(settings);
        Self(found)
    }
}

impl Drop for GteLoan {
    #[inline(always)]
    fn drop(&mut self) {
        wait();
        set_registers(self.0);
    }
}

/// Runs `work` on the GTE of a guest game.
#[inline(always)]
pub fn as_guest(work: impl FnOnce()) {
    let mask = borrow_from_guest();
    work();
    irq::MASK.write(mask);
}

/// A guest game's GTE, on loan for a pose. Dropping it puts back the rotation and the interrupts.
pub struct RotationLoan {
    mask: u32,
    rotation: gte::MatrixWords,
}

impl RotationLoan {
    #[cold]
    #[inline(never)]
    pub fn new() -> Self {
        Self { mask: borrow_from_guest(), rotation: gte::rotation() }
    }
}

impl Drop for RotationLoan {
    #[cold]
    #[inline(never)]
    fn drop(&mut self) {
        gte::set_rotation(self.rotation);
        irq::MASK.write(self.mask);
    }
}

/// Waits for a command that was started and whose result was never read.
#[inline(always)]
pub fn wait() {
    // SAFETY: it only reads.
    unsafe {
        cop2!(["mfc2 $0, $29", "nop"]);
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
    let mask = irq::MASK.read() & irq::ALL;
    irq::MASK.write(0);
    // Reading waits for the write to arrive.
    irq::MASK.read();
    mask
}

/// Moves control registers 8 to 15 to or from the operands `a` to `h`, or else 16 to 20.
macro_rules! move_all {
    ($opcode:literal for colors) => {
        move_all!($opcode, "{a}" "16" "{b}" "17" "{c}" "18" "{d}" "19" "{e}" "20")
    };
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

/// The matrix of the lights' colours.
#[inline(always)]
pub fn light_colors() -> [u32; 5] {
    // SAFETY: it only reads.
    unsafe {
        cop2!([move_all!("0x48400000" for colors)], out [a, b, c, d, e]);
        [a, b, c, d, e]
    }
}
