//! Rectangles, lines and polygons in plain and shaded colour.

use clutch_core::blend::Blend;
use clutch_core::clip::Corner;
use clutch_core::color::Rgb;
use clutch_core::packet::Rectangle;
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::encoder::Encoder;
use super::frame::Frame;
use super::polygon::Fill;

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
    pub fn rect(&mut self, at: impl Position, size: (i32, i32), paint: impl Into<Paint>) {
        let (paint, (width, height)) = (paint.into(), size);
        let first = at.near();
        let last = first + Point::wrapping(width, height) - Point::new(1, 1);
        let is_small = (1..=1024).contains(&width) && (1..=1024).contains(&height);
        if is_small && self.encoder.viewport.shows(first, last) {
            self.encoder.push_rect(first, last, paint);
        } else {
            self.encoder.with_copy(|encoder| encoder.cut_rect(at.pixels(), size, paint));
        }
    }

    /// Fills a rectangle that shades from the colour at its top to the one at its bottom.
    #[inline]
    pub fn gradient(&mut self, at: impl Position, size: (i32, i32), top: Rgb, bottom: Rgb) {
        let (x, y) = at.pixels();
        let (right, low) = (size.0.max(0).saturating_add(x), size.1.max(0).saturating_add(y));
        let corners =
            [((x, y), top), ((right, y), top), ((right, low), bottom), ((x, low), bottom)];
        self.shaded_polygon(&corners, None);
    }

    /// Draws a line a pixel wide, with both its ends.
    #[inline]
    pub fn line(&mut self, from: impl Position, to: impl Position, paint: impl Into<Paint>) {
        let ends = [
            Corner { at: Resolved::of(from), value: 0 },
            Corner { at: Resolved::of(to), value: 0 },
        ];
        self.encoder.with_copy(|encoder| {
            let fill = encoder.flat(paint.into());
            encoder.polygon(fill, ends);
        });
    }

    /// Draws a line that shades, with dithering, from one end's colour to the other's.
    #[inline]
    pub fn shaded_line<P: Position>(&mut self, ends: [(P, Rgb); 2], blend: Option<Blend>) {
        self.encoder.with_copy(|encoder| {
            let fill = Fill::Shaded { paint: encoder.prepare_shape(blend, true) };
            encoder.polygon(fill, [shaded(ends[0]), shaded(ends[1])]);
        });
    }

    /// Fills a convex polygon whose corners go round it either way. Its right and bottom edges are
    /// left out, so that neighbours do not overlap.
    #[inline]
    pub fn polygon<P: Position>(&mut self, corners: &[P], paint: impl Into<Paint>) {
        self.encoder.with_copy(|encoder| {
            let fill = encoder.flat(paint.into());
            encoder.fan(fill, corners.iter().map(|&at| Corner { at, value: 0 }));
        });
    }

    /// As [`Self::polygon`], shading with dithering between the corners' colours.
    #[inline]
    pub fn shaded_polygon<P: Position>(&mut self, corners: &[(P, Rgb)], blend: Option<Blend>) {
        self.encoder.with_copy(|encoder| {
            let fill = Fill::Shaded { paint: encoder.prepare_shape(blend, true) };
            encoder.fan(fill, corners.iter().copied().map(shaded));
        });
    }
}

/// Both forms of a position, so that the ends of a line may be given as different types.
#[derive(Clone, Copy)]
struct Resolved((i32, i32), Point);

impl Resolved {
    #[inline(always)]
    fn of(at: impl Position) -> Self {
        Self(at.pixels(), at.near())
    }
}

impl Position for Resolved {
    #[inline(always)]
    fn pixels(self) -> (i32, i32) {
        self.0
    }

    #[inline(always)]
    fn near(self) -> Point {
        self.1
    }
}

#[inline(always)]
fn shaded<P>((at, color): (P, Rgb)) -> Corner<P> {
    Corner { at, value: color.word() }
}

impl Encoder {
    /// Fills the pixels from `first` to `last`, which are already shifted and all show.
    #[inline(always)]
    pub(super) fn push_rect(&mut self, first: Point, last: Point, Paint(color, blend): Paint) {
        let blended = if blend.is_some() { self.prepare_shape(blend, false) } else { 0 };
        let size = last - first + Point::new(1, 1);
        self.packets.push(Rectangle::new(blended | color.word(), first.word(), size.raw()));
    }

    /// Fills the part of a rectangle that shows.
    #[inline(never)]
    fn cut_rect(&mut self, at: (i32, i32), size: (i32, i32), paint: Paint) {
        if let Some([(left, top), (right, bottom)]) = self.viewport.visible(at, size) {
            let (first, last) =
                (self.viewport.packed(left, top), self.viewport.packed(right, bottom));
            self.push_rect(first, last, paint);
        }
    }

    #[inline]
    fn flat(&mut self, Paint(color, blend): Paint) -> Fill {
        Fill::Flat { paint: self.prepare_shape(blend, false) | color.word() }
    }

    /// Draws triangles that share the first corner, two to a quad, which the GPU sets up faster.
    #[inline]
    fn fan<P: Position>(&mut self, fill: Fill, mut corners: impl Iterator<Item = Corner<P>>) {
        let (Some(hub), Some(mut last)) = (corners.next(), corners.next()) else { return };
        while let Some(middle) = corners.next() {
            let Some(next) = corners.next() else {
                return self.polygon(fill, [hub, last, middle]);
            };
            self.polygon(fill, [last, hub, middle, next]);
            last = next;
        }
    }
}
