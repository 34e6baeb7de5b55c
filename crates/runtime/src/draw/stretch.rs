//! A sprite at any size in pixels, as quads for the caller to sort.

use clutch_core::clip::Corner;
use clutch_core::halves::pack;
use clutch_core::math::Fixed;
use clutch_core::packet::command::PAINT_BITS;

use super::axis::{Axis, Stop};
use super::quads::for_each_piece;
use super::Sprite;

/// Takes a quad: each corner's packed position, and its texel.
type Receiver<'a> = &'a mut dyn FnMut([Corner<u32>; 4]);

/// How far outside a viewport a quad may reach and need no cropping.
const SLACK: i32 = 15;
/// A larger size in pixels could overflow the scale.
const LARGEST: i32 = 1 << 18;

impl Sprite {
    /// Its tint, and whether it is raw and blended, as a packet's first word has them.
    #[inline]
    pub(crate) fn paint(&self) -> u32 {
        self.command & PAINT_BITS
    }

    /// Gives `draw` the quads that show it `width` by `height` pixels large, with its corner at `x` and `y`
    /// in a viewport of the size `limit`.
    #[inline]
    pub(crate) fn stretched_quads(
        &self,
        (x, y): (i32, i32),
        (width, height): (i32, i32),
        limit: (i32, i32),
        draw: Receiver,
    ) {
        let shows = |at: i32, size: i32, limit: i32| {
            (1..LARGEST).contains(&size) && at < limit && at > -size
        };
        let is_empty = self.width() == 0 || self.height() == 0;
        if is_empty || !shows(x, width, limit.0) || !shows(y, height, limit.1) {
            return;
        }
        let axis = |start: u8, texels: u16, pixels: i32, shift: u32| {
            let scale = (pixels << Fixed::FRACTION_BITS) / i32::from(texels);
            Axis::new(start, texels, Fixed::from_raw(scale), shift)
        };
        let (u, v) = self.uv();
        let (across, down) = (axis(u, self.width(), width, 0), axis(v, self.height(), height, 8));
        let fits = |axis: Axis, at: i32, limit: i32| {
            !axis.is_coarse() && at >= -SLACK && at + axis.pixels <= limit + SLACK
        };
        if fits(across, x, limit.0) && fits(down, y, limit.1) {
            return pieces((x, y), &across.stops(), &down.stops(), draw);
        }
        for rows in down.parts(-y..limit.1 - y) {
            across.parts(-x..limit.0 - x).for_each(|columns| pieces((x, y), &columns, &rows, draw));
        }
    }
}

#[inline(never)]
fn pieces((x, y): (i32, i32), columns: &[Stop; 4], rows: &[Stop; 4], draw: Receiver) {
    for_each_piece(columns, rows, |right, down| pack(x + right, y + down), draw);
}
