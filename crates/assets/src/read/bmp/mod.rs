//! BMP files. The `image` crate's decoder is not used: it loses the indices of run-length coded
//! files, and refuses OS/2's headers and several of Windows's.

mod header;
mod runs;

use super::orientation::Orientation;
use super::packed::{self, ignore_alpha, ignore_blank_alpha, Masks};
use super::{jpeg, png};
use crate::color::{to_srgb, Rgba};
use crate::source::Image;
use crate::{limits, Result};
use header::{cut_short, Coding, Header};

pub fn read(bytes: &[u8]) -> Result<Image> {
    let header = Header::parse(bytes)?;
    let Header { width, height, .. } = header;
    limits::check_size(width, height, 1)?;
    let data = &bytes[header.start..];
    let expanded;
    let (data, bits, stride) = match header.coding {
        Coding::Jpeg => return jpeg::read(data),
        Coding::Png => return png::read(data),
        Coding::Runs => {
            expanded = runs::expand(data, &header).ok_or_else(|| cut_short(bytes))?;
            (&expanded[..], header.bits.max(8), width * header.bits.div_ceil(8))
        }
        Coding::Plain | Coding::Masked(_) => {
            (data, header.bits, (width * header.bits).div_ceil(32) * 4)
        }
    };
    // The last row's padding is not needed.
    let row_length = (width * bits).div_ceil(8);
    if data.len() < (height - 1) * stride + row_length {
        return Err(cut_short(bytes));
    }
    let rows = data.chunks(stride).take(height).map(|row| &row[..row_length]);
    let image = if bits <= 8 {
        let indices = rows.flat_map(|row| packed::indices(row, width, bits)).collect();
        Image::from_indices(width, height, indices, header.palette)
    } else {
        true_color(rows.flat_map(|row| row.chunks(bits / 8)), &header)
    };
    Ok(Orientation { flip: !header.is_top_down, ..Orientation::default() }.apply(image))
}

fn true_color<'a>(pixels: impl Iterator<Item = &'a [u8]>, header: &Header) -> Image {
    let masks = match (header.coding, header.bits) {
        (Coding::Masked(masks), _) => masks,
        (_, 16) => Masks::RGB_555,
        (_, 24) => Masks::RGB_888,
        _ => Masks::ARGB_8888,
    };
    let mut colors: Vec<_> = match header.bits {
        64 => pixels.map(linear_color).collect(),
        _ => pixels.map(|pixel| masks.color(pixel)).collect(),
    };
    let mut notes = Vec::new();
    if (header.coding, header.bits) != (Coding::Plain, 32) {
        ignore_blank_alpha(&mut colors);
    } else if is_cut_out(&colors) {
        notes.push("the fourth byte of each pixel is taken as its alpha".into());
    } else {
        ignore_alpha(&mut colors);
    }
    Image { notes, ..Image::from_rgba(header.width, header.height, colors) }
}

/// The format leaves the fourth byte of a plain pixel unused, but Pillow keeps alpha there. It is
/// alpha if most pixels are clear or solid, and some are each.
fn is_cut_out(colors: &[Rgba]) -> bool {
    let [clear, solid] = [0, 255].map(|alpha| colors.iter().filter(|it| it[3] == alpha).count());
    clear > 0 && solid > 0 && clear + solid > colors.len() / 2
}

/// At 64 bits, each channel is linear light with 13 bits of fraction.
fn linear_color(pixel: &[u8]) -> Rgba {
    let level = |at: usize| f64::from(i16::from_le_bytes([pixel[at], pixel[at + 1]])) / 8192.0;
    [to_srgb(level(4)), to_srgb(level(2)), to_srgb(level(0)), (level(6) * 255.0).round() as u8]
}
