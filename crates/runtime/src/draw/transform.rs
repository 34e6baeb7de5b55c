//! Sprites that are flipped, scaled or turned.

use clutch_core::clut::Clut;
use clutch_core::math::{Angle, Fixed};
use clutch_core::packet::command::PAINT_BITS;
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::axis::Axis;
use super::encoder::Encoder;
use super::frame::{Draw, Frame};
use super::oversize;
use super::polygon::Fill;
use super::quads::Quads;
use super::sprite::Sprite;

/// A [`Sprite`] that is flipped, then scaled, then turned about its centre.
///
/// It is drawn where its top left corner would be without the turn, unless it is
/// [`centered`](Self::centered). Flips, quarter turns and scales of 2 to 5 keep every texel
/// exact; for that, a whole scale takes up to nine quads where any other takes one. At any
/// other angle, a sprite that reaches more than 135 pixels off screen may slip by a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transformed {
    sprite: Sprite,
    flips: (bool, bool),
    /// Never negative.
    scale: (Fixed, Fixed),
    /// `None` leaves the code for turns out of a call that has none.
    angle: Option<Angle>,
    centered: bool,
}

impl From<&Sprite> for Transformed {
    #[inline(always)]
    fn from(&sprite: &Sprite) -> Self {
        let scale = (Fixed::ONE, Fixed::ONE);
        Self { sprite, flips: (false, false), scale, angle: None, centered: false }
    }
}

impl From<&Transformed> for Transformed {
    #[inline(always)]
    fn from(transformed: &Self) -> Self {
        *transformed
    }
}

macro_rules! transforms {
    ($type:ty) => {
        impl $type {
            /// Mirrors it left to right if `x`, and top to bottom if `y`.
            #[inline(always)]
            #[must_use]
            pub fn flip(&self, x: bool, y: bool) -> Transformed {
                let from = Transformed::from(self);
                Transformed { flips: (from.flips.0 ^ x, from.flips.1 ^ y), ..from }
            }

            /// Multiplies its size.
            #[inline(always)]
            #[must_use]
            pub fn scale(&self, factor: Fixed) -> Transformed {
                self.stretch(factor, factor)
            }

            /// Multiplies its width and height separately. A negative factor flips.
            #[inline(always)]
            #[must_use]
            pub fn stretch(&self, x: Fixed, y: Fixed) -> Transformed {
                let from = self.flip(x < Fixed::ZERO, y < Fixed::ZERO);
                Transformed { scale: (from.scale.0 * x.abs(), from.scale.1 * y.abs()), ..from }
            }

            /// Turns it clockwise about its centre.
            #[inline(always)]
            #[must_use]
            pub fn rotate(&self, angle: Angle) -> Transformed {
                let from = Transformed::from(self);
                Transformed { angle: Some(from.angle.unwrap_or(Angle::ZERO) + angle), ..from }
            }

            /// Draws it with its centre, not its corner, at the position given.
            #[inline(always)]
            #[must_use]
            pub fn centered(&self) -> Transformed {
                Transformed { centered: true, ..Transformed::from(self) }
            }
        }
    };
}

transforms!(Sprite);
transforms!(Transformed);

impl Transformed {
    #[inline(always)]
    fn quads(&self, clut: Clut) -> Quads {
        let Self { sprite, flips, scale, .. } = *self;
        let (u, v) = sprite.uv();
        Quads {
            fill: Fill::Textured {
                paint: sprite.command & PAINT_BITS,
                clut: clut.packet_bits(),
                page: u32::from(sprite.texture_page()) << 16,
            },
            across: Axis::new(u, sprite.width(), scale.0, 0).reversed(flips.0),
            down: Axis::new(v, sprite.height(), scale.1, 8).reversed(flips.1),
        }
    }

    /// Draws it by whole quarters, or at any size and distance.
    #[cold]
    #[inline(never)]
    fn draw_by_call(&self, encoder: &mut Encoder, at: (i32, i32), clut: Clut) {
        let (quads, angle) = (self.quads(clut), self.angle.unwrap_or(Angle::ZERO));
        let (right, down) = if self.centered { (0, 0) } else { quads.half_size() };
        let centre = (at.0.saturating_add(right), at.1.saturating_add(down));
        if quads.is_coarse() || !quads.draw_square(encoder, centre.near(), angle) {
            oversize::draw(encoder, &{ quads }, centre, angle);
        }
    }
}

impl Draw for Transformed {
    // Once this is inlined, the compiler drops the code for each transform that a call lacks.
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        let Self { sprite, flips, scale, angle, centered } = *self;
        let quads = self.quads(clut);
        let half = Point::wrapping(quads.half_size().0, quads.half_size().1);
        let to_corner = if centered { -half } else { Point::ZERO };
        let is_resized = scale.0 != Fixed::ONE || scale.1 != Fixed::ONE;
        if !(is_resized || flips.0 || flips.1 || angle.is_some()) {
            return sprite.draw(frame, at.moved(to_corner), clut);
        }
        if quads.across.pixels == 0 || quads.down.pixels == 0 {
            return;
        }
        let (encoder, corner) = (&mut frame.encoder, at.near() + to_corner);
        encoder.set_mode(sprite.mode);
        let is_drawn = match angle {
            _ if quads.is_coarse() => false,
            None => quads.draw_upright(encoder, corner),
            Some(angle) => quads.draw_turned(encoder, corner + half, angle),
        };
        if !is_drawn {
            let copy = Self { sprite, flips, scale, angle, centered };
            encoder.with_copy(|encoder| copy.draw_by_call(encoder, at.pixels(), clut));
        }
    }
}
