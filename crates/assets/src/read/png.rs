//! PNG files. Indexed ones keep their indices.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Info, Transformations};

use crate::color::{from_triples, Rgba};
use crate::keepsake::Keepsake;
use crate::source::{Image, Pixels};
use crate::{limits, Error, Result};

pub fn read(bytes: &[u8]) -> Result<Image> {
    let mut cursor = Cursor::new(bytes);
    decode(&mut cursor).map_err(|cause| Error::damaged("PNG", cause, cursor.position() as usize))?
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
    let index = |row: &[u8], x: usize| row[x * bits / 8] << (x * bits % 8) >> (8 - bits);
    data.chunks_exact(stride).flat_map(|row| (0..width).map(move |x| index(row, x))).collect()
}
