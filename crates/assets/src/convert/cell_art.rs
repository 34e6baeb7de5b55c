//! Pictures with a palette for each cell.

use std::ops::RangeInclusive;

use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::rect::Rect;
use clutch_core::tim::Mode;
use clutch_core::vram::ClutGrid;

use super::Converted;
use crate::color::{any_translucent, opaque, Rgba};
use crate::quantize::cells::quantise;
use crate::source::{Image, Pixels};
use crate::spec::Spec;
use crate::{Error, Result};

/// How to give a picture many CLUTs.
#[derive(Clone, Copy, Debug)]
pub struct CellOptions {
    /// The pixels along a cell's side: see [`Self::SIDES`].
    pub side: u16,
    /// How many CLUTs the cells share, if each is not to have its own: see [`Self::CLUTS`].
    pub cluts: Option<u16>,
    /// Whether to dither where colours are lost.
    pub dither: bool,
}

impl CellOptions {
    /// The sizes that a cell may have.
    pub const SIDES: RangeInclusive<u16> = 4..=256;
    /// How many CLUTs cells may share.
    pub const CLUTS: RangeInclusive<u16> = 1..=1024;
    /// The most cells in a picture.
    pub const MOST_CELLS: usize = 16_384;
}

/// A 4-bit picture whose cells each take one of its palettes.
///
/// ```
/// use clutch_assets::{CellArt, CellOptions, Image};
///
/// let greys = (0..32 * 4).map(|at| [at % 32 * 8, at % 32 * 8, at % 32 * 8, 255]);
/// let options = CellOptions { side: 16, cluts: None, dither: false };
/// let picture = CellArt::new(Image::from_rgba(32, 4, greys.collect()), options)?;
/// assert_eq!(picture.choices, [0, 1]);
/// # Ok::<(), clutch_assets::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellArt {
    /// Its indices, and all the palettes.
    pub art: Converted,
    /// The pixels along a cell's side.
    pub side: u16,
    /// The number of each cell's palette, in reading order.
    pub choices: Vec<u16>,
}

impl CellArt {
    /// Converts a still picture, and adds a note to it for anything that is lost.
    pub fn new(mut image: Image, CellOptions { side, cluts, dither }: CellOptions) -> Result<Self> {
        check(&image, side, cluts)?;
        let count = cluts.map_or(usize::MAX, usize::from);
        let mut made = quantise(&image.rgba(), image.width(), side.into(), count, dither);
        if any_translucent(made.palettes.iter().flatten()) {
            // Such art is drawn blended, so in none of its palettes may solid black have the flag.
            let blacks =
                made.palettes.iter_mut().flatten().filter(|color| **color == opaque([0; 3]));
            blacks.for_each(|black| *black = Color::NEAR_BLACK.to_rgba());
        }
        if !made.is_exact {
            let (had, has) = (image.distinct_colors(), made.palettes.len());
            let how = if dither { "with" } else { "without" };
            image
                .notes
                .push(format!("quantised {had} colours to {has} CLUTs of 16, {how} dithering"));
        }
        image.frames[0].palette = 0;
        (image.pixels, image.palettes, image.tim) =
            (Pixels::Indexed(made.indices), made.palettes, None);
        Ok(Self { art: Converted { image, mode: Mode::Four }, side, choices: made.choices })
    }

    /// The bytes of VRAM that it takes, with no spare rows.
    pub fn vram_bytes(&self) -> usize {
        let image = &self.art.image;
        2 * (image.width().div_ceil(4) * image.height() + self.grid(0).colors())
    }

    /// Its pixels as the console shows them under `row` of `specs`, where 0 is the original.
    pub fn shown(&self, specs: &[Spec], row: usize) -> Result<Vec<Rgba>> {
        let vary = |own: &Vec<Rgba>| {
            let mut alone = Converted { image: Image::from_palette(own.clone()), mode: Mode::Four };
            alone.add_variants_as_seen(if row == 0 { &[] } else { specs })?;
            alone.image.palettes.into_iter().nth(row).ok_or_else(|| {
                let rows = 1 + specs.iter().map(Spec::rows).sum::<usize>();
                Error::new(format!("there is no row {row} among {rows}")).help("rows count from 0")
            })
        };
        let palettes = self.art.image.palettes.iter().map(vary).collect::<Result<Vec<_>>>()?;
        let Pixels::Indexed(indices) = &self.art.image.pixels else { return Ok(Vec::new()) };
        let (width, side) = (self.art.image.width(), usize::from(self.side));
        let color = |(at, &index): (usize, &u8)| {
            let cell = at / width / side * width.div_ceil(side) + at % width / side;
            palettes[usize::from(self.choices[cell])][usize::from(index)]
        };
        Ok(indices.iter().enumerate().map(color).collect())
    }

    /// [`Self::shown`] as a PNG.
    pub fn to_png(&self, specs: &[Spec], row: usize) -> Result<Vec<u8>> {
        let (width, height) = (self.art.image.width(), self.art.image.height());
        let image = Image::from_rgba(width, height, self.shown(specs, row)?);
        Converted { image, mode: Mode::TwentyFour }.to_png()
    }

    /// Refuses so many spare rows that its palettes could never be loaded.
    pub(crate) fn check_rows(&self, spare_rows: u16) -> Result<()> {
        let (grid, (width, height)) = (self.grid(spare_rows), self.grid(spare_rows).size());
        if Rect::new(0, 0, width, height).is_valid() {
            return Ok(());
        }
        let cause = format!(
            "{} CLUTs with {spare_rows} rows beneath each do not fit in VRAM",
            grid.count()
        );
        Err(Error::new(cause).help("use fewer variants, or let the cells share a few `cluts`"))
    }

    fn grid(&self, spare_rows: u16) -> ClutGrid {
        ClutGrid::new(Depth::Four, self.art.image.palettes.len(), spare_rows)
    }
}

fn check(image: &Image, side: u16, cluts: Option<u16>) -> Result<()> {
    let within = |what: &str, value: u16, range: RangeInclusive<u16>| match range.contains(&value) {
        true => Ok(()),
        false => Err(Error::new(format!(
            "{what} must be {} to {}, not {value}",
            range.start(),
            range.end()
        ))),
    };
    within("a cell's side", side, CellOptions::SIDES)?;
    within("the number of CLUTs", cluts.unwrap_or(1), CellOptions::CLUTS)?;
    image.require_colors()?;
    if let count @ 2.. = image.frames.len() {
        let cause = format!("cells are for a still picture, and this has {count} frames");
        return Err(Error::new(cause).help("choose one with `frame`"));
    }
    image.check_room(Rect::VRAM.area() * 2, "VRAM")?;
    match image.width().div_ceil(side.into()) * image.height().div_ceil(side.into()) {
        ..=CellOptions::MOST_CELLS => Ok(()),
        cells => {
            let cause = format!("{cells} cells is past the limit of {}", CellOptions::MOST_CELLS);
            Err(Error::new(cause).help("choose a larger cell"))
        }
    }
}
