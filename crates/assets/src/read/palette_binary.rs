//! Adobe ACT, RIFF and raw palettes.

use clutch_core::color::Color;

use crate::color::{from_triples, from_words, opaque};
use crate::source::Image;
use crate::{limits, Error, Format, Result};

const TABLE: usize = 256 * 3;
const WITH_TRAILER: usize = TABLE + 4;

pub fn has_act_size(bytes: &[u8]) -> bool {
    matches!(bytes.len(), TABLE | WITH_TRAILER)
}

/// Reads a file with no signature, if its name says that it is a table of colours.
pub fn table(bytes: &[u8], extension: &str) -> Option<(Format, Result<Image>)> {
    let is_text = bytes.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    match extension {
        "act" => Some((Format::Act, act(bytes))),
        _ if is_text => None,
        "pal" | "" if has_act_size(bytes) => Some((Format::Act, act(bytes))),
        "pal" => Some((Format::Raw, raw(bytes))),
        _ => None,
    }
}

/// Tables have a power of two of colours more often than not, so a length that three divides is
/// red, green and blue bytes, and only a whole CLUT is 15-bit words.
fn raw(bytes: &[u8]) -> Result<Image> {
    match bytes.len() {
        length if length % 3 == 0 => triples(bytes),
        32 | 512 => {
            let words = bytes.chunks(2).map(|word| Color(u16::from_le_bytes([word[0], word[1]])));
            let words: Vec<_> = words.collect();
            // Other consoles use the same words with no blend flag, and their 0 is black.
            let plain = |word: &Color| word.to_rgb();
            Ok(Image::from_palette(match words.iter().any(|word| word.blends()) {
                true => from_words(&words),
                false => words.iter().map(plain).map(|it| opaque([it.r, it.g, it.b])).collect(),
            }))
        }
        length => Err(Error::new(format!(
            "{length} bytes are neither colours of three bytes nor 16 or 256 of two"
        ))
        .help("save it as a JASC-PAL or GIMP palette")),
    }
}

fn triples(bytes: &[u8]) -> Result<Image> {
    limits::check_colors(bytes.len() / 3)?;
    let mut image = Image::from_palette(from_triples(bytes));
    if bytes.iter().max() == Some(&63) {
        image.notes.push("no value passes 63; if it is a VGA palette, it is read too dark".into());
    }
    Ok(image)
}

pub fn act(bytes: &[u8]) -> Result<Image> {
    let damaged = |cause: &str| Err(Error::damaged("ACT palette", cause, bytes.len()));
    match bytes.len() {
        WITH_TRAILER => {}
        length if length > TABLE && length < WITH_TRAILER => return damaged("it is cut short"),
        length if length % 3 != 0 => return damaged("it is cut short inside a colour"),
        _ => return triples(bytes),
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
