//! Adobe ACT and RIFF palettes.

use crate::color::from_triples;
use crate::source::Image;
use crate::{limits, Error, Result};

const TABLE: usize = 256 * 3;
const WITH_TRAILER: usize = TABLE + 4;

pub fn has_act_size(bytes: &[u8]) -> bool {
    matches!(bytes.len(), TABLE | WITH_TRAILER)
}

/// Whether a file with no signature is a table of red, green and blue bytes. Under `.pal`, other
/// lengths could as well be 15-bit colours.
pub fn is_table(bytes: &[u8], extension: &str) -> bool {
    let is_text = bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    match extension {
        "act" => true,
        "pal" | "" => has_act_size(bytes) && !is_text,
        _ => false,
    }
}

pub fn act(bytes: &[u8]) -> Result<Image> {
    limits::check_colors(bytes.len() / 3)?;
    if bytes.len() < WITH_TRAILER && bytes.len() != TABLE {
        let cause = format!("it is cut short, since one has {TABLE} or {WITH_TRAILER} bytes");
        return Err(Error::damaged("ACT palette", cause, bytes.len()));
    }
    if bytes.len() != WITH_TRAILER {
        return match bytes.len() % 3 {
            0 => Ok(Image::from_palette(from_triples(bytes))),
            _ => Err(Error::damaged("ACT palette", "it ends inside a colour", bytes.len())),
        };
    }
    let field = |at: usize| usize::from(u16::from_be_bytes([bytes[at], bytes[at + 1]]));
    let mut colors = from_triples(&bytes[..TABLE]);
    match field(TABLE) {
        0 => {}
        count @ ..=256 => colors.truncate(count),
        count => {
            let cause = format!("it counts {count} colours but holds 256");
            return Err(Error::damaged("ACT palette", cause, TABLE));
        }
    }
    if let Some(transparent) = colors.get_mut(field(TABLE + 2)) {
        transparent[3] = 0;
    }
    Ok(Image::from_palette(colors))
}

pub fn riff(bytes: &[u8]) -> Result<Image> {
    let damaged = |cause: &str, offset| Error::damaged("RIFF palette", cause, offset);
    let mut offset = 12_usize;
    while let Some((header, body)) = bytes.get(offset..).and_then(<[u8]>::split_first_chunk::<8>) {
        let [name @ .., a, b, c, d] = *header;
        if &name != b"data" {
            let length = u32::from_le_bytes([a, b, c, d]) as usize;
            offset = (offset + 8 + length % 2).saturating_add(length);
            continue;
        }
        let [_, _, low, high, entries @ ..] = body else { break };
        let count = usize::from(u16::from_le_bytes([*low, *high]));
        let entries = entries.get(..count * 4).filter(|_| count > 0).ok_or_else(|| {
            let cause = format!("it counts {count} colours and holds {}", entries.len() / 4);
            damaged(&cause, offset + 10)
        })?;
        // The fourth byte holds flags, not alpha.
        return Ok(Image::from_palette(entries.chunks(4).flat_map(from_triples).collect()));
    }
    Err(damaged("it ends before its colours", bytes.len()))
}
