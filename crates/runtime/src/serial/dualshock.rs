//! Setting a DualShock up, and again whenever it is replugged or resets itself.
//!
//! It is sent one command a frame. No reply is needed, since each reading of the pad shows its mode.

use super::reply::{Kind, CONFIGURING, DIGITAL};

/// How long until a pad that took no setup is tried again. A pad can be changed for one that looks
/// the same, and plugging in another device can garble a command.
const RETRY_FRAMES: u8 = 120;

/// The bytes of a command that follow the address.
type Request = &'static [u8];

const ENTER: Request = &[0x43, 0, 1];
const LOCK_ANALOG: Request = &[0x44, 0, 1, 3];
const MAP_MOTORS: Request = &[0x4D, 0, 0, 1, 0xFF, 0xFF, 0xFF, 0xFF];
const LEAVE: Request = &[0x43, 0, 0];

#[derive(Clone, Copy)]
enum Stage {
    /// Nothing is wanted of the pad.
    Untouched,
    Wanted,
    /// It is left alone for as long as it stays of this kind, or until a retry is due.
    Settled {
        kind: Option<Kind>,
        has_motors: bool,
        retry_in: Option<u8>,
    },
    Entered,
    Locked,
    Mapped,
    Left,
}

#[derive(Clone, Copy)]
pub struct Setup {
    stage: Stage,
    locks_analog: bool,
}

impl Setup {
    pub const NEW: Self = Self { stage: Stage::Untouched, locks_analog: false };

    /// Asks for the motors, and perhaps for analog mode too. Asking again changes nothing.
    pub fn want(&mut self, locks_analog: bool) {
        if !self.is_wanted() || locks_analog && !self.locks_analog {
            self.stage = Stage::Wanted;
            self.locks_analog |= locks_analog;
        }
    }

    pub fn has_motors(&self) -> bool {
        matches!(self.stage, Stage::Settled { has_motors: true, .. })
    }

    pub fn is_wanted(&self) -> bool {
        !matches!(self.stage, Stage::Untouched)
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.stage, Stage::Settled { .. })
    }

    /// This frame's command, for a pad that was last read as `now`.
    pub fn next(&mut self, now: Option<Kind>) -> Option<Request> {
        let is = |id| now.is_some_and(|kind| kind.id == id);
        let settled = |has_motors, is_as_wanted: bool| {
            let retry_in = (!is_as_wanted).then_some(RETRY_FRAMES);
            (Stage::Settled { kind: now, has_motors, retry_in }, None)
        };
        let request;
        (self.stage, request) = match self.stage {
            Stage::Untouched => return None,
            _ if now.is_none() => settled(false, true),
            Stage::Settled { kind, has_motors, retry_in } if kind == now && retry_in != Some(0) => {
                let retry_in = retry_in.map(|frames| frames - 1);
                (Stage::Settled { kind, has_motors, retry_in }, None)
            }
            Stage::Wanted | Stage::Settled { .. } => (Stage::Entered, Some(ENTER)),
            Stage::Left if !is(CONFIGURING) => settled(true, !(self.locks_analog && is(DIGITAL))),
            _ if !is(CONFIGURING) => settled(false, false),
            Stage::Entered if self.locks_analog => (Stage::Locked, Some(LOCK_ANALOG)),
            Stage::Entered | Stage::Locked => (Stage::Mapped, Some(MAP_MOTORS)),
            Stage::Mapped | Stage::Left => (Stage::Left, Some(LEAVE)),
        };
        request
    }
}
