//! The sectors that are in RAM: those read ahead, and the directories last used.

use bytemuck::{Pod, Zeroable};
use clutch_core::iso::{Extent, Sector};

use super::sector::RawSector;

/// A tenth of a second of the drive's output.
pub const WINDOW: u32 = 16;
/// Enough for a path through four folders, so that a level's files cost one seek each.
const DIRECTORIES: usize = 6;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sectors {
    window: [RawSector; WINDOW as usize],
    directories: [RawSector; DIRECTORIES],
}

pub struct Cache {
    sectors: &'static mut Sectors,
    /// The window holds `first..next`, and may go on to `end`. A sector's number gives its place.
    first: u32,
    next: u32,
    end: u32,
    /// Whether reading ahead has failed. That sector is tried again once it is really needed.
    is_stuck: bool,
    /// Each directory's sector number and place, most recently used first.
    directories: [(Option<u32>, u8); DIRECTORIES],
}

impl Cache {
    pub fn new(sectors: &'static mut Sectors) -> Self {
        let directories = core::array::from_fn(|place| (None, place as u8));
        Self { sectors, first: 0, next: 0, end: 0, is_stuck: false, directories }
    }

    pub fn clear(&mut self) {
        (self.first, self.next, self.end) = (0, 0, 0);
        self.directories.iter_mut().for_each(|(number, _)| *number = None);
    }

    /// Moves the window to start at `number`, which lies in `extent`, and gives that sector if it
    /// is there.
    pub fn seek(&mut self, extent: Extent, number: u32) -> Option<&Sector> {
        if !(self.first..self.next).contains(&number) {
            (self.next, self.is_stuck) = (number, false);
        }
        (self.first, self.end) = (number, extent.sectors().end);
        (!self.is_empty()).then(|| self.sectors.window[(number % WINDOW) as usize].data())
    }

    pub fn is_empty(&self) -> bool {
        self.first == self.next
    }

    /// The sector to read next, if fewer than `most` are held.
    pub fn wanted(&self, most: u32) -> Option<u32> {
        (self.next - self.first < most && self.next < self.end && !self.is_stuck)
            .then_some(self.next)
    }

    pub fn space(&mut self) -> &mut RawSector {
        &mut self.sectors.window[(self.next % WINDOW) as usize]
    }

    /// Keeps what is in [`Self::space`].
    pub fn keep(&mut self) {
        self.next += 1;
    }

    pub fn stop_reading_ahead(&mut self) {
        self.is_stuck = true;
    }

    /// Sector `number` of `directory`. If it is not in RAM, the window is moved to fetch it.
    pub fn directory(&mut self, directory: Extent, number: u32) -> Option<&Sector> {
        let held = self.directories.iter().position(|&(held, _)| held == Some(number));
        let rank = held.unwrap_or(DIRECTORIES - 1);
        let place = usize::from(self.directories[rank].1) % DIRECTORIES;
        if held.is_none() {
            self.seek(directory, number)?;
            self.sectors.directories[place] = self.sectors.window[(number % WINDOW) as usize];
        }
        self.directories.copy_within(..rank, 1);
        self.directories[0] = (Some(number), place as u8);
        Some(self.sectors.directories[place].data())
    }
}
