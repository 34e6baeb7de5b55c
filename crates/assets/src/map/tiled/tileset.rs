//! Tilesets, and how Tiled draws their tiles.

use std::collections::BTreeMap;

use glam::{DAffine2, DMat2, DVec2};

use super::element::Element;
use super::{files, properties};
use crate::map::bitmap::Pair;
use crate::map::catalog::{Tile, Value};
use crate::map::document::{check_count, Content, Document, Frame};
use crate::map::pictures::{Pictures, Region, Style};
use crate::{limits, Error, Result};

const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
/// The bits of a cell that are its tile's number. The one above them is for hexagons.
const NUMBER: u32 = (1 << 28) - 1;

pub struct Tileset {
    first: u32,
    /// Without its tiles.
    element: Element,
    /// The `<tile>` of each that has one.
    tiles: BTreeMap<u32, Element>,
}

/// The tilesets of a map or a template, in order of their first numbers.
pub struct Tilesets(Vec<Tileset>);

/// One tile of a tileset, with its flips.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    set: &'a Tileset,
    id: u32,
    bits: u32,
}

impl Tilesets {
    pub fn read(owner: &Element, pictures: &mut Pictures) -> Result<Self> {
        let mut sets = Vec::new();
        for named in owner.all("tileset") {
            check_count(sets.len() + 1, limits::MAP_TILESETS, "tilesets")
                .map_err(|e| named.locate(e))?;
            let mut element = match named.attribute("source") {
                Some(_) => files::open(named, "source", "tileset", pictures)?,
                None => named.clone(),
            };
            let tiles: Vec<_>;
            (tiles, element.children) =
                element.children.into_iter().partition(|it| it.name == "tile");
            let tiles = tiles.into_iter().map(|tile| Ok((tile.required("id")?, tile)));
            sets.push(Tileset {
                first: named.required("firstgid")?,
                element,
                tiles: tiles.collect::<Result<_>>()?,
            });
        }
        sets.sort_by_key(|set| set.first);
        Ok(Self(sets))
    }

    /// What a layer or an object means by `bits`, unless that is no tile.
    pub fn cell(&self, bits: u32, pictures: &mut Pictures) -> Result<Option<Cell<'_>>> {
        let number = bits & NUMBER;
        if number == 0 {
            return Ok(None);
        }
        let Some(set) = self.0[..self.0.partition_point(|set| set.first <= number)].last() else {
            return Err(Error::new(format!(
                "tile number {number} is out of range: no tileset has it"
            )));
        };
        let cell = Cell { set, id: number - set.first, bits };
        set.region(cell.id, pictures).map(|_| Some(cell))
    }

    /// Every tile of `class`.
    pub fn of_class<'a>(&'a self, class: &'a str) -> impl Iterator<Item = Cell<'a>> {
        self.0.iter().flat_map(move |set| {
            let tiles = set.tiles.iter().filter(move |(_, tile)| tile.class() == class);
            tiles.map(move |(&id, _)| Cell { set, id, bits: set.first.saturating_add(id) & NUMBER })
        })
    }
}

impl Tileset {
    /// The pixels of a tile. As in Tiled, the image's own size says how many tiles there are.
    fn region(&self, id: u32, pictures: &mut Pictures) -> Result<Region> {
        let out_of_range = |has: String| {
            let (number, name) = (u64::from(self.first) + u64::from(id), self.element.word("name"));
            let cause = format!("tile number {number} is out of range: the tileset {name:?} {has}");
            Error::new(cause).help("open the map in Tiled, and replace that tile")
        };
        let Some(image) = self.element.child("image") else {
            let tile = self.tiles.get(&id).and_then(|tile| Some((tile, tile.child("image")?)));
            let (tile, image) = tile.ok_or_else(|| out_of_range(format!("has no tile {id}")))?;
            let whole = files::open_image(image, pictures)?;
            let at = tile.pair::<u16>(["x", "y"], 0)?.map(i32::from);
            return Ok(match tile.pair::<u16>(["width", "height"], 0)?.map(i32::from) {
                size if size.contains(&0) => whole,
                size => Region { at, size, ..whole },
            });
        };
        let whole = files::open_image(image, pictures)?;
        let size = self.element.pair::<u16>(["tilewidth", "tileheight"], 0)?.map(i32::from);
        let [margin, spacing] = self.element.pair::<u16>(["margin", "spacing"], 0)?.map(i32::from);
        if size.contains(&0) {
            return Err(self.element.error("this tileset's tiles have no size"));
        }
        let fitting =
            |way: usize| ((whole.size[way] - margin + spacing) / (size[way] + spacing)).max(0);
        let (columns, count) = (fitting(0), fitting(0) * fitting(1));
        if id >= count as u32 {
            return Err(out_of_range(format!("has {count} tiles, from {}", self.first)));
        }
        let place = [id as i32 % columns, id as i32 / columns];
        Ok(Region {
            at: [0, 1].map(|way| margin + place[way] * (size[way] + spacing)),
            size,
            ..whole
        })
    }
}

