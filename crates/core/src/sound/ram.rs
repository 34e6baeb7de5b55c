//! Who has which part of sound RAM.

/// The size of sound RAM.
pub const RAM_BYTES: usize = 512 * 1024;
/// DMA writes this many bytes at a time, so every region is a multiple of it.
pub const GRANULE_BYTES: usize = 64;
/// What no sound can have: the hardware's 4 KiB of capture buffers and a silent block at the
/// bottom, and the least that the reverb unit takes at the top.
pub const RESERVED_BYTES: usize = FIRST * GRANULE_BYTES + GRANULE_BYTES;

const GRANULES: usize = RAM_BYTES / GRANULE_BYTES;
const FIRST: usize = 4096 / GRANULE_BYTES + 1;

/// A part of sound RAM, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// Its address.
    pub start: u32,
    /// Its length.
    pub bytes: u32,
}

/// The allocator of sound RAM. Any part of a region can be freed by itself.
#[derive(Clone, Debug)]
pub struct SoundRam {
    /// A bit for each granule that is taken.
    taken: [u32; GRANULES / 32],
}

impl Default for SoundRam {
    fn default() -> Self {
        Self::new()
    }
}

impl SoundRam {
    /// Sound RAM with nothing in it.
    pub const fn new() -> Self {
        Self { taken: [0; GRANULES / 32] }
    }

    /// Takes the lowest free region of at least `bytes`.
    pub fn allocate(&mut self, bytes: usize) -> Option<Region> {
        let wanted = bytes.div_ceil(GRANULE_BYTES);
        let (mut start, mut at) = (FIRST, FIRST);
        while at - start < wanted && at < GRANULES - 1 {
            let rest = self.taken[at / 32] >> (at % 32);
            // A word that is all free or all taken is passed in one step.
            at += if rest == 0 || rest == u32::MAX { 32 - at % 32 } else { 1 };
            start = if rest & 1 == 0 { start } else { at };
        }
        let (start, bytes) = ((start * GRANULE_BYTES) as u32, (wanted * GRANULE_BYTES) as u32);
        let fits = wanted < GRANULES && (start + bytes) as usize <= RAM_BYTES - GRANULE_BYTES;
        fits.then(|| self.mark(Region { start, bytes }, true))
    }

    /// Takes the top `bytes`, a multiple of [`GRANULE_BYTES`], where the reverb unit must work.
    pub fn allocate_top(&mut self, bytes: u32) -> Option<Region> {
        let region = Region { start: RAM_BYTES as u32 - bytes, bytes };
        let is_free = masks(region).all(|(word, mask)| self.taken[word] & mask == 0);
        is_free.then(|| self.mark(region, true))
    }

    /// Gives `region` back.
    pub fn free(&mut self, region: Region) {
        self.mark(region, false);
    }

    /// The bytes that are not taken, though they may not be in one piece.
    pub fn free_bytes(&self) -> usize {
        let taken: u32 = self.taken.iter().map(|word| word.count_ones()).sum();
        let taken_at_top = self.taken[GRANULES / 32 - 1] >> 31;
        RAM_BYTES - RESERVED_BYTES - (taken - taken_at_top) as usize * GRANULE_BYTES
    }

    fn mark(&mut self, region: Region, is_taken: bool) -> Region {
        for (word, mask) in masks(region) {
            self.taken[word] = self.taken[word] & !mask | if is_taken { mask } else { 0 };
        }
        region
    }
}

/// Each word of the map that `region` touches, and its bits there.
fn masks(region: Region) -> impl Iterator<Item = (usize, u32)> {
    let first = region.start as usize / GRANULE_BYTES;
    let end = first + region.bytes as usize / GRANULE_BYTES;
    (first / 32..end.div_ceil(32)).map(move |word| {
        let from = |granule: usize| u32::MAX.checked_shl(granule.saturating_sub(word * 32) as u32);
        (word, from(first).unwrap_or(0) & !from(end).unwrap_or(0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Rng;

    #[test]
    fn it_agrees_with_a_plain_search_and_can_be_filled_exactly() {
        let (mut ram, mut rng, mut held) = (SoundRam::new(), Rng::new(24), Vec::<Region>::new());
        for _ in 0..3000 {
            if rng.one_in(3) && !held.is_empty() {
                ram.free(held.remove(rng.below(held.len() as u32) as usize));
                continue;
            }
            let most = *rng.pick(&[200, 5000, 90_000]);
            let bytes = (1 + rng.below(most)).next_multiple_of(64);
            let starts = [4160].into_iter().chain(held.iter().map(|it| it.start + it.bytes));
            let ends = held.iter().map(|it| it.start).chain([RAM_BYTES as u32 - 64]);
            let gap = starts.zip(ends).find(|(start, end)| end - start >= bytes);
            let expected = gap.map(|(start, _)| Region { start, bytes });
            assert_eq!(ram.allocate(bytes as usize - 63), expected);
            held.extend(expected);
            held.sort_by_key(|region| region.start);
        }
        held.into_iter().for_each(|region| ram.free(region));
        let top = ram.allocate_top(6400).unwrap();
        assert_eq!(ram.free_bytes(), RAM_BYTES - 4160 - 6400);
        assert_eq!(ram.allocate(ram.free_bytes() + 1), None);
        ram.free(top);
        assert!(ram.allocate(RAM_BYTES - RESERVED_BYTES).is_some());
        assert_eq!((ram.free_bytes(), ram.allocate_top(128)), (0, None));
    }
}
