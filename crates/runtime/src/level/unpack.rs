//! Taking a level's file from the drive, a sector at a time, to the memories that it fills.

use clutch_core::iso::SECTOR_BYTES;
use clutch_core::level::{lz, next_part, Header, Plan, MOST_UNPACKED_CELLS};

use super::places;
use crate::disc::{Disc, DiscError, Progress, Stream};
use crate::{Error, Gpu, Texture};

/// Takes an offset in bytes, and the cells that go there.
type WriteSound<'a> = &'a mut dyn FnMut(usize, &[u16]);

/// It is in words, so that DMA can read it.
type Sector = [u32; SECTOR_BYTES / 4];

pub struct Unpacker<'ram> {
    plan: Plan,
    pub ram: &'ram mut [u32],
    stream: Stream,
    done: Done,
    pub failure: Option<Error>,
}

#[derive(Default)]
struct Done {
    sectors: usize,
    ram_cells: usize,
    sound_bytes: usize,
    blocks: usize,
    /// Of the block that comes next.
    cells: usize,
}

impl<'ram> Unpacker<'ram> {
    pub fn start(plan: Plan, ram: &'ram mut [u32]) -> Self {
        let stream = Disc::new().stream(plan.path);
        Self { plan, ram, stream, done: Done::default(), failure: None }
    }

    /// Starts again from the first sector, since a stream cannot start anywhere else.
    pub fn restart(&mut self) {
        *self = Self::start(self.plan, core::mem::take(&mut self.ram));
    }

    pub fn is_done(&self) -> bool {
        self.failure.is_some() || self.done.sectors == self.plan.sectors
    }

    pub fn progress(&self) -> Progress {
        let total = Some(self.plan.sectors * SECTOR_BYTES);
        Progress { done: self.done.sectors * SECTOR_BYTES, total }
    }

    /// Puts the next sector in its place if it has arrived, and says whether it had.
    #[inline(never)]
    pub fn step(&mut self, places: &[Texture], sound: WriteSound, gpu: &mut Gpu) -> bool {
        let outcome = if self.is_done() { Ok(false) } else { self.take_sector(places, sound, gpu) };
        outcome.inspect_err(|&error| self.failure = Some(error)).unwrap_or(false)
    }

    fn take_sector(
        &mut self,
        places: &[Texture],
        sound: WriteSound,
        gpu: &mut Gpu,
    ) -> Result<bool, Error> {
        let mut sector: Sector = [0; SECTOR_BYTES / 4];
        // A file of the right length arrives in whole sectors.
        let arrived = self.stream.read(bytemuck::bytes_of_mut(&mut sector))?;
        let has_other_length =
            self.stream.progress().total.is_some_and(|it| Some(it) != self.progress().total);
        if arrived == 0 && !has_other_length {
            return Ok(false);
        }
        if !has_other_length && self.place(&sector, places, sound, gpu).is_some() {
            return Ok(true);
        }
        Err(DiscError::OtherBuild.at(self.plan.path.as_bytes()).into())
    }

    /// Gives `None` if the sector is not one that the plan has next.
    fn place(
        &mut self,
        sector: &Sector,
        places: &[Texture],
        sound: WriteSound,
        gpu: &mut Gpu,
    ) -> Option<()> {
        let Header { checksum, stored, unpacked } = bytemuck::must_cast([sector[0], sector[1]]);
        (checksum == self.plan.checksum && unpacked % 2 == 0).then_some(())?;
        let stored: &[u16] = bytemuck::must_cast_slice(&sector[2..]).get(..stored.into())?;
        let mut buffer;
        let cells = if stored.len() == usize::from(unpacked) {
            stored
        } else {
            buffer = [0_u32; MOST_UNPACKED_CELLS / 2];
            let cells = bytemuck::must_cast_slice_mut(&mut buffer).get_mut(..unpacked.into())?;
            lz::expand(stored, cells)?;
            cells
        };

        let ram: &mut [u16] = bytemuck::must_cast_slice_mut(&mut self.ram[..self.plan.ram_words]);
        if self.done.ram_cells < ram.len() {
            ram[self.done.ram_cells..].get_mut(..cells.len())?.copy_from_slice(cells);
            self.done.ram_cells += cells.len();
        } else if self.done.sound_bytes < self.plan.sound_bytes {
            let offset = self.done.sound_bytes;
            self.done.sound_bytes += 2 * cells.len();
            (self.done.sound_bytes <= self.plan.sound_bytes).then(|| sound(offset, cells))?;
        } else {
            self.upload(cells, places, gpu)?;
        }
        self.done.sectors += 1;
        let Done { ram_cells, sound_bytes, blocks, .. } = self.done;
        let is_whole = (ram_cells / 2, sound_bytes, blocks)
            == (self.plan.ram_words, self.plan.sound_bytes, self.plan.blocks.len());
        (is_whole == self.is_done()).then_some(())
    }

    /// Writes `cells` to the blocks that come next, or gives `None` if those have no room for them.
    fn upload(&mut self, mut cells: &[u16], places: &[Texture], gpu: &mut Gpu) -> Option<()> {
        let done = &mut self.done;
        while !cells.is_empty() {
            let block = self.plan.blocks.get(done.blocks)?;
            let whole = places::rect(block, &places[usize::from(block.number)]);
            let part = next_part(whole, done.cells, cells.len());
            let (own, rest) = cells.split_at(part.area());
            gpu.load_image(part, own).ok()?;
            (cells, done.cells) = (rest, done.cells + part.area());
            if done.cells == whole.area() {
                let padding = whole.area() % 2;
                (cells, done.blocks, done.cells) = (rest.get(padding..)?, done.blocks + 1, 0);
            }
        }
        Some(())
    }
}
