//! Packets for lines, triangles and quads, cut down where the GPU would drop them.

use clutch_core::clip::{self, Corner};
use clutch_core::packet::{Flat, Gouraud, Polygon, Textured, Untextured, Vertex};
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::encoder::Encoder;
use crate::hw::cpu::unroll;

/// The guard band: the largest box that the GPU draws a polygon across, around the widest screen.
const BAND_CORNER: Point = Point::new(-191, -135);
const BAND_SPAN: Point = Point::new(1023, 511);

/// What a corner's value means. `paint` is the colour and flags of the polygon's command.
#[derive(Clone, Copy)]
pub enum Fill {
    /// The value is unused.
    Flat { paint: u32 },
    /// The value is a colour.
    Shaded { paint: u32 },
    /// The value is a texel. `clut` and `page` are in the high half of their words.
    Textured { paint: u32, clut: u32, page: u32 },
}

impl Encoder {
    /// Draws a line, a triangle, or a quad whose corners are in the order of a Z.
    #[inline(always)]
    pub(super) fn polygon<const N: usize>(
        &mut self,
        fill: Fill,
        corners: [Corner<impl Position>; N],
    ) {
        let mut near = [Corner::<Point>::default(); N];
        unroll!(index < N => near[index] = corners[index].with(corners[index].at.near()));
        if self.fits(near) {
            return self.push_polygon(fill, near);
        }
        let mut far = [Corner::default(); N];
        unroll!(index < N => far[index] = corners[index].with(self.viewport.locate(corners[index].at)));
        self.with_copy(|encoder| encoder.cut_polygon(&{ fill }, &far));
    }

    /// Whether the corners need no shift and lie in the guard band.
    #[inline(always)]
    pub(super) fn fits<const N: usize>(&self, corners: [Corner<Point>; N]) -> bool {
        // The span is all ones, so the corners can be tested together. A point in the band also
        // fits 11 bits, unless the origin lies outside it.
        let into_band = self.viewport.origin - BAND_CORNER;
        let mut bits = into_band.raw() | self.viewport.shift_bits;
        unroll!(index < N => bits |= (corners[index].at + into_band).raw());
        bits & !BAND_SPAN.raw() == 0
    }

    /// Adds the packet for corners that lie in the guard band.
    #[inline(always)]
    pub(super) fn push_polygon<const N: usize>(&mut self, fill: Fill, corners: [Corner<Point>; N]) {
        let mut words = [Corner::<u32>::default(); N];
        unroll!(index < N => words[index] = corners[index].with(corners[index].at.word()));
        self.push_vertices(fill, words);
    }

    /// As [`Self::push_polygon`], with each position as its [word](Point::word).
    #[inline(always)]
    pub(super) fn push_vertices<const N: usize>(&mut self, fill: Fill, corners: [Corner<u32>; N]) {
        let vertex = |index: usize, color: u32| {
            let Corner { at, value } = corners[index];
            Vertex { color, position: at, texel: value }
        };
        match fill {
            Fill::Flat { paint } => {
                self.packets.push(Polygon::<N, Flat, Untextured>::new(0, 0, |n| vertex(n, paint)));
            }
            Fill::Shaded { paint } => {
                let vertex = |n| vertex(n, corners[n].value | if n == 0 { paint } else { 0 });
                self.packets.push(Polygon::<N, Gouraud, Untextured>::new(0, 0, vertex));
            }
            Fill::Textured { paint, clut, page } => {
                let vertex = |n| vertex(n, paint);
                self.packets.push(Polygon::<N, Flat, Textured>::new(clut, page, vertex));
            }
        }
    }

    /// Draws the part of a shape that lies in the guard band. Its corners are already shifted.
    #[cold]
    #[inline(never)]
    pub(super) fn cut_polygon<const N: usize>(&mut self, &fill: &Fill, corners: &[Corner; N]) {
        let packed = |corner: Corner| corner.with(corner.at.near());
        if clip::misses(corners, [self.viewport.min.into(), self.viewport.max.into()]) {
            return;
        }
        let band = self.band();
        if clip::holds(corners, band) {
            return self.push_polygon(fill, corners.map(packed));
        }
        if let &[from, to] = corners.as_slice() {
            if let Some(ends) = clip::line([from, to], band) {
                self.push_polygon(fill, ends.map(packed));
            }
        }
        for half in corners.windows(3) {
            let half = [half[0], half[1], half[2]];
            clip::triangle(half, band, |piece| self.push_polygon(fill, piece.map(packed)));
        }
    }

    /// The first and last point of the guard band that fit 11 bits.
    fn band(&self) -> [(i32, i32); 2] {
        let min = BAND_CORNER - self.viewport.origin;
        let (right, bottom) = (min + BAND_SPAN).into();
        [min.into(), (right.min(1023), bottom.min(1023))]
    }
}
