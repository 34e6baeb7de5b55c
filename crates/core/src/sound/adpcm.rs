//! The sound processor's only format: 28 samples in a block of 16 bytes.
//!
//! A block has a header, a byte of flags and 28 nibbles. Each nibble is scaled by the header's
//! shift, and added to what the header's filter predicts from the two samples before.

/// The samples in a block.
pub const BLOCK_SAMPLES: usize = 28;

/// A header, the flags and 28 nibbles.
pub type Block = [u8; 16];

/// Where in a block its flags are.
pub const FLAGS: usize = 1;
/// After this block, the voice goes to its repeat address.
pub const END: u8 = 1;
/// With [`END`], the voice goes on sounding there.
pub const REPEAT: u8 = 2;
/// This block becomes the voice's repeat address.
pub const LOOP_START: u8 = 4;

/// A silent block that ends a sound. A voice never stops reading, so it goes round in this.
pub const TERMINATOR: Block = [0, END | LOOP_START, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// Each filter's weights for the last sample and the one before, in 64ths.
pub const FILTERS: [(i32, i32); 5] = [(0, 0), (60, 0), (115, -52), (98, -55), (122, -60)];

/// How a decoder rounds its prediction. No specification says which a console does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    /// Each product is rounded down, as in Mednafen, DuckStation and PCSX-Redux. The encoder
    /// assumes this.
    #[default]
    FloorEach,
    /// The sum is rounded down.
    FloorSum,
    /// The sum is rounded to the nearest.
    NearestSum,
}

/// The state of a voice that decodes blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Decoder {
    /// How it rounds.
    pub rounding: Rounding,
    /// The last sample, and the one before.
    pub history: (i16, i16),
}

impl Decoder {
    /// The samples of the next block.
    pub fn decode(&mut self, block: &Block) -> [i16; BLOCK_SAMPLES] {
        // Shifts past 12 act as 9, and filters past 4 are not defined.
        let shift = if block[0] & 15 > 12 { 9 } else { block[0] & 15 };
        let weights = FILTERS.get(usize::from(block[0] >> 4)).unwrap_or(&FILTERS[0]);
        let mut samples = [0; BLOCK_SAMPLES];
        for (at, sample) in samples.iter_mut().enumerate() {
            let nibble = (u16::from(block[2 + at / 2] >> (at % 2 * 4)) << 12) as i16;
            let last = i32::from(self.history.0) * weights.0;
            let earlier = i32::from(self.history.1) * weights.1;
            let predicted = match self.rounding {
                Rounding::FloorEach => (last >> 6) + (earlier >> 6),
                Rounding::FloorSum => (last + earlier) >> 6,
                Rounding::NearestSum => (last + earlier + 32) >> 6,
            };
            *sample = (i32::from(nibble >> shift) + predicted).clamp(-0x8000, 0x7FFF) as i16;
            self.history = (*sample, self.history.0);
        }
        samples
    }
}
