//! A map as either editor describes it, with every tile's pixels worked out.

use std::path::{Path, PathBuf};

use glam::DAffine2;

use super::bitmap::{area, Bitmap, Pair};
use super::catalog::{Catalog, Object, Tile};
use super::pictures::{Part, Pictures, Reader, Region, Style};
use super::set::Set;
use crate::color::Rgba;
use crate::{limits, Error, Result};

pub struct Document<'a> {
    /// "Tiled" or "LDtk".
    pub format: &'static str,
    pub levels: Vec<Level>,
    pub pictures: Pictures<'a>,
    /// Number 0 is an empty cell's.
    pub contents: Set<Content>,
    pub tiles: Set<Tile>,
    /// Contents that the game may place, though no layer has them.
    pub kept: Vec<usize>,
    pub catalog: Catalog,
    pub notes: Vec<String>,
    cells: usize,
    parts: usize,
}

#[derive(Default)]
pub struct Level {
    pub size: Pair,
    /// Where the middle of the view is when all layers line up.
    pub parallax_origin: Option<Pair>,
    /// From back to front.
    pub layers: Vec<Layer>,
    /// Its part of the catalog's.
    pub objects: std::ops::Range<usize>,
}

pub struct Layer {
    pub name: String,
    pub offset: Pair,
    pub parallax: [f64; 2],
    pub arrangement: Arrangement,
    /// The content of each.
    pub cells: Vec<usize>,
    /// Whether it is never drawn, and only says what is where.
    pub is_hidden: bool,
    /// Whether its cells are values, so that one which only has a tile is not solid.
    pub is_int_grid: bool,
    /// Whether it is one colour everywhere, and so the same wherever the camera is.
    pub is_background: bool,
}

pub enum Arrangement {
    Grid(Grid),
    /// The corner of each cell.
    List(Vec<Pair>),
}

#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub cell: Pair,
    /// Columns and rows.
    pub counts: Pair,
    pub repeats: [bool; 2],
    /// Whether it is drawn from the right, and from the bottom.
    pub reversed: [bool; 2],
}

/// What is in a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Content {
    /// One of [`Document::tiles`].
    pub tile: usize,
    /// None if it is not drawn, and one if it is still.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    /// How long it shows, or 0 for ever.
    pub millis: u32,
    /// From back to front.
    pub parts: Vec<Part>,
}

impl Content {
    pub fn still(tile: usize, parts: Vec<Part>) -> Self {
        Self {
            tile,
            frames: Vec::from_iter((!parts.is_empty()).then_some(Frame { millis: 0, parts })),
        }
    }
}

impl Layer {
    /// A layer with nothing in it.
    pub fn named(name: &str) -> Self {
        Self {
            name: name.into(),
            offset: [0; 2],
            parallax: [1.0; 2],
            arrangement: Arrangement::List(Vec::new()),
            cells: Vec::new(),
            is_hidden: false,
            is_int_grid: false,
            is_background: false,
        }
    }
}

impl<'a> Document<'a> {
    pub fn new(format: &'static str, path: &Path, reader: Reader<'a>) -> Self {
        let mut pictures = Pictures::new(reader);
        pictures.sources.push(path.into());
        Self {
            format,
            levels: Vec::new(),
            pictures,
            contents: Set::starting_with(Content::default()),
            tiles: Set::starting_with(Tile::default()),
            kept: Vec::new(),
            catalog: Catalog::default(),
            notes: Vec::new(),
            cells: 0,
            parts: 0,
        }
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < 16 && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Counts a grid against the limits, before its cells are read. Returns how many it has.
    pub fn claim_grid(&mut self, Grid { cell, counts, .. }: Grid) -> Result<usize> {
        if cell.iter().any(|&length| length < 1) || counts.iter().any(|&count| count < 0) {
            return Err(Error::new("this grid has cells of no size, or a negative size"));
        }
        let pixels = [0, 1].map(|way| i64::from(cell[way]) * i64::from(counts[way].max(1)));
        check_size(pixels)?;
        let count = counts[0] as usize * counts[1] as usize;
        self.cells += count;
        check_count(self.cells, limits::MAP_CELLS, "cells in all its layers").map(|()| count)
    }

    /// Counts the tiles that are stacked in cells.
    pub fn count_parts(&mut self, count: usize) -> Result<()> {
        self.parts += count;
        check_count(self.parts, 2 * limits::MAP_CELLS, "stacked tiles")
    }

    pub fn add_object(&mut self, object: Object) -> Result<()> {
        self.catalog.objects.push(object);
        check_count(self.catalog.objects.len(), limits::MAP_OBJECTS, "objects")
    }

    /// Makes `layer` show one picture, which `matrix` places.
    pub fn fill(
        &mut self,
        layer: &mut Layer,
        picture: Region,
        matrix: DAffine2,
        style: Style,
        repeats: [bool; 2],
    ) -> Result<()> {
        let picture = self.pictures.repeated(picture, repeats)?;
        if let Some(part) = self.pictures.place(picture, matrix, style)? {
            let cell = self.pictures.bitmaps[part.bitmap].size;
            layer.offset = [0, 1].map(|way| layer.offset[way] + part.offset[way]);
            // Each repetition of a grid costs far more than a cell, so one of them fills a screen.
            let counts = [0, 1].map(|way| if repeats[way] { 319 / cell[way] + 1 } else { 1 });
            let content =
                self.contents.add(Content::still(0, vec![Part { offset: [0; 2], ..part }]));
            layer.arrangement =
                Arrangement::Grid(Grid { cell, counts, repeats, ..Grid::default() });
            layer.cells = vec![content; area(counts)];
        }
        Ok(())
    }

    /// A layer of one colour. It is a tile, so that the palette engine reaches it with the rest.
    pub fn background(&mut self, [red, green, blue, _]: Rgba) -> Result<Layer> {
        let tile =
            self.pictures.add_image(Bitmap::from_fn([64, 32], |_, _| [red, green, blue, 255]))?;
        let mut layer = Layer { is_background: true, ..Layer::named("background color") };
        self.fill(&mut layer, tile, DAffine2::IDENTITY, Style::PLAIN, [true; 2])?;
        Ok(layer)
    }
}

/// Refuses a level or a layer that is too large.
pub fn check_size([width, height]: [i64; 2]) -> Result<()> {
    if width.min(height) < 1 {
        Err(Error::new(format!("a map of {width}x{height} has no pixels")))
    } else if width.max(height) > limits::MAP_SIDE as i64 {
        let cause =
            format!("{width}x{height} is past the limit of {} pixels a side", limits::MAP_SIDE);
        Err(Error::new(cause).help("split the map"))
    } else {
        Ok(())
    }
}

pub fn check_count(count: usize, limit: usize, what: &str) -> Result<()> {
    match count > limit {
        true => {
            Err(Error::new(format!("the map is past the limit of {limit} {what}")).help("split it"))
        }
        false => Ok(()),
    }
}

/// Refuses a place that is too far from any level.
pub fn check_place(place: glam::DVec2) -> Result<Pair> {
    let limit = 2 * limits::MAP_SIDE;
    match place.is_finite() && place.abs().max_element() <= limit as f64 {
        true => Ok(super::bitmap::round(place)),
        false => Err(Error::new(format!(
            "({}, {}) is over {limit} pixels from the map",
            place.x, place.y
        ))),
    }
}

/// A path that the file at `from` names. One written on Windows works elsewhere too.
pub fn beside(from: &Path, written: &str) -> PathBuf {
    from.parent().unwrap_or(from).join(written.replace('\\', "/"))
}
