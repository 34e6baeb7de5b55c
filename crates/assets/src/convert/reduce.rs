//! Fitting pixels into fewer colours.

use clutch_core::color::Color;
use clutch_core::tim::Mode;

use super::Converted;
use crate::color::{Rgba, CLEAR};
use crate::quantize::{self, Histogram, Mapper};
use crate::source::{Image, Pixels};
use crate::{Error, Result};

pub fn has_no_palette(mode: Mode) -> Error {
    Error::new(format!("{}-bit art has no palette to vary or add to", mode.bits()))
        .help("choose a depth of 4 or 8")
}

/// Gives `image` one palette of at most `entries`: its exact colours if they fit.
pub fn to_indexed(image: &mut Image, entries: usize, dither: bool) {
    let histogram = Histogram::new(&image.rgba());
    let mut mapper = histogram.palette(entries);
    let (had, has) = (histogram.colors.len(), mapper.palette.len());
    let is_exact = had <= entries;
    if !is_exact {
        let how = if dither { "with" } else { "without" };
        image.notes.push(format!("quantised {had} colours to {has}, {how} dithering"));
    }
    if is_exact || dither || entries > 16 {
        return map(image, mapper, dither && !is_exact);
    }
    image.pixels =
        Pixels::Indexed(image.rgba().iter().map(|&it| mapper.index_finely(it)).collect());
    image.palettes = vec![mapper.palette];
}

/// Gives every pixel the index of its nearest entry.
pub fn map(image: &mut Image, mut mapper: Mapper, dither: bool) {
    let mut pixels = image.rgba();
    if dither {
        let shown: Vec<_> = mapper.palette.iter().map(|&color| as_shown(color)).collect();
        dither_frames(image, pixels.to_mut(), |color| shown[usize::from(mapper.index(color))]);
    }
    image.pixels = Pixels::Indexed(pixels.iter().map(|&color| mapper.index(color)).collect());
    image.palettes = vec![mapper.palette];
}

/// Drops entries until the palettes have at most `entries`, keeping as much order as it can. If the
/// entries in use had to move, it returns where they were.
pub fn narrow(image: &mut Image, entries: usize, dither: bool) -> Result<Option<Vec<usize>>> {
    let had = image.entries();
    if had <= entries {
        return Ok(None);
    }
    if image.frames.is_empty() {
        let rows = image.palettes.iter().flat_map(|palette| palette.chunks(entries));
        image.palettes = rows.map(<[Rgba]>::to_vec).collect();
        return Ok(None);
    }
    let used = image.used_indices();
    if used.iter().all(|&index| index < entries) {
        image.palettes.iter_mut().for_each(|palette| palette.truncate(entries));
        image.notes.push(format!("kept the first {entries} of {had} entries; the rest are unused"));
    } else if used.len() <= entries && !image.palettes.is_empty() {
        keep_only(image, &used);
        image.notes.push(format!("kept the {} entries of {had} in use, in order", used.len()));
        return Ok(Some(used));
    } else if image.palettes.len() == 1 {
        to_indexed(image, entries, dither);
        image.notes.push(format!("its {} entries in use were made anew to fit", used.len()));
    } else {
        let cause = format!("its indices reach {}, past {entries} entries", used[used.len() - 1]);
        return Err(Error::new(cause).help("choose a depth of 8"));
    }
    Ok(None)
}

fn keep_only(image: &mut Image, used: &[usize]) {
    for palette in &mut image.palettes {
        *palette = used.iter().map(|&index| *palette.get(index).unwrap_or(&CLEAR)).collect();
    }
    if let Pixels::Indexed(indices) = &mut image.pixels {
        for index in indices {
            *index = used.partition_point(|&kept| kept < usize::from(*index)) as u8;
        }
    }
}

pub fn to_direct(mut image: Image, mode: Mode, dither: bool) -> Result<Converted> {
    if image.tim.is_some_and(|tim| tim.bits == mode.bits()) && image.frames.is_empty() {
        return Ok(Converted { image, mode });
    }
    let is_indexed = matches!(image.pixels, Pixels::Indexed(_));
    if is_indexed && (image.frames.is_empty() || image.palettes.is_empty()) {
        let cause = format!("{}-bit art needs both pixels and their colours", mode.bits());
        return Err(Error::new(cause).help("choose a depth of 4 or 8, or give it a palette"));
    }
    let mut pixels = image.rgba().into_owned();
    if is_indexed && std::mem::take(&mut image.palettes).len() > 1 {
        image.notes.push("only the first palette is used".into());
    }
    if mode == Mode::TwentyFour && pixels.iter().any(|color| color[3] < 255) {
        image.notes.push("24-bit art has no transparency, so it is dropped".into());
    }
    if mode == Mode::Sixteen && dither {
        dither_frames(&image, &mut pixels, as_shown);
    }
    Ok(Converted { image: Image { pixels: Pixels::Rgba(pixels), ..image }, mode })
}

fn dither_frames(image: &Image, pixels: &mut [Rgba], mut nearest: impl FnMut(Rgba) -> Rgba) {
    const MOST_ERROR: i32 = 48;
    for (frame, range) in image.frame_ranges() {
        quantize::dither(&mut pixels[range], frame.width, MOST_ERROR, |_, color| nearest(color));
    }
}

/// The colour with only the 15 bits that the console shows.
fn as_shown(color: Rgba) -> Rgba {
    let rgb = Color::from_rgba(color, false).to_rgb();
    [rgb.r, rgb.g, rgb.b, color[3]]
}
