//! Picks, from a set of TIMs, the texels and palettes that a TMD reads.

use std::collections::BTreeSet;

use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::model::tmd::Primitive;
use clutch_core::model::{TextureSource, Tmd};
use clutch_core::rect::Rect;
use clutch_core::tim::Tim;

/// The texels along each side of a texture page.
const PAGE: u16 = 256;

/// A texture of at most a page, and the place where the TMD expects it.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Its depth, and where the TMD expects it.
    pub source: TextureSource,
    /// Which of the files it came from.
    pub(crate) file: usize,
    /// In texels. A TIM that holds only palettes is given one cell.
    pub size: (u16, u16),
    /// As VRAM holds them, top row first.
    pub cells: Vec<u16>,
    /// Each is a whole CLUT. There are none at 16 bits.
    pub palettes: Vec<Vec<Color>>,
}

/// The textures in `files` that lie on a page, or hold a CLUT, that `tmd` names. A TIM that is
/// larger than a page gives one for each page.
pub(super) fn candidates(tmd: &Tmd, files: &[Vec<u8>], spare_rows: u16) -> Vec<Texture> {
    let (mut pages, mut cluts) = (BTreeSet::new(), BTreeSet::new());
    for primitive in tmd.objects().flat_map(|object| object.primitives()) {
        let Primitive::Polygon(polygon) = primitive else { continue };
        let Some(mapping) = polygon.mapping else { continue };
        pages.insert(((mapping.page & 15) * 64, (mapping.page & 16) * 16));
        cluts.insert(((mapping.clut & 63) * 16, mapping.clut >> 6));
    }

    let mut textures = Vec::new();
    for (file, bytes) in files.iter().enumerate() {
        for tim in std::iter::successors(Tim::parse(bytes).ok(), |tim| Tim::parse(tim.rest).ok()) {
            let Some(whole) = TextureSource::of(&tim) else { continue };
            let cells = whole.depth.cells(PAGE);
            let on_page = |&(x, y)| overlap(whole.pixels, Rect::new(x, y, cells, PAGE));
            let mut windows: Vec<_> = pages.iter().filter_map(on_page).collect();
            let holds = |&(x, y)| overlap(whole.clut, Rect::new(x, y, 16, 1)).is_some();
            if windows.is_empty() {
                windows.extend(cluts.iter().any(holds).then_some(Rect::new(0, 0, 0, 0)));
            } else if whole.pixels.width <= cells && whole.pixels.height <= PAGE {
                windows = vec![whole.pixels];
            }
            let source = |pixels| TextureSource { pixels, spare_rows, ..whole };
            textures.extend(windows.into_iter().map(|pixels| cut(&tim, source(pixels), file)));
        }
    }
    textures
}

impl Texture {
    /// The whole of a TIM that is at most a page, and is not 24-bit.
    pub(super) fn of_tim(bytes: &[u8], spare_rows: u16) -> Option<Self> {
        let tim = Tim::parse(bytes).ok()?;
        Some(cut(&tim, TextureSource { spare_rows, ..TextureSource::of(&tim)? }, 0))
    }

    /// Makes it `size` texels, each a copy of the one that `source` gives for its axis and place.
    pub(super) fn resample(
        &mut self,
        [width, height]: [u16; 2],
        source: impl Fn(usize, u16) -> u16,
    ) {
        let depth = self.source.depth;
        let (per_cell, bits, old_cells) =
            (depth.texels_per_cell(), depth.bits(), depth.cells(self.size.0));
        let texel = |x: u16, y: u16| {
            let (x, y) = (source(0, x.min(width - 1)), source(1, y));
            let cell =
                self.cells[usize::from(y) * usize::from(old_cells) + usize::from(x / per_cell)];
            cell >> (x % per_cell * bits) & u16::MAX >> (16 - bits)
        };
        let cell = |column: u16, y: u16| {
            (0..per_cell).map(|at| texel(column * per_cell + at, y) << (at * bits)).sum()
        };
        let columns = depth.cells(width);
        self.cells = (0..height)
            .flat_map(|y| (0..columns).map(move |column| (column, y)))
            .map(|(column, y)| cell(column, y))
            .collect();
        self.size = (columns * per_cell, height);
    }
}

fn cut(tim: &Tim, source: TextureSource, file: usize) -> Texture {
    let (all, Rect { x, y, width, height }) = (tim.pixels.rect, source.pixels);
    let words: Vec<_> = tim.pixels.cells().collect();
    let row = |row: u16| {
        let start = usize::from(y - all.y + row) * usize::from(all.width) + usize::from(x - all.x);
        &words[start..][..width.into()]
    };
    let mut cells: Vec<_> = (0..height).flat_map(row).copied().collect();
    cells.resize(cells.len().max(1), 0);

    let mut palettes = Vec::new();
    if source.depth != Depth::Sixteen {
        let colors: Vec<_> = tim.clut.cells().map(Color).collect();
        let entries = source.depth.entries().into();
        let rows = colors.chunks(usize::from(source.clut.width).max(1));
        palettes.extend(rows.flat_map(|row| row.chunks(entries)).map(<[_]>::to_vec));
        palettes.resize(palettes.len().max(1), Vec::new());
        palettes.iter_mut().for_each(|palette| palette.resize(entries, Color::TRANSPARENT));
    }
    let size = (width.max(1) * source.depth.texels_per_cell(), height.max(1));
    Texture { source, file, size, cells, palettes }
}

fn overlap(a: Rect, b: Rect) -> Option<Rect> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let right = a.x.saturating_add(a.width).min(b.x + b.width);
    let bottom = a.y.saturating_add(a.height).min(b.y + b.height);
    (x < right && y < bottom).then(|| Rect::new(x, y, right - x, bottom - y))
}
