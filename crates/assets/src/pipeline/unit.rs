//! One entry of a manifest, converted.

use std::path::PathBuf;

use clutch_core::art::{Depth, Home};
use clutch_core::color::Color;
use clutch_core::rect::Rect;
use serde::{Deserialize, Serialize};

/// The type of a unit's constant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    #[default]
    Art,
    Sheet,
    Picture(u16, u16),
    Palettes,
    /// Meshes and actions. Each texture is a unit of its own.
    Model {
        textures: usize,
    },
}

/// A run of cells in a unit's blob.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Span {
    pub start: usize,
    pub count: usize,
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

/// A further constant, such as a clip or the number of a row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Extra {
    /// What follows the unit's name, before it is made an identifier.
    pub suffix: String,
    pub doc: String,
    pub type_name: String,
    pub value: String,
}

/// One entry of a manifest, converted: textures that share some palettes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unit {
    /// The name of its constant.
    pub name: String,
    /// The bits in a texel: 4, 8 or 16.
    pub bits: u16,
    /// How many palettes it has.
    pub palettes: u16,
    /// The rows reserved beneath each.
    pub spare_rows: u16,
    /// What was lost in converting it; empty if it came from the cache.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// Its cells and colours as the executable holds them; empty if it came from the cache.
    #[serde(skip)]
    pub(crate) blob: Vec<u16>,
    /// Each palette and the variants beneath it; empty if it came from the cache.
    #[serde(skip)]
    pub(crate) families: Vec<Vec<Vec<Color>>>,
    pub(crate) blob_cells: usize,
    /// The name of its files in the cache.
    pub(crate) key: String,
    pub(crate) shape: Shape,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) colors: Span,
    pub(crate) variants: Variants,
    /// For a model, the value of its constant.
    pub(crate) source: String,
    pub(crate) extras: Vec<Extra>,
    pub(crate) sources: Vec<PathBuf>,
    #[serde(skip)]
    pub(crate) clut_home: Option<Home>,
}

impl Unit {
    pub(crate) fn depth(&self) -> Depth {
        [Depth::Four, Depth::Eight, Depth::Sixteen][usize::from(self.bits / 8)]
    }

    /// Appends to the blob, on a word so that DMA can read it.
    pub(crate) fn store(&mut self, cells: &[u16]) -> Span {
        let span = Span { start: self.blob.len(), count: cells.len() };
        self.blob.extend(cells);
        self.blob_cells = self.blob.len().next_multiple_of(2);
        self.blob.resize(self.blob_cells, 0);
        span
    }

    /// Stores `palettes`, and remembers the rows beneath each for a map of VRAM.
    pub(crate) fn store_palettes(&mut self, palettes: &[Vec<Color>], beneath: &[Vec<Vec<Color>>]) {
        self.palettes = palettes.len() as u16;
        self.colors = self.store(bytemuck::cast_slice(&palettes.concat()));
        self.families = palettes.iter().map(|palette| vec![palette.clone()]).collect();
        self.families.iter_mut().zip(beneath).for_each(|(all, rows)| all.extend_from_slice(rows));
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
        rect(self.clut_home, self.depth().entries(), self.clut_rows())
    }

    /// The bytes that its textures take in VRAM.
    fn texture_bytes(&self) -> usize {
        self.texture_rects().map(|rect| rect.area() * 2).sum()
    }

    /// The bytes that its textures and palettes take in VRAM.
    pub fn vram_bytes(&self) -> usize {
        self.texture_bytes() + self.clut_rect().area() * 2
    }

    /// The bytes of cells and colours that it adds to the executable.
    pub fn executable_bytes(&self) -> usize {
        self.blob_cells * 2
    }

    /// The VRAM that a copy of the textures for every further row would take, less those rows.
    pub fn saved_bytes(&self) -> usize {
        let further = usize::from(self.clut_rows().saturating_sub(1));
        further * self.texture_bytes().saturating_sub(usize::from(self.depth().entries()) * 2)
    }
}

fn rect(home: Option<Home>, width: u16, height: u16) -> Rect {
    let home = home.unwrap_or(Home::ANYWHERE);
    Rect::new(home.x, home.y, width, height)
}
