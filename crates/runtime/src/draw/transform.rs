//! Sprites that are flipped, scaled or turned.
//!
//! They are drawn as quads, since the GPU cannot scale a rectangle and the earliest cannot flip one.

use clutch_core::clip::Corner;
use clutch_core::clut::Clut;
use clutch_core::math::{Angle, Fixed};
use clutch_core::point::Point;

use super::axis::{Axis, Stop};
use super::pen::Pen;
use super::polygon::Fill;
use super::{Draw, Frame, Sprite};

/// A [`Sprite`] that is flipped, then scaled, then turned about its centre.
///
/// It is drawn where its top left corner would be without the turn, unless it is
/// [`centered`](Self::centered). Flips, quarter turns and scales of 2, 3 or 4 keep every texel
/// exact; for that, a whole scale takes up to nine quads where any other takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transformed {
    sprite: Sprite,
    /// Negative to flip.
    scale: [Fixed; 2],
    angle: Angle,
    centered: bool,
}

impl From<&Sprite> for Transformed {
    #[inline]
    fn from(&sprite: &Sprite) -> Self {
        Self { sprite, scale: [Fixed::ONE; 2], angle: Angle::ZERO, centered: false }
    }
}

impl From<&Transformed> for Transformed {
    #[inline]
    fn from(transformed: &Self) -> Self {
        *transformed
    }
}

macro_rules! transforms {
    ($type:ty) => {
        impl $type {
            /// Mirrors it left to right if `x`, and top to bottom if `y`.
            #[inline]
            #[must_use]
            pub fn flip(&self, x: bool, y: bool) -> Transformed {
                let from = Transformed::from(self);
                let flipped = |scale: Fixed, flip| if flip { Fixed::ZERO - scale } else { scale };
                Transformed {
                    scale: [flipped(from.scale[0], x), flipped(from.scale[1], y)],
                    ..from
                }
            }

            /// Multiplies its size, by up to 32 in all.
            #[inline]
            #[must_use]
            pub fn scale(&self, factor: Fixed) -> Transformed {
                self.stretch(factor, factor)
            }

            /// Multiplies its width and height separately. A negative factor flips.
            #[inline]
            #[must_use]
            pub fn stretch(&self, x: Fixed, y: Fixed) -> Transformed {
                let from = Transformed::from(self);
                Transformed { scale: [from.scale[0] * x, from.scale[1] * y], ..from }
            }

            /// Turns it clockwise about its centre.
            #[inline]
            #[must_use]
            pub fn rotate(&self, angle: Angle) -> Transformed {
                let from = Transformed::from(self);
                Transformed { angle: from.angle + angle, ..from }
            }

            /// Draws it with its centre, not its corner, at the position given.
            #[inline]
            #[must_use]
            pub fn centered(&self) -> Transformed {
                Transformed { centered: true, ..Transformed::from(self) }
            }
        }
    };
}

transforms!(Sprite);
transforms!(Transformed);

impl Draw for Transformed {
    #[inline]
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut) {
        frame.pen.detached(|pen| self.draw_with(pen, at, clut));
    }
}

impl Transformed {
    fn draw_with(&self, pen: &mut Pen, at: Point, clut: Clut) {
        let sprite = &self.sprite;
        let (u, v) = sprite.uv();
        let across = Axis::new(u, sprite.width(), self.scale[0], 0);
        let down = Axis::new(v, sprite.height(), self.scale[1], 8);
        // Nothing this far away reaches the screen, and nothing nearer overflows a point.
        let reach = Point::new(0x3000, 0x3000);
        if across.pixels == 0 || down.pixels == 0 || !(at + reach).is_within(reach + reach) {
            return;
        }
        let half = |a: Axis, b: Axis| Point::new((a.pixels / 2) as i16, (b.pixels / 2) as i16);
        let centre = if self.centered { at } else { at + half(across, down) };
        let fill = Fill::Textured {
            bits: sprite.command & 0x03FF_FFFF,
            clut: clut.packet_bits(),
            page: u32::from(sprite.texture_page()) << 16,
        };
        pen.set_page(sprite.page);
        let quarter = Angle::QUARTER.raw();
        let (x, y) = match self.angle.raw() {
            raw if raw % quarter != 0 => {
                return turned(pen, fill, centre, across, down, self.angle)
            }
            0 => (across, down),
            raw if raw == quarter => (down.reversed(), across),
            raw if raw == 2 * quarter => (across.reversed(), down.reversed()),
            _ => (down, across.reversed()),
        };
        upright(pen, fill, centre - half(x, y), x, y);
    }
}

#[inline(always)]
fn upright(pen: &mut Pen, fill: Fill, at: Point, x: Axis, y: Axis) {
    match (x.far_texel(), y.far_texel()) {
        (Some(right), Some(bottom)) => {
            let columns = [x.stop(0, x.first), x.stop(x.pixels, right)];
            piece(pen, fill, at, columns, [y.stop(0, y.first), y.stop(y.pixels, bottom)]);
        }
        _ => in_pieces(pen, fill, at, x.stops(), y.stops()),
    }
}

#[inline(never)]
fn in_pieces(pen: &mut Pen, fill: Fill, at: Point, columns: [Stop; 4], rows: [Stop; 4]) {
    for row in (0..3).filter(|&row| rows[row].0 != rows[row + 1].0) {
        for column in (0..3).filter(|&column| columns[column].0 != columns[column + 1].0) {
            piece(
                pen,
                fill,
                at,
                [columns[column], columns[column + 1]],
                [rows[row], rows[row + 1]],
            );
        }
    }
}

#[inline(always)]
fn piece(pen: &mut Pen, fill: Fill, at: Point, [left, right]: [Stop; 2], [top, bottom]: [Stop; 2]) {
    let corner = |(x, u): Stop, (y, v): Stop| Corner { at: at + Point::new(x, y), value: u | v };
    pen.quad(
        fill,
        [corner(left, top), corner(right, top), corner(left, bottom), corner(right, bottom)],
    );
}

#[inline(always)]
fn turned(pen: &mut Pen, fill: Fill, centre: Point, across: Axis, down: Axis, angle: Angle) {
    let (sin, cos) = (angle.sin().raw(), angle.cos().raw());
    let half = |x: i32, y: i32| Point::new(((x + 4096) >> 13) as i16, ((y + 4096) >> 13) as i16);
    let (right, low) =
        ((across.pixels * cos, across.pixels * sin), (-down.pixels * sin, down.pixels * cos));
    let falling = half(right.0 + low.0, right.1 + low.1);
    let rising = half(right.0 - low.0, right.1 - low.1);
    let corner = |at: Point, u: i32, v: i32| Corner { at, value: (u | v << 8) as u32 };
    pen.quad(
        fill,
        [
            corner(centre - falling, across.first, down.first),
            corner(centre + rising, across.last, down.first),
            corner(centre - rising, across.first, down.last),
            corner(centre + falling, across.last, down.last),
        ],
    );
}
