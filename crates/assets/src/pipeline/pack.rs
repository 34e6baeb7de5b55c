//! Gives every texture and CLUT family a place, with the allocator that the console uses.

use std::cmp::Reverse;

use clutch_core::art::{Home, Picture};
use clutch_core::rect::Rect;
use clutch_core::vram::Vram;

use super::art::Shape;
use super::unit::{Kind, Unit};
use crate::layout::{vram_beside, FOR_THE_GAME};
use crate::{Error, Result};

/// Rust source that keeps the console's allocator out of the game's own cells, if it has any.
pub fn reservation(reserved: &[(&str, Rect)]) -> Option<String> {
    let own = reserved.iter().filter(|(name, _)| *name == FOR_THE_GAME);
    let rects: Vec<_> = own.map(|(_, r)| format!("{:?}", [r.x, r.y, r.width, r.height])).collect();
    (!rects.is_empty()).then(|| format!("clutch::reserve_vram!({});\n", rects.join(", ")))
}

/// One texture of a unit, or its palettes.
#[derive(Clone, Copy)]
struct Item {
    unit: usize,
    piece: Option<usize>,
    size: Rect,
}

type Rank = (bool, u16, u16);

/// The orders to try, highest rank first. Tall before short leaves the fewest gaps.
const ORDERS: [fn(&Item) -> Rank; 3] = [
    |item| (item.piece.is_some(), item.size.height, item.size.width),
    |item| (item.piece.is_none(), item.size.height, item.size.width),
    |item| (true, item.size.width, item.size.height),
];

/// Returns how many bytes of VRAM are left.
pub fn place(units: &mut [Unit], reserved: &[(&str, Rect)]) -> Result<usize> {
    let empty = vram_beside(reserved);
    let mut items = Vec::new();
    for (number, unit) in units.iter().enumerate() {
        let Some(art) = unit.art() else { continue };
        if matches!(art.shape, Shape::Picture(..)) && art.pieces.len() > Picture::MAX_PIECES {
            let (name, count, most) = (&unit.name, art.pieces.len(), Picture::MAX_PIECES);
            let cause = format!("{name} takes {count} texture pages, and VRAM has {most}");
            return Err(Error::new(format!("{cause}: it needs {} bytes", unit.vram_bytes())));
        }
        let textures = art.texture_rects().enumerate().map(|(piece, size)| (Some(piece), size));
        let palettes = (art.palettes > 0).then_some((None, art.clut_rect()));
        items.extend(textures.chain(palettes).map(|(piece, size)| Item {
            unit: number,
            piece,
            size,
        }));
    }
    let mut unplaced = None;
    for order in ORDERS {
        items.sort_by_key(|item| Reverse(order(item)));
        let mut vram = empty.clone();
        match items.iter().find(|item| !allocate(item, &mut units[item.unit], &mut vram)) {
            None => return Ok(free_bytes(&vram)),
            Some(item) => unplaced = unplaced.or(Some(*item)),
        }
    }
    unplaced.map_or(Ok(0), |item| Err(overflow(units, item, &empty)))
}

fn free_bytes(vram: &Vram) -> usize {
    Rect::VRAM.area() * 2 - vram.used_bytes()
}

fn allocate(item: &Item, unit: &mut Unit, vram: &mut Vram) -> bool {
    let (Kind::Art(art) | Kind::Font { art, .. }) = &mut unit.kind else { return true };
    let (depth, grid) = (art.depth(), art.clut_grid());
    let (found, home) = match item.piece.map(|piece| &mut art.pieces[piece]) {
        Some(piece) => (vram.allocate_texture(piece.width, piece.height, depth), &mut piece.home),
        None => (vram.allocate_cluts(grid), &mut art.clut_home),
    };
    *home = found.ok().map(|Rect { x, y, .. }| Home { x, y });
    home.is_some()
}

fn overflow(units: &[Unit], item: Item, empty: &Vram) -> Error {
    let needed: usize = units.iter().map(Unit::vram_bytes).sum();
    let free = free_bytes(empty);
    let mut largest: Vec<_> = units.iter().collect();
    largest.sort_by_key(|unit| Reverse(unit.vram_bytes()));
    let sizes = largest.iter().take(5).map(|unit| format!("{} {}", unit.name, unit.vram_bytes()));
    let (name, Rect { width, height, .. }) = (&units[item.unit].name, item.size);
    let cause = format!(
        "the art does not fit in VRAM: it needs {needed} bytes and {free} are free, with no room \
         for {width}x{height} cells of {name} (largest, in bytes: {})",
        sizes.collect::<Vec<_>>().join(", ")
    );
    Error::new(cause).help("lower a depth, shrink some art, or give each level its own manifest")
}
