//! JPEG files, which the `image` crate decodes.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;

use super::decoder::decode;
use crate::source::Image;
use crate::{Error, Result};

const START_OF_SCAN: u8 = 0xDA;
const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];

pub fn read(bytes: &[u8]) -> Result<Image> {
    if is_cut_short(bytes) {
        return Err(Error::damaged("JPEG", "it is cut short", bytes.len()));
    }
    let (width, pixels) = decode(JpegDecoder::new(Cursor::new(bytes))).map_err(|cause| {
        Error::new(format!("cannot read this JPEG: {cause}")).help("save it again")
    })??;
    Ok(Image::from_rgba(width, pixels.len() / width, pixels))
}

/// The decoder would make up the rest. The segments before the scan are passed over, since a
/// thumbnail in one has an end of its own.
fn is_cut_short(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let &[0xFF, kind @ ..=0xFE, high, low, ..] = rest {
        if kind == START_OF_SCAN {
            break;
        }
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END_OF_IMAGE)
}
