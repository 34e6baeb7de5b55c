//! Copies a module's score to the voices. The build has worked out every effect already.

use clutch_core::sound::score::{Event, Step, FULL_GAIN, FULL_LEVEL};
use clutch_core::sound::VOICES;

use crate::hw::spu;

const NEVER: u32 = u32::MAX;

/// Where a module has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beat {
    /// The place in its order list, from 0.
    pub position: u8,
    /// The row of that pattern, from 0.
    pub row: u16,
}

/// A voice of the module.
#[derive(Clone, Copy)]
struct Part {
    /// The tick of its next step, and where that is.
    due: u32,
    next: u32,
    /// Its last step of each kind.
    pan: u32,
    sound: u32,
}

pub struct Player {
    score: &'static [u32],
    /// The address of the samples, in both halves, as the first word of a run has its two.
    samples: u32,
    voices: usize,
    positions: usize,
    /// The tick that comes next.
    now: u32,
    /// The tick of the next event, and where that is.
    due: u32,
    next: u32,
    tick_length: u32,
    /// The music's volume.
    gain: u32,
    pub beat: Beat,
    /// While it is paused: the time that was left until the next tick.
    pub held: Option<u32>,
    parts: [Part; VOICES],
}

impl Player {
    const REST: Part = Part { due: NEVER, next: 0, pan: Step::Pan(0, 0).pack(), sound: 0 };

    pub const NEW: Self = Self {
        score: &[],
        samples: 0,
        voices: 0,
        positions: 0,
        now: 0,
        due: 0,
        next: 0,
        tick_length: 0,
        gain: 0,
        beat: Beat { position: 0, row: 0 },
        held: None,
        parts: [Self::REST; VOICES],
    };

    /// Takes a score whose samples are at `address`.
    pub fn open(&mut self, score: &'static [u32], address: u32, voices: usize, positions: usize) {
        (self.score, self.samples) = (score, address / 8 * 0x1_0001);
        (self.voices, self.positions) = (voices, positions);
        self.parts.fill(Self::REST);
    }

    pub fn close(&mut self) {
        self.score = &[];
    }

    pub fn is_open(&self) -> bool {
        !self.score.is_empty()
    }

    /// Goes to the first position from `first` that has a pattern. After the last comes the first.
    pub fn seek(&mut self, first: usize) {
        assert!(first < self.positions, "the module has no such position");
        let mut positions = (first..self.positions).chain(0..first);
        let Some(position) = positions.find(|&at| self.score[at] != 0) else { return };
        (self.now, self.due, self.next) = (0, 0, self.score[position]);
        self.beat = Beat { position: position as u8, row: 0 };
        self.parts.iter_mut().for_each(|part| part.due = NEVER);
    }

    /// Gives every voice its volume at `gain`, and its pitch unless the song is held.
    pub fn refresh(&mut self, gain: u32) {
        self.gain = gain;
        for (number, part) in self.parts.iter().enumerate().take(self.voices) {
            part.send(number, gain);
            if self.held.is_some() {
                spu::Voice::number(number).set_pitch(0);
            }
        }
    }

    /// Plays a tick, where a second lasts `second`. It returns the voices to key on, and the time
    /// until the next tick in which anything happens, or `None` if the song is over.
    #[inline(always)]
    pub fn tick(&mut self, second: &u32) -> Option<(u32, u32)> {
        let (score, now, mut keys) = (self.score, self.now, 0);
        let mut soonest = self.due;
        if soonest == now {
            let mut next = self.next as usize;
            loop {
                let event = Event::unpack(*score.get(next)?);
                next += 1;
                match event {
                    Event::Note { voice, run } => {
                        let part = self.parts.get_mut(voice as usize)?;
                        (part.due, part.next, keys) = (now, run + 1, keys | 1 << voice);
                        let addresses = score.get(run as usize)? + self.samples;
                        let voice = spu::Voice::number(voice as usize);
                        voice.start().write(addresses as u16);
                        voice.set_repeat((addresses >> 16) as u16);
                    }
                    Event::Wait { ticks, position, row } => {
                        (soonest, self.beat) = (now + ticks, Beat { position, row });
                        break;
                    }
                    Event::Tempo(tempo) => {
                        self.tick_length = (second / 2 * 5).checked_div(tempo)?
                    }
                    Event::Jump(0) => return None,
                    Event::Jump(offset) => next = offset as usize,
                }
            }
            (self.due, self.next) = (soonest, next as u32);
        }
        let gain = self.gain;
        for (number, part) in self.parts.get_mut(..self.voices)?.iter_mut().enumerate() {
            let mut due = part.due;
            if due == now {
                due = part.step(score, now)?;
                part.send(number, gain);
            }
            soonest = soonest.min(due);
        }
        self.now = soonest;
        Some((keys, (soonest - now) * self.tick_length))
    }
}

impl Part {
    /// Moves on to its next pitch and volume, and returns the tick of the one after.
    #[inline(always)]
    fn step(&mut self, score: &[u32], now: u32) -> Option<u32> {
        let mut next = self.next;
        loop {
            let word = *score.get(next as usize)?;
            next += 1;
            match Step::unpack(word) {
                Step::Pan(..) => self.pan = word,
                Step::Sound { ticks, .. } => {
                    let due = if ticks == 0 { NEVER } else { now + u32::from(ticks) };
                    (self.due, self.next, self.sound) = (due, next, word);
                    return Some(due);
                }
            }
        }
    }

    #[inline(always)]
    fn send(&self, number: usize, gain: u32) {
        // A level, a pan and a gain at their fullest come to just under 2 to the 32.
        const _: () = assert!(FULL_LEVEL == 511 && FULL_GAIN == 2047);
        let ((left, right), (pitch, level)) = (Step::gains(self.pan), Step::tone(self.sound));
        let (voice, level) = (spu::Voice::number(number), level * gain);
        voice.set_pitch(pitch);
        voice.set_volume(((level * left) >> 18) as u16, ((level * right) >> 18) as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeking_passes_over_skip_marks_and_round_the_end() {
        let mut player = Player::NEW;
        player.open(&[0, 5, 0, 6, 0, 1, 1], 0, 1, 5);
        let found = [0, 1, 2, 3, 4].map(|position| {
            player.seek(position);
            (player.beat.position, player.next)
        });
        assert_eq!(found, [(1, 5), (1, 5), (3, 6), (3, 6), (1, 5)]);
    }
}
