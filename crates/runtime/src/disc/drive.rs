//! The conversation with the drive: getting it ready, streaming sectors, and trying again.
//!
//! It is a state machine. It never waits: responses and the passing of time move it on.

use clutch_core::iso;

use super::protocol::*;
use super::sector::RawSector;
use super::DiscError;
use crate::hw::cdrom::{Link, Response};

/// How often to ask about a disc that has just gone in: for ten seconds.
const QUESTIONS: u8 = 100;
const ATTEMPTS: u8 = 4;
/// Letting this many sectors pass is quicker than stopping to seek.
const SHORT_GAP: u32 = 16;

/// The two that take turns at the drive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Files,
    Music,
}

/// What the drive reads for.
pub trait Client {
    const READER: Reader;

    /// The sector to read next, if any. `is_reading` says that it may come with no seek.
    fn wanted(&self, is_reading: bool) -> Option<u32>;
    /// Where the wanted sector goes.
    fn space(&mut self) -> &mut RawSector;
    /// The wanted sector is in its space, and is sound.
    fn received(&mut self);
    /// The sector that `reader` wants cannot be had. That is the other one, if the turn passed while
    /// the drive was seeking.
    fn failed(&mut self, reader: Reader, error: DiscError);
    /// Whether it needs to hear that the lid is closed, even with no sector to read.
    fn doubts_lid(&self) -> bool;
    fn lid_is_closed(&mut self);
    fn lid_has_opened(&mut self);
}

pub struct Drive<L> {
    pub link: L,
    step: Step,
    /// Whether the controller has yet to take the step's command.
    is_unsent: bool,
    milliseconds_left: u32,
    /// The sector that comes next.
    coming: u32,
    /// Who that sector is for.
    reader: Reader,
    /// For each reader, the sector that last failed, and how often it has.
    failures: [(u32, u8); 2],
    /// While it is being reset: how many more times to ask about the disc.
    questions: Option<u8>,
}

