//! The work that is waiting. Slots with any are chained, so a frame never looks at the idle ones.

use core::mem::replace;

use super::layer::Progress;

/// How far a change has got on its way to VRAM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Sent,
    /// The results are out of date.
    Stale,
    /// The results are not in VRAM yet.
    Unsent,
}

/// The most pressing kind of work that is waiting.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    None,
    /// Nothing moves, but others can write to the rows, which an upload must look out for.
    Watch,
    /// Effects move, but every change so far is in VRAM.
    Advance,
    /// The results of some palettes are not in VRAM yet.
    Send,
    /// Nor are those of the layers over all.
    SendAll,
    Render,
}

/// The end of a chain: an index that no slot has.
pub const END: usize = usize::MAX;

/// A slot's place on the agenda.
#[derive(Clone, Copy)]
pub struct Ticket {
    index: usize,
    /// Unless this is [`Stage::Sent`], the slot is in the chain of changed ones.
    pub stage: Stage,
    pub next_changed: usize,
    /// Whether it is in the chain of moving ones.
    pub is_moving: bool,
    pub next_moving: usize,
}

impl Ticket {
    /// For slot `index`, with nothing to do.
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self { index, stage: Stage::Sent, next_changed: END, is_moving: false, next_moving: END }
    }
}

#[derive(Clone)]
#[repr(C)]
pub struct Agenda {
    /// An idle frame reads only this.
    pub work: Work,
    /// The stage of a change to the layers over all.
    pub all_stage: Stage,
    pub all_is_moving: bool,
    /// The work when nothing moves or waits: [`Work::None`] or [`Work::Watch`].
    pub at_rest: Work,
    /// The work once every change is in VRAM: that, or [`Work::Advance`] if anything moves.
    pub when_sent: Work,
    /// The first slot with an effect that moves.
    pub moving: usize,
    /// The first slot with a change of its own that is not in VRAM yet.
    pub changed: usize,
    /// The leases' count of changes when the engine last looked at them.
    pub changes_seen: u32,
}

impl Agenda {
    pub const EMPTY: Self = Self {
        work: Work::None,
        all_stage: Stage::Sent,
        all_is_moving: false,
        at_rest: Work::None,
        when_sent: Work::None,
        moving: END,
        changed: END,
        changes_seen: 0,
    };

    /// Notes that every change is in VRAM.
    #[inline(always)]
    pub fn settle(&mut self) {
        self.work = self.when_sent;
    }

    /// Looks again at whether anything moves.
    #[inline(always)]
    pub fn recount(&mut self) {
        let is_moving = self.all_is_moving | (self.moving != END);
        self.when_sent = if is_moving { Work::Advance } else { self.at_rest };
        if self.work == Work::Advance {
            self.settle();
        }
    }

    #[inline(always)]
    fn wake(&mut self) {
        self.when_sent = Work::Advance;
        if self.work < Work::Advance {
            self.work = Work::Advance;
        }
    }

    /// Notes the work that a change to one palette calls for.
    #[inline(always)]
    pub fn note(&mut self, ticket: &mut Ticket, progress: Progress) {
        if progress.is_moving && !replace(&mut ticket.is_moving, true) {
            ticket.next_moving = replace(&mut self.moving, ticket.index);
            self.wake();
        }
        if progress.changed {
            if replace(&mut ticket.stage, Stage::Stale) == Stage::Sent {
                ticket.next_changed = replace(&mut self.changed, ticket.index);
            }
            self.work = Work::Render;
        }
    }

    /// Notes the work that a change to the layers over all calls for.
    #[inline(always)]
    pub fn note_all(&mut self, progress: Progress) {
        if progress.is_moving {
            self.all_is_moving = true;
            self.wake();
        }
        if progress.changed {
            (self.all_stage, self.work) = (Stage::Stale, Work::Render);
        }
    }

    /// As [`Self::note`] with a ticket, and as [`Self::note_all`] without.
    #[inline(never)]
    pub fn note_for(&mut self, ticket: Option<&mut Ticket>, progress: Progress) {
        match ticket {
            Some(ticket) => self.note(ticket, progress),
            None => self.note_all(progress),
        }
    }

    /// Makes the chains afresh, from the tickets of all the slots that are left.
    #[inline]
    pub fn rechain<'t>(&mut self, tickets: impl Iterator<Item = &'t mut Ticket>) {
        (self.moving, self.changed) = (END, END);
        for ticket in tickets {
            if ticket.is_moving {
                ticket.next_moving = replace(&mut self.moving, ticket.index);
            }
            if ticket.stage != Stage::Sent {
                ticket.next_changed = replace(&mut self.changed, ticket.index);
            }
        }
    }
}
