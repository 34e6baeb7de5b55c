//! A profiler that needs no help from the program: a timer interrupt, turned on in a saved state, lands in the
//! boot ROM, which logs the interrupted address in the RAM that a kernel would use.

use crate::rom::assembler::{Assembler, K0, K1, ZERO};
use crate::rom::{CAUSE, EPC, EXCEPTION_VECTOR, STATUS};
use crate::snapshot::SYSTEM_REGISTERS;
use crate::{Error, Snapshot};

/// A prime, so that samples do not keep step with a loop.
const CYCLES_BETWEEN_SAMPLES: u16 = 9_001;
/// The log holds 15,000 samples, and a PAL frame makes 76.
const MOST_FRAMES_UNCOLLECTED: u32 = 128;
const LOG_END_POINTER: i16 = 0x100;
const LOG: u32 = 0x1000;
const LOG_LIMIT: u32 = 0x1_0000;

/// Where exceptions go while the status register's BEV bit is set.
const ROM_VECTOR: u32 = 0xBFC0_0180;
// Bits of the status register.
const ROM_VECTORS: u32 = 1 << 22;
const INTERRUPT_LINE: u32 = 1 << 10;
const INTERRUPTS_ON: u32 = 1;

const INTERRUPT_STATUS: u32 = 0xBF80_1070;
const TIMER_0_INTERRUPT: u32 = 1 << 4;
const INTERRUPT_AND_RESTART_AT_TARGET: u32 = 0x58;

/// Logs the address of the timer's interrupt, and passes anything else to the program's own handler.
pub(crate) fn handler() -> Assembler {
    let mut code = Assembler::at(ROM_VECTOR);
    let start = code.here() + 6 * 4;
    code.jump(start);
    let forward = code.here();
    code.jump_far(K0, 0x8000_0000 | EXCEPTION_VECTOR);
    assert_eq!(code.here(), start);
    code.read_cop0(K0, CAUSE).shift_left(K0, K0, 25).shift_right(K0, K0, 27);
    code.branch_unless_equal(K0, ZERO, forward);
    code.set(K0, INTERRUPT_STATUS).load(K1, K0, 0).shift_left(K1, K1, 27).shift_right(K1, K1, 31);
    code.branch_if_equal(K1, ZERO, forward);
    code.add(K1, ZERO, !TIMER_0_INTERRUPT as i16).store(K1, K0, 0);
    code.load(K1, ZERO, LOG_END_POINTER).read_cop0(K0, EPC).store(K0, K1, 0);
    code.add(K1, K1, 4).store(K1, ZERO, LOG_END_POINTER).return_from_exception(K0);
    code
}

#[derive(Default)]
pub(crate) struct Sampler {
    samples: Vec<u32>,
    frames: u32,
    started: bool,
}

impl Sampler {
    pub fn samples(&self) -> &[u32] {
        &self.samples
    }

    /// Counts a frame. Collection is frequent at first, since start-up code turns the interrupt off again.
    pub fn is_due_after_frame(&mut self) -> bool {
        self.frames += 1;
        self.frames.is_power_of_two() || self.frames % MOST_FRAMES_UNCOLLECTED == 0
    }

    /// Empties the log in `state`, and turns the interrupt on there.
    pub fn collect(&mut self, state: &mut Snapshot) -> Result<(), Error> {
        let pointer = LOG_END_POINTER as u32;
        if std::mem::replace(&mut self.started, true) {
            let end = state.ram_word(pointer).min(LOG_LIMIT);
            self.samples.extend((LOG..end).step_by(4).map(|address| state.ram_word(address)));
        }
        state.ram_mut(pointer, 4).copy_from_slice(&LOG.to_le_bytes());

        let status = state.variable(SYSTEM_REGISTERS, STATUS)?;
        // A program that has let interrupts in has them off only inside a handler, whose return turns them on.
        let has_interrupts = status & INTERRUPT_LINE != 0;
        let enable = if has_interrupts { 0 } else { INTERRUPT_LINE | INTERRUPTS_ON };
        state.set_variable(SYSTEM_REGISTERS, STATUS, status | ROM_VECTORS | enable)?;
        if !has_interrupts {
            state.set_variable("IRQ/Mask", 0, 0)?;
        }
        state.interrupt_every(CYCLES_BETWEEN_SAMPLES)
    }
}

impl Snapshot {
    /// Makes root counter 0 raise an interrupt every so many CPU cycles, which spoils stopwatches. A program
    /// that has read a pad or the disc handles it, so this shows whether interrupts disturb its work.
    pub fn interrupt_every(&mut self, cycles: u16) -> Result<(), Error> {
        let (mask, count) = (self.variable("IRQ/Mask", 0)?, self.variable("TIMER/0Counter", 0)?);
        [
            ("IRQ/Mask", mask | TIMER_0_INTERRUPT),
            ("TIMER/0Mode", INTERRUPT_AND_RESTART_AT_TARGET),
            ("TIMER/0DoZeCounting", 1),
            ("TIMER/0Counter", count % u32::from(cycles.max(1))),
            ("TIMER/0Target", cycles.into()),
        ]
        .into_iter()
        .try_for_each(|(name, value)| self.set_variable(name, 0, value))
    }
}
