//! The kind of unit that goes in VRAM.

use clutch_core::art::{Depth, Home, PAGE_TEXELS};
use clutch_core::color::Color;
use clutch_core::rect::Rect;
use clutch_core::vram::ClutGrid;
use serde::{Deserialize, Serialize};

use super::data::{Data, Span};

/// Textures that share some palettes, or either alone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Art {
    /// The bits in a texel: 4, 8 or 16.
    pub bits: u16,
    /// How many palettes it has.
    pub palettes: u16,
    /// The rows reserved beneath each.
    pub spare_rows: u16,
    pub(crate) shape: Shape,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) colors: Span,
    pub(crate) variants: Variants,
    /// For a picture with many CLUTs: the side of a cell, and the palette of each.
    pub(crate) cells: Option<(u16, Vec<u16>)>,
    /// Present if its textures are the sheets of a map.
    pub(crate) tiles: Option<Tiles>,
    /// Each palette and the variants beneath it; empty if it came from the cache.
    #[serde(skip)]
    pub(crate) families: Vec<Vec<Vec<Color>>>,
    #[serde(skip)]
    pub(crate) clut_home: Option<Home>,
}

/// What is known of sheets whose tiles each have a CLUT of their own.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tiles {
    /// The VRAM that the tiles which share texels would take.
    pub saved_bytes: usize,
    /// A colour for each texel of each sheet; empty if it came from the cache.
    #[serde(skip)]
    pub colors: Vec<Vec<Color>>,
}

/// How the textures belong together, which gives their constant its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Single,
    Sheet,
    Picture(u16, u16),
    Palettes,
}

/// One texture.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    pub width: u16,
    pub height: u16,
    pub cells: Span,
    #[serde(skip)]
    pub home: Option<Home>,
}

/// How the rows beneath each palette are filled.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum Variants {
    #[default]
    None,
    /// Rust source for the effects of each row.
    Effects(Vec<String>),
    Baked(Span),
}

impl Art {
    pub(crate) fn depth(&self) -> Depth {
        [Depth::Four, Depth::Eight, Depth::Sixteen][usize::from(self.bits / 8)]
    }

    /// Stores `palettes` in `data`, and remembers the rows beneath each for a map of VRAM.
    pub(crate) fn add_palettes(
        &mut self,
        data: &mut Data,
        palettes: &[Vec<Color>],
        beneath: &[Vec<Vec<Color>>],
    ) {
        self.palettes = palettes.len() as u16;
        self.colors = data.store(bytemuck::cast_slice(&palettes.concat()));
        self.families = palettes.iter().map(|palette| vec![palette.clone()]).collect();
        self.families.iter_mut().zip(beneath).for_each(|(all, rows)| all.extend_from_slice(rows));
    }

    /// Stores a texture of `width` by `height` texels in `data`.
    pub(crate) fn add_piece(
        &mut self,
        data: &mut Data,
        (width, height): (u16, u16),
        cells: &[u16],
    ) {
        self.pieces.push(Piece { width, height, cells: data.store(cells), home: None });
    }

    /// The rows that its palettes take, with those beneath them.
    pub fn clut_rows(&self) -> u16 {
        self.palettes * (1 + self.spare_rows)
    }

    /// The width and height of each texture, in texels.
    pub fn sizes(&self) -> impl Iterator<Item = (u16, u16)> + '_ {
        self.pieces.iter().map(|piece| (piece.width, piece.height))
    }

    /// The cells of VRAM that each texture takes.
    pub fn texture_rects(&self) -> impl Iterator<Item = Rect> + '_ {
        self.pieces
            .iter()
            .map(|piece| rect(piece.home, self.depth().cells(piece.width), piece.height))
    }

    /// The cells of VRAM that its palettes take; empty for 16-bit art.
    pub fn clut_rect(&self) -> Rect {
        let (width, height) = self.clut_grid().size();
        rect(self.clut_home, width, height)
    }

    /// The palette of a texel of the texture `piece`, which is the first unless the art has cells.
    pub(crate) fn palette_at(&self, piece: usize, (x, y): (usize, usize)) -> usize {
        let (Some((side, palettes)), Shape::Picture(width, _)) = (&self.cells, self.shape) else {
            return 0;
        };
        let (side, width, page) =
            (usize::from(*side), usize::from(width), usize::from(PAGE_TEXELS));
        let (left, top) =
            (piece % width.div_ceil(page) * page, piece / width.div_ceil(page) * page);
        palettes[(top + y) / side * width.div_ceil(side) + (left + x).min(width - 1) / side].into()
    }

    /// How its palettes are arranged.
    pub(crate) fn clut_grid(&self) -> ClutGrid {
        ClutGrid::new(self.depth(), self.palettes.into(), self.spare_rows)
    }

    /// The bytes that its textures take in VRAM.
    fn texture_bytes(&self) -> usize {
        self.texture_rects().map(|rect| rect.area() * 2).sum()
    }

    /// The bytes that its textures and palettes take in VRAM.
    pub fn vram_bytes(&self) -> usize {
        self.texture_bytes() + self.clut_rect().area() * 2
    }

    /// The VRAM that a copy of the textures for every further row would take, less those rows.
    pub fn saved_bytes(&self) -> usize {
        if let Some(tiles) = &self.tiles {
            return tiles.saved_bytes;
        }
        let further = usize::from(self.clut_rows().saturating_sub(1));
        further * self.texture_bytes().saturating_sub(usize::from(self.depth().entries()) * 2)
    }
}

fn rect(home: Option<Home>, width: u16, height: u16) -> Rect {
    let home = home.unwrap_or(Home::ANYWHERE);
    Rect::new(home.x, home.y, width, height)
}
