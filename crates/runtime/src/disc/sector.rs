//! A sector as the drive delivers it, and the check of its error detection code (EDC).
//!
//! A table-driven CRC would take a sixth of the CPU at the drive's speed, since this CPU has no
//! data cache. Instead the sector is divided by the EDC's two factors a whole word at a time.

use core::mem::replace;

use bytemuck::{Pod, Zeroable};
use clutch_core::iso::{Sector, SECTOR_BYTES};
use crc::{Algorithm, Crc, CRC_16_ARC};

use crate::hw::cpu::{in_order, unroll};

/// The words that the EDC covers: the subheader, the data and the EDC itself.
const COVERED: usize = (8 + SECTOR_BYTES + 4) / 4;

/// The EDC's polynomial is (x¹⁶ + x¹⁵ + x² + 1)(x¹⁶ + x² + x + 1). These divide by each factor.
static FIRST_FACTOR: Crc<u16> = Crc::<u16>::new(&CRC_16_ARC);
static SECOND_FACTOR: Crc<u16> = Crc::<u16>::new(&Algorithm { poly: 0x0007, ..CRC_16_ARC });

/// A Mode 2 Form 1 sector, from its header to its EDC.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RawSector {
    /// The minute, second and frame, and the mode.
    header: [u8; 4],
    subheader: [u32; 2],
    data: [u32; SECTOR_BYTES / 4],
    edc: u32,
}

impl RawSector {
    pub fn words_mut(&mut self) -> &mut [u32] {
        bytemuck::must_cast_slice_mut(core::slice::from_mut(self))
    }

    pub fn address(&self) -> [u8; 3] {
        let [minute, second, frame, _] = self.header;
        [minute, second, frame]
    }

    pub fn data(&self) -> &Sector {
        bytemuck::must_cast_ref(&self.data)
    }

    pub fn data_mut(&mut self) -> &mut [u32; SECTOR_BYTES / 4] {
        &mut self.data
    }

    /// Whether the EDC matches, which is when its polynomial divides all that it covers.
    pub fn is_intact(&self) -> bool {
        let [_, covered @ ..]: &[u32; 1 + COVERED] = bytemuck::must_cast_ref(self);
        let (first, second) = (remainder::<15>(covered), remainder::<1>(covered));
        // Both factors hold x + 1, so their product also needs x² + 1 to divide.
        let lanes = first.iter().fold(0, |lanes, word| lanes ^ word);
        FIRST_FACTOR.checksum(bytemuck::must_cast_slice(&first)) == 0
            && SECOND_FACTOR.checksum(bytemuck::must_cast_slice(&second)) == 0
            && (lanes & 0x5555_5555).count_ones() % 2 == 0
    }
}

/// Shortens `words` to 16 that x¹⁶ + x^TERM + x² + 1 divides just if it divides `words`.
///
/// Over GF(2), f(x)³² is f(x³²). So the factor divides the same polynomial taken over whole words,
/// and long division by that needs only three XORs a word, on 16 values that stay in registers.
#[inline(never)]
fn remainder<const TERM: usize>(words: &[u32; COVERED]) -> [u32; 16] {
    const ODD: usize = COVERED % 16;
    let mut rest = [0u32; 16];
    let mut divide = |place: usize, word: u32| {
        let pin = |word: u32| in_order(word as usize) as u32;
        let quotient = rest[place] ^ pin(word);
        rest[place] = quotient;
        let (first, second) = ((place + 16 - TERM) % 16, (place + 16 - 2) % 16);
        rest[first] = pin(rest[first] ^ quotient);
        rest[second] = pin(rest[second] ^ quotient);
    };
    // Each word is read a step ahead, so that the wait for RAM hides behind the XORs of the last.
    let mut word = words[0];
    unroll!(at < ODD - 1 => divide(16 - ODD + at, replace(&mut word, words[at + 1])));
    for block in words[ODD..].chunks_exact(16) {
        unroll!(at < 16 => divide((at + 15) % 16, replace(&mut word, block[at])));
    }
    divide(15, word);
    rest
}

#[cfg(test)]
pub mod tests {
    use clutch_core::math::Rng;
    use crc::{Crc, CRC_32_CD_ROM_EDC};

    use super::{RawSector, Sector, COVERED, SECTOR_BYTES};

    static EDC: Crc<u32> = Crc::<u32>::new(&CRC_32_CD_ROM_EDC);

    fn edc(sector: &RawSector) -> u32 {
        EDC.checksum(&bytemuck::bytes_of(sector)[4..12 + SECTOR_BYTES])
    }

    /// A sound sector, whose EDC comes from the plain CRC.
    pub fn sound(address: [u8; 3], data: &Sector) -> RawSector {
        let ([minute, second, frame], data) = (address, bytemuck::pod_read_unaligned(data));
        let header = [minute, second, frame, 2];
        let sector = RawSector { header, subheader: [0x0008_0000; 2], data, edc: 0 };
        RawSector { edc: edc(&sector), ..sector }
    }

    #[test]
    fn the_quick_check_agrees_with_the_plain_crc() {
        // Each factor alone, and their least common multiple, which only the last test tells apart.
        let multiples = [0x1_4003, 0x1_C001, 0x90010001_u64];
        let mut rng = Rng::new(2352);
        for case in 0..600 {
            let mut sector = sound([0; 3], &core::array::from_fn(|_| rng.below(256) as u8));
            assert!(sector.is_intact());
            let flips = multiples.get(case % 6).copied().unwrap_or(1 + u64::from(rng.below(999)));
            let bit = 32 + rng.below(32 * (COVERED as u32 - 1)) as usize;
            let flips = flips << (bit % 32);
            sector.words_mut()[bit / 32] ^= flips as u32;
            sector.words_mut()[bit / 32 + 1] ^= (flips >> 32) as u32;
            assert!(edc(&sector) != sector.edc && !sector.is_intact(), "case {case}");
        }
    }
}