impl<L: Link> Drive<L> {
    pub const fn new(link: L) -> Self {
        Self {
            link,
            step: Step::Idle,
            is_unsent: false,
            milliseconds_left: 0,
            coming: 0,
            reader: Reader::Files,
            failures: [(0, 0); 2],
            questions: None,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.step == Step::Idle
    }

    /// Whether it has gone back for a sector, or has a command that responses keep from being sent.
    /// While sectors are coming, they can also keep a command that was sent from being carried out.
    pub fn is_pressing(&self) -> bool {
        let may_be_reading = matches!(self.step, Step::GetStatus | Step::Pause);
        let is_retrying = self.failures[Reader::Files as usize].1 > 0 && !self.is_idle();
        is_retrying || may_be_reading || self.is_unsent && self.step.command().is_some()
    }

    /// Takes the drive's response if there is one, `milliseconds` after the last call.
    pub fn run(&mut self, client: &mut impl Client, milliseconds: u32) {
        self.milliseconds_left = self.milliseconds_left.saturating_sub(milliseconds);
        if let Some(response) = self.link.response() {
            self.respond(client, response);
            // DuckStation's Read Speedup replaces the sector at this, so it comes after the read.
            self.link.acknowledge();
        } else if self.milliseconds_left == 0 {
            match self.step {
                Step::Idle => {}
                Step::ChangingSpeed => self.locate(client),
                Step::AwaitingSpinUp => self.enter(Step::GetStatus),
                _ => self.fault(client, DiscError::Timeout),
            }
        }
        if self.is_idle() && (client.doubts_lid() || client.wanted(false).is_some()) {
            self.enter(Step::GetStatus);
        }
        if let Some(command) = self.step.command().filter(|_| self.is_unsent) {
            let parameters: &[u8] = match self.step {
                Step::SetMode => &[MODE],
                Step::SetLocation => &iso::address(self.coming),
                _ => &[],
            };
            self.is_unsent = !self.link.send(command, parameters);
        }
    }

    fn enter(&mut self, step: Step) {
        (self.step, self.is_unsent, self.milliseconds_left) = (step, true, step.milliseconds());
        if step == Step::Idle {
            self.questions = None;
        }
    }

    fn respond(&mut self, client: &mut impl Client, Response { kind, bytes }: Response) {
        let [status, detail, ..] = bytes;
        let is_awaited = kind == self.step.awaits() && !(kind == ACKNOWLEDGE && self.is_unsent);
        if status & LID_OPENED != 0 {
            client.lid_has_opened();
            // Asking for the status clears the bit, unless the lid is still open.
            return match self.step {
                Step::GetStatus if is_awaited => self.enter(Step::GetStatusAgain),
                Step::Idle | Step::GetStatus => {}
                _ => self.give_up(client, DiscError::NoDisc),
            };
        }
        if kind == FAILURE {
            let error =
                if detail == NOT_ALLOWED { DiscError::Refused } else { DiscError::Unreadable };
            return self.fault(client, error);
        }
        // Earlier commands may still owe responses.
        if is_awaited {
            client.lid_is_closed();
            self.advance(client, status, detail);
        }
    }

    /// Goes on from a step that has succeeded.
    fn advance(&mut self, client: &mut impl Client, status: u8, detail: u8) {
        let next = match self.step {
            Step::GetStatus | Step::GetStatusAgain if self.questions.is_some() => Step::Identify,
            Step::GetStatus | Step::GetStatusAgain if status & IN_MOTION != 0 => Step::Pause,
            Step::GetStatus | Step::GetStatusAgain | Step::Pausing | Step::Initialising => {
                self.questions = None;
                client.wanted(false).map_or(Step::Idle, |_| Step::GetMode)
            }
            Step::Pause => Step::Pausing,
            Step::GetMode if detail == MODE => return self.locate(client),
            Step::GetMode => Step::SetMode,
            Step::SetMode => Step::ChangingSpeed,
            Step::SetLocation => Step::Read,
            Step::Read => Step::Reading,
            Step::Reading => return self.take_sector(client),
            Step::Identify => Step::Identifying,
            Step::Identifying => Step::Initialise,
            Step::Initialise => Step::Initialising,
            Step::Idle | Step::ChangingSpeed | Step::AwaitingSpinUp => return,
        };
        self.enter(next);
    }

    fn locate<C: Client>(&mut self, client: &mut C) {
        let Some(wanted) = client.wanted(false) else { return self.enter(Step::Idle) };
        (self.coming, self.reader) = (wanted, C::READER);
        self.enter(Step::SetLocation);
    }

    /// The drive is stopped or sent elsewhere only here, since it refuses to pause in mid-seek.
    fn take_sector<C: Client>(&mut self, client: &mut C) {
        let is_near = |wanted: &u32| wanted.wrapping_sub(self.coming) <= SHORT_GAP;
        let Some(wanted) = client.wanted(true).filter(is_near) else {
            return self.enter(Step::Pause);
        };
        self.reader = C::READER;
        let sector = client.space();
        if !self.link.read(sector.words_mut()) {
            return self.fault(client, DiscError::Timeout);
        }
        match iso::sector_at(sector.address()) {
            Some(number) if number == wanted && sector.is_intact() => {
                (self.coming, self.failures[C::READER as usize]) = (wanted + 1, (0, 0));
                self.enter(Step::Reading);
                client.received();
            }
            // Letting a sector pass does not put off the time limit.
            Some(number) if number < wanted && wanted - number <= SHORT_GAP => {
                self.coming = number + 1;
            }
            _ => self.fault(client, DiscError::Unreadable),
        }
    }

    fn fault(&mut self, client: &mut impl Client, error: DiscError) {
        match (self.step, self.questions, error) {
            (Step::Idle, ..) => {}
            // It is still spinning up.
            (Step::Identify, Some(left @ 1..), DiscError::Unreadable) => {
                self.questions = Some(left - 1);
                self.enter(Step::AwaitingSpinUp);
            }
            // A refusal here means an empty drive. A disc that only fails the licence check has
            // another code, and an unlocked drive reads it all the same.
            (Step::Identify, _, DiscError::Unreadable)
            | (Step::Identifying, _, DiscError::Refused) => {
                self.give_up(client, DiscError::NoDisc);
            }
            (Step::Identifying, ..) => self.enter(Step::Initialise),
            (_, Some(_), _) => self.give_up(client, error),
            (_, None, _) => self.try_again(client, error),
        }
    }

    fn try_again<C: Client>(&mut self, client: &mut C, error: DiscError) {
        let step = self.step;
        let reader =
            if matches!(step, Step::Read | Step::Reading) { self.reader } else { C::READER };
        let (sector, count) = &mut self.failures[reader as usize];
        let wanted = client.wanted(true).unwrap_or(u32::MAX);
        if reader == C::READER && *sector != wanted {
            (*sector, *count) = (wanted, 0);
        }
        *count += 1;
        if *count >= ATTEMPTS {
            self.fail(client, reader, error);
            if step == Step::Reading {
                self.enter(Step::GetStatus);
            }
            return;
        }
        // A sector that went by unread needs only another seek. Anything else gets a reset.
        self.questions = (*count > 1 || error != DiscError::Unreadable).then_some(QUESTIONS);
        self.enter(Step::GetStatus);
    }

    fn give_up<C: Client>(&mut self, client: &mut C, error: DiscError) {
        self.fail(client, C::READER, error);
    }

    fn fail(&mut self, client: &mut impl Client, reader: Reader, error: DiscError) {
        self.failures[reader as usize] = (0, 0);
        self.enter(Step::Idle);
        client.failed(reader, error);
    }
}
