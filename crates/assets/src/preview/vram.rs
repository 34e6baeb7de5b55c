//! A map of VRAM.

use clutch_core::color::Color;
use clutch_core::rect::Rect;

use super::canvas::{drawn, Canvas, Pair, LETTER};
use crate::color::Rgba;
use crate::{Art, Pack, Result, Unit};

/// Marks a map, so that it is not taken for art.
const TITLE: &str = "Clutch VRAM map";
/// Pixels to a cell, each way.
const SCALE: usize = 2;
const PAGE: Pair = (64 * SCALE, 256 * SCALE);
const PAGE_LINE: Rgba = [52, 52, 64, 255];
const RESERVED: Rgba = [58, 66, 92, 255];
const SPARE: Rgba = [70, 70, 84, 255];
const OUTLINE: Rgba = [255, 196, 64, 255];

/// A PNG of VRAM at two pixels a cell, with each texture in its first palette. Textures bear their
/// unit's number, counted from 1, and its name if there is room; its palettes bear the number.
///
/// Only a pack made without a cache has the pixels to show.
pub fn vram_map(pack: &Pack) -> Result<Vec<u8>> {
    let (_, whole) = scaled(Rect::VRAM);
    let mut canvas = Canvas::new(whole)?;
    let page_line = |(x, y): Pair| (x % PAGE.0 == 0 || y % PAGE.1 == 0).then_some(PAGE_LINE);
    canvas.paint((0, 0), whole, page_line);
    for &(name, rect) in &pack.reserved {
        let (at, size) = scaled(rect);
        canvas.paint(at, size, |_| Some(RESERVED));
        canvas.label((at.0 + 4, at.1 + 4), size.0, name);
    }
    for (unit, number) in pack.units.iter().zip(1..) {
        if let Some(art) = unit.art() {
            draw_textures(&mut canvas, unit, art, number);
            draw_palettes(&mut canvas, art, number);
        }
    }
    canvas.into_png(TITLE)
}

/// Whether a file that starts with these bytes was made by [`vram_map`].
pub(crate) fn is_vram_map(start: &[u8]) -> bool {
    start.windows(TITLE.len()).any(|bytes| bytes == TITLE.as_bytes())
}

fn scaled(Rect { x, y, width, height }: Rect) -> (Pair, Pair) {
    let [x, y, width, height] = [x, y, width, height].map(|cells| usize::from(cells) * SCALE);
    ((x, y), (width, height))
}

fn draw_textures(canvas: &mut Canvas, unit: &Unit, art: &Art, number: usize) {
    let bits = usize::from(art.bits);
    for (place, (piece, rect)) in art.pieces.iter().zip(art.texture_rects()).enumerate() {
        let (at, size) = scaled(rect);
        canvas.paint(at, size, |(x, y)| {
            if x == 0 || y == 0 {
                return Some(OUTLINE);
            }
            if let Some(tiles) = &art.tiles {
                let texel = y / SCALE * usize::from(piece.width) + x * 16 / SCALE / bits;
                return drawn(*tiles.colors.get(place)?.get(texel)?);
            }
            let cell = piece.cells.start + y / SCALE * usize::from(rect.width) + x / SCALE;
            let cell = *unit.data.0.get(cell)?;
            let index = usize::from(cell) >> (x % SCALE * 16 / SCALE) & ((1 << bits) - 1);
            let palette = art.palette_at(place, (x * 16 / bits / SCALE, y / SCALE));
            drawn(Color(if bits == 16 {
                cell
            } else {
                unit.data.0[art.colors.start + 16 * palette + index]
            }))
        });
        let label = [format!("{number} {}", unit.name), number.to_string()];
        let fits = |text: &&String| text.len() * LETTER.0 < size.0 && LETTER.1 < size.1;
        label
            .iter()
            .filter(fits)
            .take(1)
            .for_each(|it| canvas.label((at.0 + 1, at.1 + 1), size.0, it));
    }
}

fn draw_palettes(canvas: &mut Canvas, art: &Art, number: usize) {
    let (at, size) = scaled(art.clut_rect());
    let (entries, rows) = (usize::from(art.depth().entries()), usize::from(1 + art.spare_rows));
    canvas.paint(at, size, |(x, y)| {
        let number =
            y / SCALE / rows * usize::from(art.clut_grid().columns()) + x / SCALE / entries;
        match art.families.get(number).and_then(|family| family.get(y / SCALE % rows)) {
            Some(row) => drawn(row[x / SCALE % entries]),
            None => ((x + y) % 2 == 0).then_some(SPARE),
        }
    });
    if size.1 > LETTER.1 + SCALE {
        canvas.label((at.0, at.1 + size.1 - LETTER.1), size.0, &number.to_string());
    }
}
