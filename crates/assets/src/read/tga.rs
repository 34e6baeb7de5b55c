//! TGA files. The `image` crate's decoder is not used, since it loses an indexed file's indices.

use std::borrow::Cow;

use super::orientation::Orientation;
use super::packed::{self, ignore_alpha, ignore_blank_alpha, little_endian, Masks};
use crate::color::{Rgba, CLEAR};
use crate::source::{Image, Pixels};
use crate::{limits, Error, Result};

const HEADER: usize = 18;
const SIGNATURE: &[u8] = b"TRUEVISION-XFILE.\0";
/// Where the extension area says what the alpha channel holds.
const ATTRIBUTES_TYPE: usize = 494;

const INDEXED: u8 = 1;
const TRUE_COLOR: u8 = 2;
const GREY: u8 = 3;
const RUN_LENGTH: u8 = 8;

const ALPHA_BITS: u8 = 0x0F;
const RIGHT_TO_LEFT: u8 = 0x10;
const TOP_DOWN: u8 = 0x20;

/// Whether it starts as a TGA does. Only some have a signature, and that is at the end.
pub fn has_header(bytes: &[u8]) -> bool {
    let Some(header) = bytes.first_chunk::<HEADER>() else { return false };
    let has_map = header[1] == 1 && matches!(header[7], 15 | 16 | 24 | 32);
    let is_known = match (header[2] & !RUN_LENGTH, header[16]) {
        (INDEXED, 8 | 16) => has_map,
        (TRUE_COLOR, 15 | 16 | 24 | 32) | (GREY, 1 | 8 | 16) => has_map || header[1] == 0,
        _ => false,
    };
    is_known && header[12..14] != [0, 0] && header[14..16] != [0, 0]
}

/// `bytes` must have passed [`has_header`].
pub fn read(bytes: &[u8]) -> Result<Image> {
    let cut_short = || Error::damaged("TGA", "it is cut short", bytes.len());
    let field = |at: usize| little_endian(&bytes[at..at + 2]) as usize;
    let (kind, bits, descriptor) = (bytes[2], usize::from(bytes[16]), bytes[17]);
    let (width, height) = (field(12), field(14));
    limits::check_size(width, height, 1)?;
    let (entries, entry_size) =
        (field(5) * usize::from(bytes[1]), usize::from(bytes[7].div_ceil(8)));
    let body = bytes.get(HEADER + usize::from(bytes[0])..);
    let (map, data) =
        body.and_then(|body| body.split_at_checked(entries * entry_size)).ok_or_else(cut_short)?;

    let size = bits.div_ceil(8);
    let stride = if bits == 1 { width.div_ceil(8) } else { width * size };
    let data = match kind & RUN_LENGTH {
        0 => data.get(..stride * height).map(Cow::from),
        _ => expand(data, size, stride * height).map(Cow::from),
    };
    let data = data.ok_or_else(cut_short)?;
    let colors = |data: &[u8], size: usize| {
        let masks = match size {
            2 if descriptor & ALPHA_BITS == 0 => Masks::RGB_555,
            2 => Masks::ARGB_1555,
            3 => Masks::RGB_888,
            _ => Masks::ARGB_8888,
        };
        settle_alpha(data.chunks(size).map(|pixel| masks.color(pixel)).collect(), bytes)
    };
    let grey = |level: u8, alpha: u8| [level, level, level, alpha];
    let mut palettes = Vec::new();
    let pixels = match (kind & !RUN_LENGTH, bits) {
        (INDEXED, _) => {
            // The map may start at any entry.
            let mut palette = [vec![CLEAR; field(3)], colors(map, entry_size)].concat();
            if bits == 8 {
                palette.truncate(256);
                palettes.push(palette);
                Pixels::Indexed(data.into_owned())
            } else {
                let color = |index| palette.get(little_endian(index) as usize).copied();
                let stray = || Error::damaged("TGA", "an index is past the palette's end", 5);
                Pixels::Rgba(data.chunks(size).map(color).collect::<Option<_>>().ok_or_else(stray)?)
            }
        }
        (GREY, 1) => {
            let dots = data.chunks(stride).flat_map(|row| packed::indices(row, width, 1));
            Pixels::Rgba(dots.map(|dot| grey(dot * 255, 255)).collect())
        }
        (GREY, _) => {
            let greys = data.chunks(size).map(|it| grey(it[0], *it.get(1).unwrap_or(&255)));
            Pixels::Rgba(settle_alpha(greys.collect(), bytes))
        }
        _ => Pixels::Rgba(colors(&data, size)),
    };
    let (mirror, flip) = (descriptor & RIGHT_TO_LEFT != 0, descriptor & TOP_DOWN == 0);
    let image = Image { palettes, ..Image::new(width, height, pixels) };
    Ok(Orientation { transpose: false, mirror, flip }.apply(image))
}

/// The `length` bytes that packets of `size`-byte pixels stand for. A packet may pass a row's end.
fn expand(mut data: &[u8], size: usize, length: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let (&packet, rest) = data.split_first()?;
        let count = usize::from(packet & 0x7F) + 1;
        let (stored, repeats) = if packet & 0x80 == 0 { (count, 1) } else { (1, count) };
        let pixels;
        (pixels, data) = rest.split_at_checked(stored * size)?;
        (0..repeats).for_each(|_| bytes.extend_from_slice(pixels));
    }
    bytes.truncate(length);
    Some(bytes)
}

/// Makes the fourth channel plain alpha, whatever `file` says that it holds.
fn settle_alpha(mut colors: Vec<Rgba>, file: &[u8]) -> Vec<Rgba> {
    const UNDEFINED: u8 = 1;
    const PREMULTIPLIED: u8 = 4;
    let footer = file.strip_suffix(SIGNATURE).and_then(<[u8]>::last_chunk::<8>);
    let area = footer.map(|offsets| little_endian(&offsets[..4]) as usize).filter(|&at| at != 0);
    ignore_blank_alpha(&mut colors);
    match area.and_then(|at| file.get(at..)?.get(ATTRIBUTES_TYPE)) {
        Some(&UNDEFINED) => ignore_alpha(&mut colors),
        Some(&PREMULTIPLIED) => {
            for [channels @ .., alpha] in &mut colors {
                let whole = |level: u8| u32::from(level) * 255 / u32::from(*alpha).max(1);
                *channels = channels.map(|level| whole(level).min(255) as u8);
            }
        }
        _ => {}
    }
    colors
}
