//! A picture with many CLUTs, or art and its normal map.

use std::path::Path;

use clutch_assets::{CellArt, CellOptions, Converted, Error, Green, Image, Result};
use clutch_core::art::{Depth, Picture, PAGE_TEXELS};
use clutch_core::rect::Rect;
use clutch_core::tim::Mode;

use super::{counted, Prepared};

/// Room for the most cells that a screen can show.
const PACKET_BYTES: usize = 256 * 1024;
/// So many 4-bit texture pages fit beside the frame buffers, with room left for the CLUTs.
const MOST_PAGES: usize = 16;

impl Prepared {
    /// Converts the picture at `path` to many CLUTs.
    pub fn with_cells(path: &Path, options: CellOptions) -> Result<Self> {
        let cells =
            CellArt::new(first_frame(path)?, options).map_err(|error| error.in_file(path))?;
        let (mut prepared, picture) = Self::of_picture(path, &cells.art)?;
        let summary = format!(
            "{}, {} bytes",
            counted(cells.art.image.palettes.len(), "CLUT"),
            cells.vram_bytes()
        );
        let map = format!(
            "clutch::art::CellMap {{ side: {}, palettes: &{:?} }}",
            cells.side, cells.choices
        );
        let picture = format!("clutch::art::CellPicture {{ picture: {picture}, cells: {map} }}");
        prepared.value =
            format!("clutch_viewer::picture::Cells {{ summary: {summary:?}, picture: {picture} }}");
        Ok(prepared)
    }

    /// Converts the art at `path` for lighting, with the normal map at `map`.
    pub fn with_normals(path: &Path, map: &Path, green: Option<Green>) -> Result<Self> {
        let lit = Converted::lit(first_frame(path)?, &first_frame(map)?, None, green);
        let (art, normals) = lit.map_err(|error| error.in_file(map))?;
        let (mut prepared, picture) = Self::of_picture(path, &art)?;
        let summary = format!("{}x{}, lit by palette", art.image.width(), art.image.height());
        let directions: Vec<_> = (0..=255).map(|entry| normals.get(entry)).collect();
        let normals = format!("&clutch::palette::Normals::new(&{directions:?})");
        prepared.sources.push(map.into());
        prepared.value =
            format!("clutch_viewer::picture::Lit {{ summary: {summary:?}, picture: {picture}, normals: {normals} }}");
        Ok(prepared)
    }

    /// Stores `art`, and returns an expression for its `Picture` too.
    fn of_picture(path: &Path, art: &Converted) -> Result<(Self, String)> {
        let (width, height) = (art.image.width() as u16, art.image.height() as u16);
        let depth = if art.mode == Mode::Four { Depth::Four } else { Depth::Eight };
        if Picture::corners(width, height).count() << depth as usize > MOST_PAGES {
            let error =
                Error::new(format!("{width}x{height} is more than the viewer has VRAM for"));
            return Err(error.in_file(path).help("scale it down"));
        }
        let mut prepared = Self { packet_bytes: PACKET_BYTES, ..Self::default() };
        prepared.record(path, art);
        let (cut, colors) = (art.cutter(), art.palettes().concat());
        let piece = |(x, y): (u16, u16)| {
            let size = (PAGE_TEXELS.min(width - x), PAGE_TEXELS.min(height - y));
            prepared.data.bare_art(size, depth, &cut(0, Rect::new(x, y, size.0, size.1)), &colors)
        };
        let pieces = Picture::corners(width, height).map(piece).collect::<Vec<_>>().join(",\n");
        Ok((
            prepared,
            format!(
                "clutch::art::Picture {{ width: {width}, height: {height}, pieces: &[{pieces}] }}"
            ),
        ))
    }
}

fn first_frame(path: &Path) -> Result<Image> {
    Image::open(path).and_then(super::art::first_frame).map_err(|error| error.in_file(path))
}
