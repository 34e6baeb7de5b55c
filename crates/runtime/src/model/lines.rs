//! Draws the faces that have two corners: lines, and a TMD's sprites.

use clutch_core::art::{Depth, PAGE_TEXELS};
use clutch_core::clut::Clut;
use clutch_core::model::mesh::layout::{slot, Kind};
use clutch_core::model::Shape;
use clutch_core::packet::command::{COLOR_BITS, PAINT_BITS};
use clutch_core::packet::{TexturedRectangle, Then};
use clutch_core::point::Point;

use super::emit::{emit_line, PieceCommand};
use super::flagging::fully_flagged;
use super::render::{Flags, Sorter, Vertex};
use super::state::State;
use crate::hw::gte;
use crate::Sprite;

/// Draws sprites, or lines up to the first that must be clipped, and returns the records from there on.
#[inline(never)]
pub(super) fn draw_lines_or_sprites<'r>(
    sorter: &mut Sorter<State>,
    kind: Kind,
    mut records: &'r [u32],
) -> &'r [u32] {
    if kind.shape() == Shape::Sprite {
        draw_sprites(sorter, kind, records);
        return &[];
    }
    let (mask, size, colors) =
        (sorter.settings().color_mask(kind) & COLOR_BITS, kind.record_words(), kind.colors());
    while let Some((record, rest)) = records.split_at_checked(size) {
        let mut end = |corner: usize, color: u32| {
            let screen = fully_flagged(sorter, slot(record[0], corner));
            Vertex { screen, color: color & mask, ..Vertex::default() }
        };
        let (a, b) = (end(0, record[1]), end(1, record[colors]));
        if a.screen.z & b.screen.z & Flags::OUTSIDE == 0 {
            if !(a.is_usable() & b.is_usable()) {
                break;
            }
            let command = PieceCommand::new(record[1] | sorter.settings().command);
            emit_line(sorter, [&a, &b], command);
        }
        records = rest;
    }
    records
}

/// Draws a run of a mesh's sprites, a texel to a pixel, from the projected vertices.
#[inline(never)]
fn draw_sprites(sorter: &mut Sorter<State>, kind: Kind, records: &[u32]) {
    for record in records.chunks_exact(kind.record_words()) {
        let &[slots, color, .., texels, _] = record else { return };
        let at = fully_flagged(sorter, slot(slots, 0));
        if at.z & (Flags::UNUSABLE | Flags::TOO_NEAR | Flags::TOO_FAR) != 0 {
            continue;
        }
        let (settings, depth) = (sorter.settings(), at.depth());
        let paint = (color & settings.color_mask(kind) | settings.command) & PAINT_BITS;
        let command = gte::cue(paint, settings.color_fog(depth)) | TexturedRectangle::COMMAND;
        // A rectangle takes its page from the draw mode.
        let (mode, clut) =
            (sorter.state().draw_mode | settings.page >> 16, settings.clut_at(depth));
        let [left, top, right, bottom] =
            texels.wrapping_add(settings.texel_offset).to_le_bytes().map(u16::from);
        let (width, height) = ((right + 1).saturating_sub(left), (bottom + 1).saturating_sub(top));
        let page = Sprite::new(0, 0, PAGE_TEXELS, PAGE_TEXELS, Depth::Four);
        let corner = Point::wrapping(at.x(), at.y());
        page.crop(left, top, width, height).pieces(corner, Clut::NONE, |piece| {
            let piece = TexturedRectangle { command, texel: piece.texel | clut, ..piece };
            sorter.insert(depth, Then([mode], piece));
        });
    }
}
