//! BMP and JPEG files, which the `image` crate decodes.

use std::io::Cursor;
use std::ops::RangeInclusive;

use image::codecs::bmp::BmpDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder, ImageResult};

use crate::color::Rgba;
use crate::source::{Image, Pixels};
use crate::{limits, Error, Result};

const PIXELS_START: usize = 10;
const FILE_HEADER: usize = 14;
const OS2_HEADER: usize = 12;
const HEIGHT: usize = 22;
const COMPRESSION: usize = 30;

const INFO_HEADER: u32 = 40;
const HEADER_WITH_ALPHA_MASK: u32 = 56;
const SECOND_OS2_HEADER: u32 = 64;
const RUN_LENGTH: RangeInclusive<u32> = 1..=2;
const BITFIELDS: u32 = 3;
const ALPHA_BITFIELDS: u32 = 6;

/// The decoder gives only colours. With entry `n` of the table rewritten to have `n` as its
/// red, those colours give the indices.
pub fn read(bytes: &[u8]) -> Result<Image> {
    let mut bytes = bytes.to_vec();
    let palette = swap_table_for_indices(&mut bytes);
    let is_flipped = restate_header(&mut bytes).unwrap_or(false);
    let mut cursor = Cursor::new(&bytes[..]);
    let image = decode(BmpDecoder::new(&mut cursor))
        .map_err(|cause| Error::damaged("BMP", cause, bytes.len().min(cursor.position() as _)))??;
    let mut pixels = image.rgba().into_owned();
    if is_flipped {
        pixels = pixels.rchunks(image.width()).flatten().copied().collect();
    }
    let Some(palette) = palette else {
        // Many writers declare an alpha channel and leave it at zero.
        if pixels.iter().all(|pixel| pixel[3] == 0) {
            pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
        }
        return Ok(Image { pixels: Pixels::Rgba(pixels), ..image });
    };
    // Black is a pixel that run-length coding skipped, which is index 0, or one past the table.
    let stray = if bytes.get(COMPRESSION) == Some(&0) { palette.len().min(255) as u8 } else { 0 };
    let indices = pixels.iter().map(|color| if color[1] == 0 { stray } else { color[0] }).collect();
    Ok(Image { pixels: Pixels::Indexed(indices), palettes: vec![palette], ..image })
}

pub fn read_jpeg(bytes: &[u8]) -> Result<Image> {
    decode(JpegDecoder::new(Cursor::new(bytes))).map_err(|cause| {
        Error::new(format!("cannot read this JPEG: {cause}")).help("save it again")
    })?
}

/// The outer error is the decoder's, and the inner one a limit of ours.
fn decode(decoder: ImageResult<impl ImageDecoder>) -> ImageResult<Result<Image>> {
    let mut decoder = decoder?;
    let (width, height) = decoder.dimensions();
    if let Err(error) = limits::check_size(width as usize, height as usize, 1) {
        return Ok(Err(error));
    }
    let orientation = decoder.orientation()?;
    let mut decoded = DynamicImage::from_decoder(decoder)?;
    decoded.apply_orientation(orientation);
    let rgba = decoded.into_rgba8();
    let pixels = bytemuck::cast_slice(rgba.as_raw()).to_vec();
    Ok(Ok(Image::from_rgba(rgba.width() as usize, rgba.height() as usize, pixels)))
}

/// Rewrites the three kinds of header that the decoder refuses as the equal ones that it takes, and
/// returns whether the rows will then come out upside down.
fn restate_header(bytes: &mut [u8]) -> Option<bool> {
    let field = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let (header, height, compression) = (field(FILE_HEADER)?, field(HEIGHT)?, field(COMPRESSION)?);
    let pixels_start = field(PIXELS_START)? as usize;
    let is_flipped =
        header >= INFO_HEADER && RUN_LENGTH.contains(&compression) && height >> 31 == 1;
    let set =
        |bytes: &mut [u8], at, value: u32| bytes[at..][..4].copy_from_slice(&value.to_le_bytes());
    if is_flipped {
        set(bytes, HEIGHT, height.wrapping_neg());
    }
    match (header, compression) {
        // Its higher kinds of compression are not Windows's. The table moves up to the shorter end.
        (SECOND_OS2_HEADER, ..BITFIELDS) => {
            let [short, long] = [INFO_HEADER, header].map(|size| FILE_HEADER + size as usize);
            bytes.get(long..pixels_start)?;
            bytes.copy_within(long..pixels_start, short);
            set(bytes, FILE_HEADER, INFO_HEADER);
        }
        // Four masks after the short header lie just where the longer one has them.
        (INFO_HEADER.., ALPHA_BITFIELDS) => {
            set(bytes, FILE_HEADER, header.max(HEADER_WITH_ALPHA_MASK));
            set(bytes, COMPRESSION, BITFIELDS);
        }
        _ => {}
    }
    Some(is_flipped)
}

/// Returns the colour table of an indexed file.
fn swap_table_for_indices(bytes: &mut [u8]) -> Option<Vec<Rgba>> {
    let field = |offset: usize, size: usize| {
        let bytes = bytes.get(offset..offset + size)?;
        Some(bytes.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
    };
    let (pixels_start, header) = (field(PIXELS_START, 4)?, field(FILE_HEADER, 4)?);
    let (bits, declared, entry_size) = match header {
        OS2_HEADER => (field(24, 2)?, 0, 3),
        _ => (field(28, 2)?, field(46, 4)?, 4),
    };
    if bits > 8 {
        return None;
    }
    let entries = if declared == 0 { 1 << bits } else { declared.min(256) };
    let table = bytes.get_mut(header.checked_add(FILE_HEADER)?..pixels_start)?;
    let swap = |(entry, index): (&mut [u8], usize)| {
        let color = [entry[2], entry[1], entry[0], 255];
        entry[..3].copy_from_slice(&[0, 255, index as u8]);
        color
    };
    Some(table.chunks_exact_mut(entry_size).zip(0..entries).map(swap).collect())
}
