//! JPEG files, which `zune-jpeg` decodes.

use std::{iter, panic};

use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::JpegDecoder;

use crate::color::opaque;
use crate::source::Image;
use crate::{limits, Error, Result};

const PROGRESSIVE: u8 = 0xC2;
const START_OF_SCAN: u8 = 0xDA;
const EXIF: u8 = 0xE1;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

pub fn read(bytes: &[u8]) -> Result<Image> {
    // A thumbnail in a segment before the scan has an end of its own.
    let scan = segments(bytes).last().map_or(&[][..], |segment| segment.after);
    if scan.windows(2).any(|pair| pair == END_OF_IMAGE) {
        return decode(bytes);
    }
    // The decoder makes up whatever is missing, so the pixels are whole only if they are the same
    // whatever follows. That cannot show that a progressive file has all its passes.
    let decode_with = |filler: &[u8]| {
        let body = bytes.strip_suffix(&END_OF_IMAGE[..1]).unwrap_or(bytes);
        decode(&[body, &filler.repeat(32), &END_OF_IMAGE].concat()).ok()
    };
    let is_progressive = segments(bytes).any(|segment| segment.kind == PROGRESSIVE);
    let image = (!is_progressive).then(|| decode_with(&[])).flatten();
    let is_whole = |image: &Image| decode_with(&[0x5A, 0xB7]).as_ref() == Some(image);
    image.filter(is_whole).ok_or_else(|| Error::damaged("JPEG", "it is cut short", bytes.len()))
}

pub fn exif(bytes: &[u8]) -> Option<&[u8]> {
    let is_exif = |segment: &Segment| segment.kind == EXIF && segment.body.starts_with(b"Exif");
    segments(bytes).find(is_exif).map(|segment| segment.body)
}

fn decode(bytes: &[u8]) -> Result<Image> {
    // The decoder asserts things that a damaged file can make false.
    panic::catch_unwind(|| decode_pixels(bytes)).unwrap_or_else(|_| Err(refusal("it is damaged")))
}

fn decode_pixels(bytes: &[u8]) -> Result<Image> {
    let explain = |cause: DecodeErrors| refusal(cause.to_string().trim().trim_matches('"'));
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    limits::check_size(width, height, 1)?;
    let levels = decoder.decode().map_err(explain)?;
    if levels.len() != 3 * width * height {
        return Err(refusal("its size or its colours are of an unusual kind"));
    }
    let pixels = bytemuck::cast_slice(&levels).iter().copied().map(opaque);
    Ok(Image::from_rgba(width, height, pixels.collect()))
}

fn refusal(cause: &str) -> Error {
    Error::new(format!("cannot read this JPEG: {cause}")).help("save it again")
}

struct Segment<'a> {
    kind: u8,
    body: &'a [u8],
    after: &'a [u8],
}

/// The segments as far as the header of the first scan.
fn segments(bytes: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    fn first(bytes: &[u8]) -> Option<Segment<'_>> {
        let &[0xFF, kind @ ..=0xFE, high, low, ref rest @ ..] = bytes else { return None };
        let length = usize::from(u16::from_be_bytes([high, low])).saturating_sub(2);
        let (body, after) = rest.split_at(length.min(rest.len()));
        Some(Segment { kind, body, after })
    }
    let start = Segment { kind: 0, body: &[], after: bytes.get(2..).unwrap_or_default() };
    iter::successors(Some(start), |last| first(last.after).filter(|_| last.kind != START_OF_SCAN))
}
