//! BMP files, which the `image` crate decodes.

mod header;

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;

use super::decoder::decode;
use crate::source::Image;
use crate::{Error, Result};

/// The decoder gives only colours. With entry `n` of the table rewritten to have `n` as its
/// red, those colours give the indices.
pub fn read(bytes: &[u8]) -> Result<Image> {
    let mut bytes = bytes.to_vec();
    let palette = header::swap_table_for_indices(&mut bytes);
    header::restate_rare_kinds(&mut bytes);
    let runs = header::restate_runs(&mut bytes);
    let mut cursor = Cursor::new(&bytes[..]);
    let (mut width, mut pixels) = decode(BmpDecoder::new(&mut cursor))
        .map_err(|cause| Error::damaged("BMP", cause, bytes.len().min(cursor.position() as _)))??;
    let height = pixels.len() / width;
    if let Some(runs) = runs {
        let mut rows: Vec<_> = pixels.chunks(width).map(|row| &row[..runs.width]).collect();
        if runs.is_top_down {
            rows.reverse();
        }
        (width, pixels) = (runs.width, rows.concat());
    }
    let Some(palette) = palette else {
        // Many writers declare an alpha channel and leave it at zero.
        if pixels.iter().all(|pixel| pixel[3] == 0) {
            pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
        }
        return Ok(Image::from_rgba(width, height, pixels));
    };
    // Black is a pixel that run-length coding skipped, which is index 0, or one past the table.
    let stray = if runs.is_some() { 0 } else { palette.len().min(255) as u8 };
    let indices = pixels.iter().map(|color| if color[1] == 0 { stray } else { color[0] }).collect();
    Ok(Image::from_indices(width, height, indices, palette))
}
