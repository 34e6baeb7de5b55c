//! Sprites that are flipped, scaled or turned.

use clutch_core::clut::Clut;
use clutch_core::math::{Angle, Fixed};
use clutch_core::point::Point;

use super::axis::Axis;
use super::polygon::Fill;
use super::quads::Quads;
use super::{Draw, Frame, Sprite};

/// A [`Sprite`] that is flipped, then scaled, then turned about its centre.
///
/// It is drawn where its top left corner would be without the turn, unless it is
/// [`centered`](Self::centered). Flips, quarter turns and scales of 2 to 5 keep every texel
/// exact; for that, a whole scale takes up to nine quads where any other takes one. A quad
/// that reaches more than 135 pixels off screen may be cut down, and then slip by a texel.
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

            /// Multiplies its size, by up to 32 in all.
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

impl Draw for Transformed {
    // Inlined, whatever a call does not use folds away.
    #[inline(always)]
    fn draw(&self, frame: &mut Frame, at: Point, clut: Clut) {
        let Self { sprite, flips, scale, angle, centered } = *self;
        let (u, v) = sprite.uv();
        let across = Axis::new(u, sprite.width(), scale.0, 0).reversed(flips.0);
        let down = Axis::new(v, sprite.height(), scale.1, 8).reversed(flips.1);
        let half = Point::new((across.pixels >> 1) as i16, (down.pixels >> 1) as i16);
        let corner = if centered { at - half } else { at };
        let is_resized = scale.0 != Fixed::ONE || scale.1 != Fixed::ONE;
        if !(is_resized || flips.0 || flips.1 || angle.is_some()) {
            return sprite.draw(frame, corner, clut);
        }
        // Nothing this far away reaches the screen, and nothing nearer overflows a point.
        const REACH: Point = Point::new(0x2000, 0x2000);
        if (at + REACH).raw() & 0xC000_C000 != 0 || across.pixels == 0 || down.pixels == 0 {
            return;
        }
        let fill = Fill::Textured {
            bits: sprite.command & 0x03FF_FFFF,
            clut: clut.packet_bits(),
            page: u32::from(sprite.texture_page()) << 16,
        };
        frame.pen.set_page(sprite.page);
        let quads = Quads { fill, across, down };
        match angle {
            None => quads.upright(&mut frame.pen, corner),
            Some(angle) => quads.turned(&mut frame.pen, corner + half, angle),
        }
    }
}