impl Cell<'_> {
    pub fn size(&self, pictures: &mut Pictures) -> Result<DVec2> {
        Ok(self.set.region(self.id, pictures)?.size.map(f64::from).into())
    }

    /// Where a tile object's position is in its box, from (0, 0) at the top left to (1, 1).
    pub fn alignment(&self) -> DVec2 {
        let name = match self.set.element.word("objectalignment") {
            "" | "unspecified" => "bottomleft",
            name => name,
        };
        let along = |start, end| {
            if name.contains(start) {
                0.0
            } else if name.contains(end) {
                1.0
            } else {
                0.5
            }
        };
        DVec2::new(along("left", "right"), along("top", "bottom"))
    }

    pub fn tile(&self) -> Result<Tile> {
        let mut tile = Tile { number: self.bits & NUMBER, ..Tile::default() };
        if let Some(element) = self.set.tiles.get(&self.id) {
            tile.class = element.class().into();
            tile.properties = properties::read(element, &Default::default())?;
            let said = tile
                .properties
                .iter()
                .find(|(name, _)| matches!(&*name.to_lowercase(), "solid" | "collides"));
            tile.is_solid = match said {
                Some((_, value)) => {
                    [Value::Bool(true), Value::Int(1), Value::Text("true".into())].contains(value)
                }
                None => element.child("objectgroup").is_some_and(|it| it.child("object").is_some()),
            };
        }
        Ok(tile)
    }

    /// Its content in a tile layer, where it stands on the bottom left corner of a cell of `grid`.
    pub fn in_grid(&self, grid: Pair, style: Style, document: &mut Document) -> Result<usize> {
        let size = match self.set.element.word("tilerendersize") {
            "grid" => grid.map(f64::from).into(),
            _ => self.size(&mut document.pictures)?,
        };
        let corner = DAffine2::from_translation(DVec2::new(0.0, f64::from(grid[1]) - size.y));
        self.in_box(size, corner, style, document)
    }

    /// Its content when it fills a box of `size`, which `matrix` places.
    pub fn in_box(
        &self,
        size: DVec2,
        matrix: DAffine2,
        style: Style,
        document: &mut Document,
    ) -> Result<usize> {
        let (tile, mut frames) = (document.tiles.add(self.tile()?), Vec::new());
        for (id, millis) in self.frames()?.into_iter().filter(|_| style.opacity > 0) {
            let region = self.set.region(id, &mut document.pictures)?;
            let part =
                document.pictures.place(region, matrix * self.fitted(region.size, size)?, style)?;
            frames.push(Frame { millis, parts: part.into_iter().collect() });
        }
        Ok(document.contents.add(Content { tile, frames }))
    }

    /// Each frame's tile and duration. Tiled stops at one of no duration.
    fn frames(&self) -> Result<Vec<(u32, u32)>> {
        let animation = self.set.tiles.get(&self.id).and_then(|tile| tile.child("animation"));
        let mut frames = Vec::new();
        for frame in animation.into_iter().flat_map(|animation| animation.all("frame")) {
            frames.push((frame.required("tileid")?, frame.number("duration", 0)?));
            check_count(frames.len(), limits::MAP_FRAMES, "frames in an animation")?;
            if frames[frames.len() - 1].1 == 0 {
                break;
            }
        }
        Ok(if frames.is_empty() { vec![(self.id, 0)] } else { frames })
    }

    /// What flips a picture of `pixels`, and scales it to a box of `size`.
    fn fitted(&self, pixels: Pair, size: DVec2) -> Result<DAffine2> {
        let (element, pixels) = (&self.set.element, DVec2::from(pixels.map(f64::from)));
        let mut scale = size / pixels;
        if element.word("fillmode") == "preserve-aspect-fit" {
            scale = DVec2::splat(scale.min_element());
        }
        let offset =
            element.child("tileoffset").map_or(Ok([0.0; 2]), |it| it.pair(["x", "y"], 0.0))?;
        let (mut middle, mut turn) = (size / 2.0 + DVec2::from(offset) * scale, DMat2::IDENTITY);
        if self.bits & FLIPPED_DIAGONALLY != 0 {
            // It keeps its bottom left corner, though its width and height change places.
            middle += (size.y - size.x) / 2.0;
            turn = DMat2::from_cols(DVec2::Y, DVec2::X);
        }
        let sign = |flag| if self.bits & flag != 0 { -1.0 } else { 1.0 };
        let flips = DMat2::from_diagonal(DVec2::new(sign(FLIPPED_ACROSS), sign(FLIPPED_DOWN)));
        let about_middle =
            DAffine2::from_mat2_translation(flips * turn * DMat2::from_diagonal(scale), middle);
        Ok(about_middle * DAffine2::from_translation(-pixels / 2.0))
    }
}
