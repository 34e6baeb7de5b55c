//! VAG files: a header of 48 bytes, and ADPCM blocks.

use clutch_core::sound::adpcm::*;

use super::bytes::Bytes;
use super::recording::{check_rate, Recording};
use crate::Result;

const HEADER_BYTES: usize = 48;

/// Encoded sound.
#[derive(Clone, Debug)]
pub struct Vag {
    pub rate: f64,
    /// The blocks of each channel, with no flags.
    pub channels: Vec<Vec<Block>>,
    /// The block that follows the last, if it loops.
    pub loop_start: Option<usize>,
}

impl Vag {
    pub fn parse(all: &[u8]) -> Result<Self> {
        let bytes = Bytes { all, format: "VAG file" };
        let big = |at| bytes.array(at).map(u32::from_be_bytes);
        let (size, rate) = (big(12)? as usize, check_rate(big(16)?)?.into());
        if all.starts_with(b"VAGi") {
            return Ok(Self { rate, channels: interleaved(bytes, size)?, loop_start: None });
        }
        // Some programs count the header in the size, and some 16 bytes of silence that they leave out.
        let rest = all.len().saturating_sub(HEADER_BYTES);
        let size = if [rest + 16, all.len(), all.len() + 16].contains(&size) { rest } else { size };
        let (mut blocks, mut start, mut loop_start) = (Vec::new(), 0, None);
        for (number, block) in bytes.slice(HEADER_BYTES, size)?.chunks_exact(16).enumerate() {
            let flags = block[FLAGS];
            // A block that loops by itself is there to end the sound, whatever its nibbles.
            if flags & (LOOP_START | END) == LOOP_START | END && number > 0 {
                break;
            }
            blocks.push(checked(bytes, HEADER_BYTES + 16 * number)?);
            start = if flags & LOOP_START != 0 { number } else { start };
            if flags & END != 0 {
                loop_start = (flags & REPEAT != 0).then_some(start);
                break;
            }
        }
        Ok(Self { rate, channels: vec![blocks], loop_start })
    }

    /// The samples that the console makes of it.
    pub fn decode(&self) -> Recording {
        let decode = |blocks: &Vec<Block>| {
            let mut decoder = Decoder::default();
            blocks.iter().flat_map(|block| decoder.decode(block)).collect()
        };
        let channels: Vec<Vec<i16>> = self.channels.iter().map(decode).collect();
        Recording {
            rate: self.rate.round() as u32,
            file_channels: channels.len(),
            repeats: self.loop_start.map(|block| block * BLOCK_SAMPLES..channels[0].len()),
            channels,
            ..Recording::default()
        }
    }

    /// The first channel as a voice plays it.
    pub fn flagged_blocks(&self) -> Vec<Block> {
        let mut blocks = self.channels[0].clone();
        match self.loop_start {
            Some(start) => {
                blocks[start][FLAGS] |= LOOP_START;
                blocks[self.channels[0].len() - 1][FLAGS] |= END | REPEAT;
            }
            None => blocks.push(TERMINATOR),
        }
        blocks
    }

    /// A file of the first channel.
    pub fn to_file(&self, name: &str) -> Vec<u8> {
        let mut blocks = self.flagged_blocks();
        if self.loop_start.is_none() {
            // Other players expect the end on the last block of sound, and a silent loop after it.
            blocks[self.channels[0].len() - 1][FLAGS] = END;
            blocks[self.channels[0].len()][FLAGS] |= REPEAT;
        }
        let fields = [0x20, 0, 16 * blocks.len() as u32, self.rate.round() as u32, 0, 0, 0];
        let mut file = b"VAGp".to_vec();
        file.extend(fields.into_iter().flat_map(u32::to_be_bytes));
        file.extend(name.bytes().filter(u8::is_ascii_graphic).take(15));
        file.resize(HEADER_BYTES, 0);
        file.extend_from_slice(blocks.as_flattened());
        file
    }
}

/// The block at `at`, without its flags.
fn checked(bytes: Bytes, at: usize) -> Result<Block> {
    let mut block: Block = bytes.array(at)?;
    if usize::from(block[0] >> 4) >= FILTERS.len() || block[FLAGS] > 7 {
        return Err(bytes.damaged("this is not a block of ADPCM", at));
    }
    block[FLAGS] = 0;
    Ok(block)
}

/// The first two channels of a file whose channels take turns, from its second sector on.
fn interleaved(bytes: Bytes, size: usize) -> Result<Vec<Vec<Block>>> {
    let (turn, count) = (bytes.long(8)?, usize::from(bytes.u8(30)?));
    let count = if count == 0 { 2 } else { count };
    if turn == 0 || turn % 16 != 0 {
        return Err(bytes.damaged("its channels take turns of no whole blocks", 8));
    }
    let channel = |channel| {
        let place = |at: usize| 2048 + (at / turn * count + channel) * turn + at % turn;
        (0..size / 16).map(|block| checked(bytes, place(16 * block))).collect()
    };
    (0..count.min(2)).map(channel).collect()
}
