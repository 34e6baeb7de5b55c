//! The conversation with the pads, worked out ahead as a ring of steps.
//!
//! Each step waits for one interrupt, takes a byte and writes a few registers. None decides
//! anything, so the code that takes a step is small enough for the handler's quick half.
//!
//! A device acknowledges each byte but its last, and that interrupt sends the next. An alarm
//! covers the rest: the pause after selecting, the last byte, and a device that stays silent.

use super::reply::{read_command, Reply, FIRST};
use crate::hw::sio::{self, ACK_LIMIT, GAP, SETTLE, WHOLE_BYTE};
use crate::hw::{irq, timer};
use crate::system::blank::{self, STEPS};

/// The steps are numbered as the bytes of the two replies are, since each fills its own.
pub const PORT_STEPS: usize = size_of::<Reply>();

const TRIGGERS: u32 = irq::VBLANK | irq::TIMER_2 | irq::SIO;
const SETS_ALARM: u32 = timer::ALARM_ON as u32;
const SENDS: u32 = 1 << 5;

/// Its fields are packed because each load from RAM takes seven cycles.
#[derive(Clone, Copy)]
struct Step {
    /// The interrupt that it waits for and its flags; the byte to send; the port's control bits.
    action: u32,
    /// The cycles until the alarm; how many steps further on the next is.
    timing: u32,
}

pub struct Script {
    steps: [Step; STEPS],
    pub replies: [Reply; 2],
    /// What each pad's small and large motor are told.
    pub motors: [[u8; 2]; 2],
    /// Whether an alarm follows the last step, to say that the bus is free.
    pub hands_over: bool,
}

impl Script {
    pub const NEW: Self = Self {
        steps: [Step { action: 0, timing: 0 }; STEPS],
        replies: [Reply::EMPTY; 2],
        motors: [[0; 2]; 2],
        hands_over: false,
    };

    /// Plans to read each reply that has a length, starting at a vertical blank.
    #[inline(never)]
    pub fn plan(&mut self) {
        let mut set = |at: usize, flags: u32, byte: u8, control: u16, alarm: u16, next: usize| {
            self.steps[at % STEPS] = Step {
                action: flags | u32::from(byte) << 8 | u32::from(control) << 16,
                timing: u32::from(alarm) | ((next - at) as u32) << 16,
            };
        };
        let (mut at, mut trigger) = (0, irq::VBLANK);
        for (port, reply) in self.replies.iter().enumerate().filter(|(_, reply)| reply.length() > 0)
        {
            let (first, control) = (port * PORT_STEPS + FIRST - 1, sio::selecting(port as u16));
            set(at, trigger | SETS_ALARM, 0, control, SETTLE, first);
            (at, trigger) = (first, irq::TIMER_2);
            for sent in 0..reply.length() {
                let byte = read_command(0, self.motors[port]).get(sent).copied().unwrap_or(0);
                let is_last = sent + 1 == reply.length();
                let alarm = if is_last { WHOLE_BYTE } else { WHOLE_BYTE + ACK_LIMIT };
                set(at, trigger | SETS_ALARM | SENDS, byte, control, alarm, at + 1);
                (at, trigger) = (at + 1, if is_last { irq::TIMER_2 } else { irq::SIO });
            }
        }
        set(at, trigger | if self.hands_over { SETS_ALARM } else { 0 }, 0, 0, GAP, STEPS);
    }

    /// The interrupt that the step at `phase` waits for.
    #[inline(always)]
    pub fn trigger(&self, phase: u32) -> u32 {
        self.steps[phase as usize % STEPS].action & TRIGGERS
    }

    /// Takes the step at `phase`. Its interrupt must be acknowledged, and the port quiet.
    #[inline(always)]
    pub fn take(&mut self, phase: u32) {
        let at = phase as usize % STEPS;
        let Step { action, timing } = self.steps[at];
        blank::set_phase(phase.wrapping_add(timing >> 16));
        timer::set_alarm((action & SETS_ALARM) as u16, timing as u16);
        bytemuck::must_cast_mut::<_, [u8; STEPS]>(&mut self.replies)[at] = sio::receive();
        if action & SENDS != 0 {
            return sio::send((action >> 16) as u16, (action >> 8) as u8);
        }
        sio::restart((action >> 16) as u16);
        if action & irq::VBLANK != 0 {
            blank::note_time();
        }
    }
}
