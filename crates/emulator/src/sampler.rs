//! A profiler that needs no help from the program: a timer interrupt, turned on in a saved state, lands in the
//! boot ROM, which logs the interrupted address in the RAM that a kernel would use.

use crate::rom::assembler::{Assembler, K0, K1, ZERO};
use crate::rom::{CAUSE, EPC, EXCEPTION_VECTOR, STATUS};
use crate::snapshot::SYSTEM_REGISTERS;
use crate::{Error, Snapshot};

/// A prime, so that samples do not keep step with a loop.
const CYCLES_BETWEEN_SAMPLES: u32 = 9_001;
/// The log holds 15,000 samples, and a PAL frame makes 76.
const MOST_FRAMES_UNCOLLECTED: u32 = 128;
const LOG_END_POINTER: i16 = 0x100;
const LOG: u32 = 0x1000;
const LOG_LIMIT: u32 = 0x1_0000;

/// Where exceptions go while the status register's BEV bit is set.
const ROM_VECTOR: u32 = 0xBFC0_0180;
const BEV_AND_INTERRUPTS: u32 = 1 << 22 | 1 << 10 | 1;
const INTERRUPT_STATUS: u32 = 0xBF80_1070;
const TIMER_0_INTERRUPT: u32 = 1 << 4;
const INTERRUPT_AND_RESTART_AT_TARGET: u32 = 0x58;

/// Logs an interrupt's address, and passes any other exception to the program's own handler.
pub(crate) fn handler() -> Assembler {
    let mut code = Assembler::at(ROM_VECTOR);
    code.read_cop0(K0, CAUSE).shift_left(K0, K0, 25).shift_right(K0, K0, 27);
    let past_far_jump = code.here() + 6 * 4;
    code.branch_if_equal(K0, ZERO, past_far_jump).jump_far(K0, 0x8000_0000 | EXCEPTION_VECTOR);
    code.set(K0, INTERRUPT_STATUS).add(K1, ZERO, !TIMER_0_INTERRUPT as i16).store(K1, K0, 0);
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

        let mut change = |name, index: u32, change: fn(u32) -> u32| {
            let bytes = state.field_mut(name).and_then(|field| field.get_mut(4 * index as usize..));
            let bytes =
                bytes.ok_or_else(|| Error::Emulator(format!("its saved state has no {name}")))?;
            let (mut word, size) = ([0; 4], bytes.len().min(4));
            word[..size].copy_from_slice(&bytes[..size]);
            bytes[..size].copy_from_slice(&change(u32::from_le_bytes(word)).to_le_bytes()[..size]);
            Ok(())
        };
        change(SYSTEM_REGISTERS, STATUS, |status| {
            // Inside the handler, its return turns interrupts back on.
            let is_handling = status & BEV_AND_INTERRUPTS == BEV_AND_INTERRUPTS - 1;
            status | if is_handling { 0 } else { BEV_AND_INTERRUPTS }
        })?;
        change("IRQ/Mask", 0, |_| TIMER_0_INTERRUPT)?;
        change("TIMER/0Mode", 0, |_| INTERRUPT_AND_RESTART_AT_TARGET)?;
        change("TIMER/0DoZeCounting", 0, |_| 1)?;
        change("TIMER/0Counter", 0, |count| count % CYCLES_BETWEEN_SAMPLES)?;
        change("TIMER/0Target", 0, |_| CYCLES_BETWEEN_SAMPLES)
    }
}
