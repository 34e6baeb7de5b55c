//! One drive for two readers: the queue of files, and music that must not run dry.

use super::drive::{Client, Drive, Reader};
use super::queue::Queue;
use super::sector::RawSector;
use super::DiscError;
use crate::hw::cdrom::Link;

/// A reader that takes the drive from the queue whenever it needs to.
pub trait Feed {
    /// Whether the drive is its own for now. It is told whether any file is waiting.
    fn takes_turn(&mut self, is_contested: bool) -> bool;
    /// These are as for a [`Client`].
    fn wanted(&self) -> Option<u32>;
    fn space(&mut self) -> &mut RawSector;
    fn received(&mut self);
    fn failed(&mut self, error: DiscError);
}

/// Runs `drive` for `feed` if that wants it, and says whether it did.
pub fn share<L: Link>(
    drive: &mut Drive<L>,
    queue: &mut Queue,
    feed: &mut impl Feed,
    milliseconds: u32,
) -> bool {
    let takes_turn = feed.takes_turn(!queue.is_empty());
    if takes_turn {
        drive.run(&mut FeedClient { queue, feed }, milliseconds);
    }
    takes_turn
}

/// Sectors go to the feed, but the queue must still hear of the lid.
struct FeedClient<'a, F> {
    queue: &'a mut Queue,
    feed: &'a mut F,
}

impl<F: Feed> Client for FeedClient<'_, F> {
    const READER: Reader = Reader::Music;

    fn wanted(&self, _: bool) -> Option<u32> {
        self.feed.wanted()
    }

    fn space(&mut self) -> &mut RawSector {
        self.feed.space()
    }

    fn received(&mut self) {
        self.feed.received();
    }

    fn failed(&mut self, reader: Reader, error: DiscError) {
        match reader {
            Reader::Files => self.queue.failed(reader, error),
            Reader::Music => self.feed.failed(error),
        }
    }

    fn doubts_lid(&self) -> bool {
        false
    }

    fn lid_is_closed(&mut self) {
        self.queue.lid_is_closed();
    }

    fn lid_has_opened(&mut self) {
        self.queue.lid_has_opened();
    }
}
