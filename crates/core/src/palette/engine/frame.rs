//! The engine's work in each frame.
//!
//! A frame mostly changes a palette or two, from a cold instruction cache, so the count of
//! instructions on that path is what matters. Work on all the palettes is kept out of its way.

use core::mem::replace;

use super::super::accelerator::Accelerator;
use super::super::access::VramAccess;
use super::super::kernel::pass::Pass;
use super::agenda::{Agenda, Stage, Work, END};
use super::layer::Progress;
use super::slot::{Link, Slot};
use super::Palettes;
use crate::hint::rarely;
use crate::rect::Rect;
use crate::time::Time;

impl<const PALETTES: usize, const COLORS: usize, const LAYERS: usize>
    Palettes<'_, PALETTES, COLORS, LAYERS>
{
    /// Moves every animation on by `delta`, and works out the palettes that changed. Call it once
    /// a frame, before that frame's calls of [`Self::set`], so that those show from their start. It
    /// touches no VRAM, so the GPU can draw meanwhile.
    #[inline(always)]
    pub fn update(&mut self, delta: Time) {
        // Two tests let an idle frame leave this and the upload by one jump.
        if self.agenda.work != Work::None {
            rarely();
            if self.agenda.work != Work::Watch {
                match self.agenda.when_sent {
                    Work::Advance => self.advance(delta),
                    _ => self.work_out(),
                }
            }
        }
    }

    /// Writes the palettes that changed to VRAM, with anything set since [`Self::update`]. Call it
    /// between frames: after one is drawn, and before the next is sent.
    #[inline(always)]
    pub fn upload(&mut self, gpu: &mut impl VramAccess) {
        if self.agenda.work != Work::None {
            self.send(gpu);
        }
    }

    #[inline(never)]
    fn work_out(&mut self) {
        let Agenda { work, changed: index, all_stage, .. } = self.agenda;
        let (Work::Render, Some(accelerator)) = (work, self.accelerator) else { return };
        let only = match self.slots.get_mut(index) {
            Some(only) if only.ticket.next_changed == END && all_stage == Stage::Sent => only,
            _ => return self.render(accelerator),
        };
        (only.ticket.stage, self.agenda.work) = (Stage::Unsent, Work::Send);
        let pairs = only.pairs();
        let Some((action, level)) = only.sole_effect(&self.all) else {
            return self.render_run(index, pairs.end, accelerator);
        };
        let original = Some(&mut self.originals.pairs()[pairs.clone()]);
        let result = &mut self.results.pairs()[pairs];
        Pass::new(original, result, only.width(), &mut self.scratch, accelerator)
            .push(action, level);
    }

    /// Moves time on, and then works out what has changed.
    #[inline(never)]
    fn advance(&mut self, delta: Time) {
        let only = self.slots.get_mut(self.agenda.moving);
        let only = only.filter(|only| only.ticket.next_moving == END && !self.agenda.all_is_moving);
        if let Some((layer, ticket)) = only.and_then(Slot::sole_mover) {
            let progress = layer.advance(delta);
            self.agenda.note(ticket, Progress { is_moving: false, ..progress });
            if !progress.is_moving {
                rarely();
                (ticket.is_moving, self.agenda.moving) = (false, END);
                self.agenda.recount();
            }
        } else {
            self.advance_several(delta);
        }
        if self.agenda.work == Work::Render {
            self.work_out();
        }
    }

    #[inline(never)]
    fn advance_several(&mut self, delta: Time) {
        if self.agenda.all_is_moving {
            self.advance_all(delta);
        }
        let mut index = replace(&mut self.agenda.moving, END);
        while let Some(slot) = self.slots.get_mut(index) {
            let progress = slot.advance(delta);
            let next = slot.ticket.next_moving;
            slot.ticket.is_moving = false;
            self.agenda.note(&mut slot.ticket, progress);
            index = next;
        }
        self.agenda.recount();
    }

    #[inline(never)]
    fn advance_all(&mut self, delta: Time) {
        let progress = self.all.advance(delta);
        self.agenda.all_is_moving = false;
        self.agenda.note_all(progress);
    }

    #[inline(never)]
    fn render(&mut self, accelerator: Accelerator) {
        if self.agenda.all_stage == Stage::Stale {
            self.render_all(accelerator);
        }
        self.agenda.work =
            if self.agenda.all_stage == Stage::Sent { Work::Send } else { Work::SendAll };
        let mut next = self.agenda.changed;
        while let Some(slot) = self.slots.get_mut(next) {
            let (index, end) = (replace(&mut next, slot.ticket.next_changed), slot.end);
            if replace(&mut slot.ticket.stage, Stage::Unsent) == Stage::Stale {
                self.render_run(index, end, accelerator);
            }
        }
    }

    /// Plain neighbours of one width go through the layers over all together.
    #[inline(never)]
    fn render_all(&mut self, accelerator: Accelerator) {
        self.all.trim();
        let mut first = 0;
        while let Some([slot, later @ ..]) = self.slots.get_mut(first..self.slots_used) {
            slot.layers.trim();
            let joined = match slot.is_plain() {
                true => later
                    .iter()
                    .take_while(|other| other.link != Link::Apart && other.is_plain())
                    .count(),
                false => 0,
            };
            let end = self.slots[first + joined].end;
            if end != 0 {
                self.render_run(first, end, accelerator);
            }
            first += 1 + joined;
        }
        self.agenda.all_stage = Stage::Unsent;
        // They go with the rest.
        let mut index = replace(&mut self.agenda.changed, END);
        while let Some(slot) = self.slots.get_mut(index) {
            (slot.ticket.stage, index) = (Stage::Sent, slot.ticket.next_changed);
        }
    }

    /// Works out the pairs from those of slot `index` up to `end`, as that slot's.
    #[inline(never)]
    fn render_run(&mut self, index: usize, end: usize, accelerator: Accelerator) {
        let slot = &self.slots[index];
        let original = &mut self.originals.pairs()[slot.start..end];
        let result = &mut self.results.pairs()[slot.start..end];
        let pass =
            &mut Pass::new(Some(original), result, slot.width(), &mut self.scratch, accelerator);
        slot.push_onto(pass);
        self.all.push_onto(pass);
        pass.finish();
    }

    #[inline(never)]
    fn send<V: VramAccess>(&mut self, gpu: &mut V) {
        let Agenda { work, changes_seen, changed, .. } = self.agenda;
        if changes_seen != V::leases().changes() || work > Work::Send {
            return self.catch_up(gpu);
        }
        match self.slots.get_mut(changed) {
            None => self.agenda.settle(),
            Some(only) if only.ticket.next_changed == END => {
                (only.ticket.stage, self.agenda.changed) = (Stage::Sent, END);
                self.agenda.settle();
                gpu.write_clut(only.clut, &self.results.pairs()[only.pairs()]);
            }
            Some(_) => self.send_several(gpu),
        }
    }

    #[inline(never)]
    fn send_several<V: VramAccess>(&mut self, gpu: &mut V) {
        self.agenda.settle();
        let mut index = replace(&mut self.agenda.changed, END);
        while let Some(slot) = self.slots.get_mut(index) {
            (slot.ticket.stage, index) = (Stage::Sent, slot.ticket.next_changed);
            gpu.write_clut(slot.clut, &self.results.pairs()[slot.pairs()]);
        }
    }

    /// Follows what others did, works out what was set since the update, and sends all that changed.
    #[cold]
    #[inline(never)]
    fn catch_up<V: VramAccess>(&mut self, gpu: &mut V) {
        self.accelerator = Some(V::accelerator());
        self.follow_others(gpu);
        if self.agenda.work == Work::Render {
            self.render(V::accelerator());
        }
        if replace(&mut self.agenda.all_stage, Stage::Sent) != Stage::Sent {
            self.send_all(gpu);
        }
        self.send_several(gpu);
    }

    /// Neighbours in VRAM go together.
    #[inline(always)]
    fn send_all<V: VramAccess>(&mut self, gpu: &mut V) {
        let mut slots = &self.slots[..self.slots_used];
        while let [slot, later @ ..] = slots {
            let joined = later.iter().take_while(|other| other.link == Link::InVram).count();
            let words = &self.results.pairs()[slot.start..slots[joined].end];
            if joined > 0 {
                gpu.write(Rect { width: 2 * words.len() as u16, ..slot.clut.rect() }, words);
            } else if slot.is_live() {
                gpu.write_clut(slot.clut, words);
            }
            slots = &later[joined..];
        }
    }
}
