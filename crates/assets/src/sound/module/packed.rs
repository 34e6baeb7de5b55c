//! ModPlug's packed samples, which it writes in MOD, XM and S3M files alike.

use crate::sound::bytes::Bytes;
use crate::Result;

/// The `frames` samples at `at`, and the bytes that they take. After a table of 16 differences, each
/// nibble picks one.
pub fn read(bytes: Bytes, at: usize, frames: usize) -> Result<(Vec<i16>, usize)> {
    let data = bytes.slice(at, 16 + frames.div_ceil(2))?;
    let nibbles = data[16..].iter().flat_map(|byte| [byte & 15, byte >> 4]);
    let add = |level: &mut u8, nibble: u8| {
        *level = level.wrapping_add(data[usize::from(nibble)]);
        Some(i16::from_le_bytes([0, *level]))
    };
    Ok((nibbles.take(frames).scan(0, add).collect(), data.len()))
}
