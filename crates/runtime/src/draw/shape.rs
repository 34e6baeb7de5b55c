//! Rectangles, lines and polygons in plain and shaded colour.

use clutch_core::blend::Blend;
use clutch_core::clip::Corner;
use clutch_core::color::Rgb;
use clutch_core::math::Fixed;
use clutch_core::point::Point;

use super::pen::Pen;
use super::polygon::Fill;
use super::view::MAX_SIZE;
use super::{Frame, DITHER};

const RECT: u32 = 0x6000_0000;

/// The colour of a shape: an [`Rgb`], or `(Rgb, Blend)` to mix it with the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint(Rgb, Option<Blend>);

impl From<Rgb> for Paint {
    #[inline]
    fn from(color: Rgb) -> Self {
        Self(color, None)
    }
}

impl From<(Rgb, Blend)> for Paint {
    #[inline]
    fn from((color, blend): (Rgb, Blend)) -> Self {
        Self(color, Some(blend))
    }
}

impl Frame<'_> {
    /// Fills a rectangle of `size` pixels.
    #[inline]
    pub fn rect(&mut self, at: impl Into<Point>, size: (i32, i32), paint: impl Into<Paint>) {
        self.pen.detached(|pen| pen.rect(at.into(), size, paint.into()));
    }

    /// Darkens all that is drawn so far in the viewport by `amount`, from 0 (not at all) to 1
    /// (black). Unlike a palette effect, it reaches shapes, text and the background too.
    #[inline]
    pub fn fade(&mut self, amount: Fixed) {
        let step = (amount.clamp(Fixed::ZERO, Fixed::ONE) * 255).round() as u8;
        if step > 0 {
            self.rect(Point::ZERO, MAX_SIZE, (Rgb::new(step, step, step), Blend::Subtract));
        }
    }

    /// Fills a rectangle that shades from the colour at its top to the one at its bottom.
    #[inline]
    pub fn gradient(&mut self, at: impl Into<Point>, size: (i32, i32), top: Rgb, bottom: Rgb) {
        let (x, y) = at.into().into();
        let (right, low) = (size.0.max(0).saturating_add(x), size.1.max(0).saturating_add(y));
        let corners =
            [((x, y), top), ((right, y), top), ((right, low), bottom), ((x, low), bottom)];
        self.shaded_polygon(&corners, None);
    }

    /// Draws a line a pixel wide, with both its ends.
    #[inline]
    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, paint: impl Into<Paint>) {
        let ends = [from.into(), to.into()].map(|at| Corner { at, value: 0 });
        self.pen.detached(|pen| {
            let fill = pen.flat(paint.into());
            pen.line(fill, ends);
        });
    }

    /// Draws a line that shades, with dithering, from one end's colour to the other's.
    #[inline]
    pub fn shaded_line<P: Into<Point>>(&mut self, ends: [(P, Rgb); 2], blend: Option<Blend>) {
        self.pen.detached(|pen| {
            let fill = Fill::Shaded(pen.set_mode(blend, DITHER));
            pen.line(fill, ends.map(shaded));
        });
    }

    /// Fills a convex polygon whose corners go round it either way. Its right and bottom edges are
    /// left out, so that neighbours do not overlap.
    #[inline]
    pub fn polygon<P: Into<Point> + Copy>(&mut self, corners: &[P], paint: impl Into<Paint>) {
        self.pen.detached(|pen| {
            let fill = pen.flat(paint.into());
            pen.fan(fill, corners.iter().map(|&at| Corner { at: at.into(), value: 0 }));
        });
    }

    /// As [`Self::polygon`], shading with dithering between the corners' colours.
    #[inline]
    pub fn shaded_polygon<P: Into<Point> + Copy>(
        &mut self,
        corners: &[(P, Rgb)],
        blend: Option<Blend>,
    ) {
        self.pen.detached(|pen| {
            let fill = Fill::Shaded(pen.set_mode(blend, DITHER));
            pen.fan(fill, corners.iter().copied().map(shaded));
        });
    }
}

#[inline]
fn shaded<P: Into<Point>>((at, color): (P, Rgb)) -> Corner {
    Corner { at: at.into(), value: color.word() }
}

impl Pen {
    #[inline]
    fn rect(&mut self, at: Point, size: (i32, i32), Paint(color, blend): Paint) {
        if let Some((first, last)) = self.view.visible(at, size) {
            let bits = if blend.is_some() { self.set_mode(blend, 0) } else { 0 };
            let size = last - first + Point::new(1, 1);
            self.packets.push([RECT | bits | color.word(), first.word(), size.raw()]);
        }
    }

    #[inline]
    fn flat(&mut self, Paint(color, blend): Paint) -> Fill {
        Fill::Flat(self.set_mode(blend, 0) | color.word())
    }

    /// Draws triangles that share the first corner, two to a quad, which the GPU sets up faster.
    #[inline]
    fn fan(&mut self, fill: Fill, mut corners: impl Iterator<Item = Corner>) {
        let (Some(hub), Some(mut last)) = (corners.next(), corners.next()) else { return };
        while let Some(middle) = corners.next() {
            let Some(next) = corners.next() else {
                return self.triangle(fill, [hub, last, middle]);
            };
            self.quad(fill, [last, hub, middle, next]);
            last = next;
        }
    }
}
