//! Keeps a stream's ring of sound RAM full.
//!
//! The ring has a slot for each of 64 sectors. A block that silences a voice always follows the last
//! slot written, so if the drive falls behind, nothing stale is heard. A trap just ahead of the left
//! voice tells how far it has played.

use clutch_core::sound::adpcm::{END, LOOP_START, REPEAT};
use clutch_core::sound::stream::{is_marked, EDGE_FLAGS, HALF_BYTES, RING_SECTORS};

use crate::disc::music::{Feed, RawSector};
use crate::disc::DiscError;

/// The trap moves on by this many slots, which last a sixth of a second.
const STRIDE: u32 = 4;
/// The voices start once they have this many.
const ENOUGH: u32 = 12;
/// Below this many, the stream takes the drive from a file. They outlast a seek across the disc, and
/// a second try.
const LOW_WATER: u32 = 32;
/// Below this many, it takes a drive that has nothing to do.
const HIGH_WATER: u32 = 46;
/// How long it leaves the drive alone after a failure.
const REST_MILLISECONDS: u32 = 500;

/// A stream's file.
#[derive(Clone, Copy, Debug)]
pub struct Tape {
    /// Where on the disc it starts.
    pub first: u32,
    pub sectors: u32,
    pub checksum: u32,
    pub loop_start: Option<u32>,
}

/// The ring and the two voices that play it. Tests put simulated ones behind it.
pub trait Ring {
    /// Writes a sector's halves to `slot`, and a block that silences each voice to the slot after.
    fn write(&mut self, slot: u32, sector: &[u32]);
    /// Watches for the left voice to reach the middle of `slot`. Writing that slot springs it too.
    fn set_trap(&mut self, slot: u32);
    fn trap_is_sprung(&mut self) -> bool;
    /// Starts both voices at slot 0. In mid-stream they must fade in, since ADPCM starts from its past.
    fn start(&mut self, is_midway: bool);
    /// Whether a voice has met the block that silences it.
    fn has_stopped(&mut self) -> bool;
}

pub struct Feeder<R> {
    pub ring: R,
    tape: Tape,
    sector: &'static mut RawSector,
    /// The sector of the file that comes next.
    next: u32,
    /// The slots that have been written since the voices last started, and that are known to be played.
    written: u32,
    played: u32,
    is_sounding: bool,
    is_midway: bool,
    has_turn: bool,
    rest: u32,
    pub error: Option<DiscError>,
}

impl<R: Ring> Feeder<R> {
    pub fn new(ring: R, tape: Tape, sector: &'static mut RawSector) -> Self {
        let (next, written, played, is_sounding, is_midway, has_turn, rest, error) =
            Default::default();
        Self {
            ring,
            tape,
            sector,
            next,
            written,
            played,
            is_sounding,
            is_midway,
            has_turn,
            rest,
            error,
        }
    }

    pub fn tape(&self) -> Tape {
        self.tape
    }

    pub fn into_sector(self) -> &'static mut RawSector {
        self.sector
    }

    /// Follows the voices, `milliseconds` after the last call, and says whether they have more to play.
    pub fn follow(&mut self, milliseconds: u32) -> bool {
        self.rest = self.rest.saturating_sub(milliseconds);
        if self.is_sounding && self.ring.has_stopped() {
            (self.is_sounding, self.is_midway, self.written, self.played) = (false, true, 0, 0);
        }
        if self.is_sounding && self.ring.trap_is_sprung() {
            self.played += STRIDE;
            self.set_trap();
        }
        let is_read = self.next == self.tape.sectors;
        if !self.is_sounding && self.written >= if is_read { 1 } else { ENOUGH } {
            self.is_sounding = true;
            self.set_trap();
            self.ring.start(self.is_midway);
        }
        self.is_sounding || !is_read
    }

    fn set_trap(&mut self) {
        self.ring.set_trap((self.played + STRIDE) % RING_SECTORS);
    }

    fn held(&self) -> u32 {
        self.written.saturating_sub(self.played)
    }

    fn move_on(&mut self) {
        self.next += 1;
        if self.next == self.tape.sectors {
            self.next = self.tape.loop_start.unwrap_or(self.next);
        }
    }
}

impl<R: Ring> Feed for Feeder<R> {
    fn takes_turn(&mut self, is_contested: bool) -> bool {
        let is_low = self.held() < if is_contested { LOW_WATER } else { HIGH_WATER };
        self.has_turn = self.wanted().is_some() && (self.has_turn || is_low);
        self.has_turn
    }

    fn wanted(&self) -> Option<u32> {
        let has_room = self.held() + 1 < RING_SECTORS;
        (has_room && self.rest == 0 && self.next < self.tape.sectors)
            .then_some(self.tape.first + self.next)
    }

    fn space(&mut self) -> &mut RawSector {
        self.sector
    }

    fn received(&mut self) {
        if !is_marked(self.sector.data(), self.tape.checksum, self.next) {
            return self.failed(DiscError::OtherBuild);
        }
        let slot = self.written % RING_SECTORS;
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(self.sector.data_mut());
        for half in bytes.chunks_exact_mut(HALF_BYTES) {
            half[EDGE_FLAGS[0]] = if slot == 0 { LOOP_START } else { 0 };
            half[EDGE_FLAGS[1]] = if slot + 1 == RING_SECTORS { END | REPEAT } else { 0 };
        }
        self.ring.write(slot, self.sector.data_mut());
        if self.is_sounding && self.written == self.played + STRIDE {
            self.set_trap();
        }
        (self.written, self.error) = (self.written + 1, None);
        self.move_on();
    }

    fn failed(&mut self, error: DiscError) {
        (self.error, self.rest) = (Some(error), REST_MILLISECONDS);
        // A scratch is passed over once the voices have run dry, when the gap can do no more harm.
        if error == DiscError::Unreadable && !self.is_sounding {
            (self.written, self.is_midway) = (0, true);
            self.move_on();
        }
    }
}
