//! A save's icon.

use clutch_core::card::{ICON_SIZE, MOST_ICON_FRAMES};
use clutch_core::color::Color;
use clutch_core::tim::Mode;
use clutch_core::time::Time;

use crate::spec::Spec;
use crate::{Converted, Error, Grid, Image, Options, Pixels, Result};

pub struct Icon {
    pub palette: Vec<Color>,
    /// The pixels of each frame, at 4 bits.
    pub pixels: Vec<u8>,
    /// What was lost in converting it.
    pub notes: Vec<String>,
}

impl Icon {
    /// The icon in an animation, or in a still image of one or more cells. `chosen` picks among those.
    pub fn new(
        image: Image,
        chosen: Option<&[usize]>,
        palette: Option<Image>,
        variant: Option<&Spec>,
    ) -> Result<Self> {
        let options = Options { mode: Some(Mode::Four), palette, ..Options::default() };
        let art = Converted::new(frames(image, chosen)?, &options)?;
        art.require_palette()?;
        let mut palette = art.palettes().swap_remove(0);
        if let Some(spec) = variant {
            art.check_variants(std::slice::from_ref(spec))?;
            palette = spec.apply(&palette, Time::ZERO).swap_remove(0);
        }
        Ok(Self { pixels: centered(&art)?, palette, notes: art.image.notes })
    }
}

/// Each frame's pixels, with a transparent border round art that is smaller than an icon.
fn centered(art: &Converted) -> Result<Vec<u8>> {
    let (width, height) = (art.image.width(), art.image.height());
    let Pixels::Indexed(indices) = &art.image.pixels else { unreachable!("it has a palette") };
    let hole = art.palettes()[0].iter().position(|&color| color == Color::TRANSPARENT);
    if hole.is_none() && (width, height) != (ICON_SIZE, ICON_SIZE) {
        return Err(wrong_size(width, height));
    }
    let (left, top) = ((ICON_SIZE - width) / 2, (ICON_SIZE - height) / 2);
    let mut pixels = Vec::new();
    for frame in indices.chunks(width * height) {
        let mut icon = [hole.unwrap_or(0) as u8; ICON_SIZE * ICON_SIZE];
        for (y, row) in (top..).zip(frame.chunks(width)) {
            icon[y * ICON_SIZE + left..][..width].copy_from_slice(row);
        }
        pixels.extend(icon.chunks(2).map(|pair| pair[1] << 4 | pair[0]));
    }
    Ok(pixels)
}

fn wrong_size(width: usize, height: usize) -> Error {
    Error::new(format!("an icon is {ICON_SIZE}x{ICON_SIZE}, and this is {width}x{height}"))
        .help("draw it at that size")
}

fn frames(mut image: Image, chosen: Option<&[usize]>) -> Result<Image> {
    let (width, height) = (image.width(), image.height());
    // A square picture cannot be a strip of frames, so it is one large icon unless cells are chosen from it.
    if image.frames.len() == 1 && width == height && width > ICON_SIZE && chosen.is_none() {
        let mut icon = image.shrunk(ICON_SIZE);
        icon.notes.push(format!("it was shrunk from {width}x{height} to {ICON_SIZE}x{ICON_SIZE}"));
        return Ok(icon);
    }
    let is_sheet = image.frames.len() == 1 && width % ICON_SIZE == 0 && height % ICON_SIZE == 0;
    if is_sheet {
        image = image.into_grid(Grid { cell: [ICON_SIZE; 2], ..Grid::default() })?;
    } else if !(1..=ICON_SIZE).contains(&width.max(height)) {
        return Err(wrong_size(width, height));
    }
    let all: Vec<_> = (0..image.frames.len()).collect();
    let chosen = chosen.unwrap_or(&all);
    if !(1..=MOST_ICON_FRAMES).contains(&chosen.len()) {
        let count = chosen.len();
        let cause = format!("an icon has 1 to 3 frames of 16x16, and this has {count}");
        return Err(Error::new(cause).help("choose some, as in `frames = [0, 2]`"));
    }
    let frames = chosen.iter().map(|&number| image.clone().into_frame(number));
    let mut group = Image::group(&frames.collect::<Result<Vec<_>>>()?);
    group.notes.dedup();
    Ok(group)
}
