//! The reads that are waiting, and whose turn it is.

use super::cache::{Cache, Sectors, WINDOW};
use super::drive::{Client, Reader};
use super::path::{Path, MOST_BYTES};
use super::request::Request;
use super::sector::RawSector;
use super::DiscError;

/// The reads that a game may have in the background at once.
const MOST_READS: usize = 8;
/// The slot of a blocking call, which so never finds the queue full.
pub const BLOCKING: usize = MOST_READS;
const SLOTS: usize = MOST_READS + 1;

/// Nobody changes a disc as quickly as this.
const LID_MILLISECONDS: u32 = 100;
/// A stream that leaves its bytes untaken for this long goes to the back of the queue.
const PATIENCE_MILLISECONDS: u32 = 250;

pub type Paths = [Path<{ MOST_BYTES + 1 }>; SLOTS];

pub struct Queue {
    cache: Cache,
    slots: [Option<Request>; SLOTS],
    paths: &'static mut Paths,
    /// The slots of unfinished reads, oldest first.
    order: [u8; SLOTS],
    length: usize,
    since_lid_was_closed: u32,
    since_bytes_were_taken: u32,
    /// A drive at rest starts again when fewer sectors than this are held.
    pub low_water: u32,
}

impl Queue {
    pub fn new(sectors: &'static mut Sectors, paths: &'static mut Paths) -> Self {
        Self {
            cache: Cache::new(sectors),
            slots: [const { None }; SLOTS],
            paths,
            order: [0; SLOTS],
            length: 0,
            since_lid_was_closed: u32::MAX,
            since_bytes_were_taken: 0,
            low_water: 1,
        }
    }

    /// Whether no read is unfinished.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn free_slot(&self) -> Option<usize> {
        self.slots[..MOST_READS].iter().position(Option::is_none)
    }

    /// Queues `request` in a free slot. Unless `time_is_known`, the lid is asked about first.
    pub fn add(&mut self, slot: usize, path: &[u8], mut request: Request, time_is_known: bool) {
        request.is_lid_checked = time_is_known && self.since_lid_was_closed < LID_MILLISECONDS;
        if path.len() > MOST_BYTES {
            request.error = Some(DiscError::NotFound);
        }
        self.paths[slot].set(path);
        self.slots[slot] = Some(request);
        self.order[self.length] = slot as u8;
        self.length += 1;
        self.advance();
    }

    pub fn get(&self, slot: usize) -> Option<&Request> {
        self.slots.get(slot)?.as_ref()
    }

    pub fn path(&self, slot: usize) -> &[u8] {
        self.paths[slot].as_bytes()
    }

    /// Frees a slot, which cancels a read that is not done.
    pub fn remove(&mut self, slot: usize) -> Option<Request> {
        let request = self.slots.get_mut(slot)?.take()?;
        if self.head() == Some(slot) {
            self.cache.stop_reading_ahead();
        }
        self.advance();
        Some(request)
    }

    /// Copies up to a sector of a read that has no buffer into `bytes`, and returns how many.
    pub fn take(&mut self, slot: usize, bytes: &mut [u8]) -> usize {
        let is_its_turn = self.head() == Some(slot);
        let request =
            self.slots[slot].as_mut().filter(|request| is_its_turn && request.is_lid_checked);
        let length = request.map_or(0, |request| request.take(&mut self.cache, bytes));
        if length > 0 {
            self.since_bytes_were_taken = 0;
            self.advance();
        }
        length
    }

    pub fn elapse(&mut self, milliseconds: u32) {
        self.since_lid_was_closed = self.since_lid_was_closed.saturating_add(milliseconds);
        let head = self.head().and_then(|slot| self.get(slot));
        let is_stream =
            head.is_some_and(|request| request.is_lid_checked && request.buffer.is_none());
        let is_holding_up = is_stream && self.length > 1 && !self.cache.is_empty();
        let waited = if is_holding_up {
            self.since_bytes_were_taken.saturating_add(milliseconds)
        } else {
            0
        };
        self.since_bytes_were_taken = waited;
        if waited > PATIENCE_MILLISECONDS {
            let first = self.order[0];
            self.order.copy_within(1.., 0);
            (self.order[self.length - 1], self.since_bytes_were_taken) = (first, 0);
        }
        self.advance();
    }

    fn head(&self) -> Option<usize> {
        (self.length > 0).then_some(self.order[0].into())
    }

    /// Drops what is done from the order, and gives the oldest read what the cache has.
    fn advance(&mut self) {
        let mut kept = 0;
        for rank in 0..self.length {
            let slot = usize::from(self.order[rank]);
            let Some(request) = &mut self.slots[slot] else { continue };
            if kept == 0 && request.is_lid_checked {
                request.advance(&mut self.cache, self.paths[slot].as_bytes());
            }
            if !request.is_done() {
                self.order[kept] = slot as u8;
                kept += 1;
            }
        }
        self.length = kept;
    }

    fn unfinished(&mut self) -> impl Iterator<Item = &mut Request> {
        self.slots.iter_mut().flatten().filter(|request| !request.is_done())
    }
}

impl Client for Queue {
    const READER: Reader = Reader::Files;

    fn wanted(&self, is_reading: bool) -> Option<u32> {
        self.cache.wanted(if is_reading { WINDOW } else { self.low_water })
    }

    fn space(&mut self) -> &mut RawSector {
        self.cache.space()
    }

    fn received(&mut self) {
        self.cache.keep();
        self.advance();
    }

    fn failed(&mut self, reader: Reader, error: DiscError) {
        // Music that has given up its turn no longer wants the sector.
        if reader != Self::READER {
            return;
        }
        let is_starved = self.cache.is_empty();
        self.cache.stop_reading_ahead();
        if let Some(request) = self.head().and_then(|slot| self.slots[slot].as_mut()) {
            if is_starved || !request.is_lid_checked {
                request.error = Some(error);
            }
        }
        self.advance();
    }

    fn doubts_lid(&self) -> bool {
        self.head().and_then(|slot| self.get(slot)).is_some_and(|request| !request.is_lid_checked)
    }

    fn lid_is_closed(&mut self) {
        self.since_lid_was_closed = 0;
        if self.length > 1 || self.doubts_lid() {
            self.unfinished().for_each(|request| request.is_lid_checked = true);
            self.advance();
        }
    }

    fn lid_has_opened(&mut self) {
        self.since_lid_was_closed = u32::MAX;
        self.cache.clear();
        // What they have read so far may be of another disc than the rest would be.
        for request in self.unfinished().filter(|request| request.is_lid_checked) {
            request.error = Some(DiscError::NoDisc);
        }
        self.advance();
    }
}
