//! Packets for lines, triangles and quads, cut down where the GPU would drop them.

use clutch_core::clip::{self, Corner};
use clutch_core::point::Point;

use super::pen::Pen;
use crate::hw::cpu::unroll;

/// The largest box that the GPU draws a polygon across, placed around the widest screen.
const BAND_CORNER: Point = Point::new(-191, -135);
const BAND_SPAN: Point = Point::new(1023, 511);

const POLYGON: u32 = 0x2000_0000;
const LINE: u32 = 0x4000_0000;
const SHADED: u32 = 1 << 28;
const QUAD: u32 = 1 << 27;
const TEXTURED: u32 = 1 << 26;

/// What a corner's value means. Each holds the blend, raw and colour bits of its command.
#[derive(Clone, Copy)]
pub enum Fill {
    /// Nothing.
    Flat(u32),
    /// A colour.
    Shaded(u32),
    /// A texel. `clut` and `page` are in the high half of their words.
    Textured { bits: u32, clut: u32, page: u32 },
}

impl Pen {
    #[inline(always)]
    pub(super) fn line(&mut self, fill: Fill, ends: [Corner; 2]) {
        let ends = if self.fits(ends) { Some(ends) } else { self.cut_line(ends) };
        let Some([a, b]) = ends else { return };
        match fill {
            Fill::Flat(bits) | Fill::Textured { bits, .. } => {
                self.packets.push([LINE | bits, a.at.word(), b.at.word()]);
            }
            Fill::Shaded(bits) => {
                self.packets.push([
                    LINE | SHADED | bits | a.value,
                    a.at.word(),
                    b.value,
                    b.at.word(),
                ]);
            }
        }
    }

    #[inline]
    pub(super) fn triangle(&mut self, fill: Fill, corners: [Corner; 3]) {
        if self.fits(corners) {
            self.whole_triangle(fill, corners);
        } else {
            self.cut_triangle(fill, corners);
        }
    }

    /// Draws corners in Z order: the last is opposite the first.
    #[inline(always)]
    pub(super) fn quad(&mut self, fill: Fill, corners: [Corner; 4]) {
        let [a, b, c, d] = corners;
        if self.fits(corners) {
            self.whole_quad(fill, corners);
        } else {
            self.detached(|pen| pen.cut_quad(fill, [a, b, c, d]));
        }
    }

    /// As [`Self::quad`], for corners that [fit](Self::fits).
    #[inline(always)]
    pub(super) fn whole_quad(&mut self, fill: Fill, [a, b, c, d]: [Corner; 4]) {
        let [p, q, r, s] = [a.at.word(), b.at.word(), c.at.word(), d.at.word()];
        let [a, b, c, d] = [a.value, b.value, c.value, d.value];
        let quad = POLYGON | QUAD;
        match fill {
            Fill::Flat(bits) => self.packets.push([quad | bits, p, q, r, s]),
            Fill::Shaded(bits) => {
                self.packets.push([quad | SHADED | bits | a, p, b, q, c, r, d, s])
            }
            Fill::Textured { bits, clut, page } => {
                self.packets.push([quad | TEXTURED | bits, p, a | clut, q, b | page, r, c, s, d]);
            }
        }
    }

    #[inline(always)]
    fn whole_triangle(&mut self, fill: Fill, [a, b, c]: [Corner; 3]) {
        let [p, q, r] = [a.at.word(), b.at.word(), c.at.word()];
        let [a, b, c] = [a.value, b.value, c.value];
        match fill {
            Fill::Flat(bits) => self.packets.push([POLYGON | bits, p, q, r]),
            Fill::Shaded(bits) => self.packets.push([POLYGON | SHADED | bits | a, p, b, q, c, r]),
            Fill::Textured { bits, clut, page } => {
                self.packets.push([POLYGON | TEXTURED | bits, p, a | clut, q, b | page, r, c]);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn cut_line(&self, ends: [Corner; 2]) -> Option<[Corner; 2]> {
        let (min, max) = self.band();
        clip::line(ends, min, max)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn cut_quad(&mut self, fill: Fill, [a, b, c, d]: [Corner; 4]) {
        self.cut_triangle(fill, [a, b, c]);
        self.cut_triangle(fill, [b, c, d]);
    }

    #[cold]
    #[inline(never)]
    fn cut_triangle(&mut self, fill: Fill, corners: [Corner; 3]) {
        let (min, max) = self.band();
        clip::triangle(corners, min, max, |piece| self.whole_triangle(fill, piece));
    }

    #[inline(always)]
    pub(super) fn fits<const N: usize>(&self, corners: [Corner; N]) -> bool {
        // The span is all ones, so the corners can be tested together. A point in the band also
        // fits 11 bits, unless the viewport starts outside it.
        let into_band = self.view.origin - BAND_CORNER;
        let mut bits = into_band.raw();
        unroll!(index < N => bits |= (corners[index].at + into_band).raw());
        bits & !BAND_SPAN.raw() == 0
    }

    /// The part of the band whose points fit 11 bits.
    fn band(&self) -> (Point, Point) {
        let min = BAND_CORNER - self.view.origin;
        let max = min + BAND_SPAN;
        (min, Point::new(max.x().min(1023), max.y().min(1023)))
    }
}
