//! PNG files. Indexed ones keep their indices.

use std::borrow::Cow;
use std::io::Cursor;
use std::iter;

use png::{ColorType, Decoder, DecodingError, Info, Transformations};

use super::packed;
use crate::color::{from_triples, Rgba};
use crate::keepsake::Keepsake;
use crate::source::{Image, Pixels};
use crate::{limits, Error, Result};

const SIGNATURE_BYTES: usize = 8;
const END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";

pub fn read(bytes: &[u8]) -> Result<Image> {
    // The decoder looks past the pixels for the end marker, which some writers leave out.
    let (before, tail) = bytes.split_at(chunks(bytes).last().map_or(0, |chunk| chunk.end));
    let lacks_end = tail.len() < END.len() && END.starts_with(tail);
    let whole: Cow<[u8]> = if lacks_end { [before, END].concat().into() } else { bytes.into() };
    let mut cursor = Cursor::new(&*whole);
    let damaged = |cause, offset: u64| match offset as usize >= bytes.len() {
        true => Error::damaged("PNG", "it is cut short", bytes.len()),
        false => Error::damaged("PNG", cause, offset as usize),
    };
    decode(&mut cursor).map_err(|cause| damaged(cause, cursor.position()))?
}

/// It may come after the pixels, where ImageMagick puts it.
pub fn exif(bytes: &[u8]) -> Option<&[u8]> {
    chunks(bytes).find(|chunk| chunk.name == b"eXIf").map(|chunk| chunk.body)
}

struct Chunk<'a> {
    name: &'a [u8],
    body: &'a [u8],
    /// The offset just past it.
    end: usize,
}

/// Each chunk that is whole, up to the end marker.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let at = |offset: usize| {
        let (length, rest) = bytes.get(offset..)?.split_first_chunk()?;
        let (name, rest) = rest.split_at_checked(4).filter(|(name, _)| name != b"IEND")?;
        let (body, rest) = rest.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        Some(Chunk { name, body, end: bytes.len() - rest.get(4..)?.len() })
    };
    iter::successors(at(SIGNATURE_BYTES), move |chunk| at(chunk.end))
}

/// The outer error is the decoder's, and the inner one a limit of ours.
fn decode(cursor: &mut Cursor<&[u8]>) -> std::result::Result<Result<Image>, DecodingError> {
    let mut decoder = Decoder::new(cursor);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info()?;
    let (width, height) = (header.width as usize, header.height as usize);
    let indexed = header.color_type == ColorType::Indexed;
    if let Err(error) = limits::check_size(width, height, 1) {
        return Ok(Err(error.at_offset(16)));
    }
    if !indexed {
        decoder.set_transformations(Transformations::STRIP_16 | Transformations::ALPHA);
    }
    let mut reader = decoder.read_info()?;
    let mut data = vec![0; reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut data)?;
    let (width, height) = (frame.width as usize, frame.height as usize);
    data.truncate(frame.buffer_size());
    let pixels = match frame.color_type {
        ColorType::Indexed => {
            Pixels::Indexed(unpack(data, frame.line_size, width, frame.bit_depth as usize))
        }
        ColorType::GrayscaleAlpha => {
            Pixels::Rgba(data.chunks_exact(2).map(|ga| [ga[0], ga[0], ga[0], ga[1]]).collect())
        }
        _ => Pixels::Rgba(bytemuck::cast_slice(&data).to_vec()),
    };
    let info = reader.info();
    let mut image = Image::new(width, height, pixels);
    image.palettes.extend(indexed.then(|| palette(info)));
    if info.animation_control.is_some_and(|animation| animation.num_frames > 1) {
        image.notes.push("only the first frame of an animated PNG is read".into());
    }
    if let Some(text) = info.uncompressed_latin1_text.iter().find(|t| t.keyword == Keepsake::KEY) {
        Keepsake::restore(&text.text, &mut image);
    }
    Ok(Ok(image))
}

fn palette(info: &Info) -> Vec<Rgba> {
    let mut palette = from_triples(info.palette.as_deref().unwrap_or_default());
    for (entry, &alpha) in palette.iter_mut().zip(info.trns.as_deref().unwrap_or_default()) {
        entry[3] = alpha;
    }
    palette
}

/// One index a byte, from rows that hold the leftmost in the highest bits.
fn unpack(data: Vec<u8>, stride: usize, width: usize, bits: usize) -> Vec<u8> {
    if bits == 8 {
        return data;
    }
    data.chunks_exact(stride).flat_map(|row| packed::indices(row, width, bits)).collect()
}
