//! Draws a transformed sprite that is too large, or too far off, to go to the GPU whole.
//!
//! A packet holds only whole texels, so cutting a quad at any pixel would shift its texture. This
//! leaves out whole texels instead, and gives each very large texel a quad of its own.

use clutch_core::clip::Corner;
use clutch_core::math::Angle;
use clutch_core::position::Position;

use super::axis::{Axis, Stop};
use super::encoder::Encoder;
use super::quads::{for_each_piece, Quads};

/// No sprite reaches this far from its position, and nothing nearer overflows.
const REACH: u32 = 1 << 29;

/// Draws `quads` turned about the position `centre`.
#[inline(never)]
pub fn draw(encoder: &mut Encoder, quads: &Quads, centre: (i32, i32), angle: Angle) {
    let centre = encoder.viewport.locate(centre);
    if centre.0.unsigned_abs() | centre.1.unsigned_abs() >= REACH {
        return;
    }
    match quads.turned_square(angle) {
        Some(quads) => upright(encoder, &quads, centre),
        None => turned(encoder, quads, centre, angle),
    }
}

fn upright(encoder: &mut Encoder, quads: &Quads, centre: (i32, i32)) {
    let (left, top) = (centre.0 - quads.half_size().0, centre.1 - quads.half_size().1);
    let (min, max) = (encoder.viewport.min.pixels(), encoder.viewport.max.pixels());
    for rows in quads.down.parts(min.1 - top..max.1 + 1 - top) {
        for columns in quads.across.parts(min.0 - left..max.0 + 1 - left) {
            draw_pieces(encoder, quads, columns, &rows, &|x, y| (left + x, top + y));
        }
    }
}

fn turned(encoder: &mut Encoder, quads: &Quads, centre: (i32, i32), angle: Angle) {
    let (sin, cos) = (i64::from(angle.sin().raw()), i64::from(angle.cos().raw()));
    let place = |x: i32, y: i32| {
        // These count half pixels from the centre.
        let (x, y) = (i64::from(2 * x - quads.across.pixels), i64::from(2 * y - quads.down.pixels));
        let pixels = |product: i64| ((product + 4096) >> 13) as i32;
        (centre.0 + pixels(x * cos - y * sin), centre.1 + pixels(x * sin + y * cos))
    };

    // Turning the viewport's middle back finds the part of each axis that may show. The reach
    // allows for the rounding of the sine and the cosine.
    let (min, max) = (encoder.viewport.min.pixels(), encoder.viewport.max.pixels());
    let (x, y) = ((min.0 + max.0) / 2 - centre.0, (min.1 + max.1) / 2 - centre.1);
    let reach = (max.0 - min.0 + max.1 - min.1) / 2 + (x.abs() + y.abs()) / 1024 + 4;
    let (x, y) = (i64::from(x), i64::from(y));
    let parts = |axis: Axis, along: i64| {
        let middle = (along >> 12) as i32 + axis.pixels / 2;
        axis.turned_parts(middle - reach..middle + reach)
    };
    for rows in parts(quads.down, y * cos - x * sin) {
        for columns in parts(quads.across, x * cos + y * sin) {
            draw_pieces(encoder, quads, columns, &rows, &place);
        }
    }
}

#[inline(never)]
fn draw_pieces(
    encoder: &mut Encoder,
    quads: &Quads,
    columns: [Stop; 4],
    rows: &[Stop; 4],
    place: &dyn Fn(i32, i32) -> (i32, i32),
) {
    for_each_piece(&columns, rows, place, |corners: [Corner; 4]| {
        encoder.cut_polygon(&quads.fill, &corners)
    });
}
