//! The part of a frame buffer that is being drawn in.

use clutch_core::layout::SCREEN_HEIGHT;
use clutch_core::point::Point;

/// The largest viewport, so that every pixel of it has coordinates which the GPU can hold.
pub const MAX_SIZE: (i32, i32) = (1024, 512);

/// An origin on the screen, and the box around it that shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub origin: Point,
    /// The first and last pixel that shows, from the origin.
    pub min: Point,
    pub max: Point,
}

impl View {
    #[inline(always)]
    pub fn screen(width: u16) -> Self {
        let max = Point::new(width as i16 - 1, SCREEN_HEIGHT as i16 - 1);
        Self { origin: Point::ZERO, min: Point::ZERO, max }
    }

    /// The view of a box within this one, or `None` if none of it shows.
    pub fn inner(self, at: Point, (width, height): (i32, i32)) -> Option<Self> {
        let size = (width.min(MAX_SIZE.0), height.min(MAX_SIZE.1));
        let (first, last) = self.visible(at, size)?;
        Some(Self { origin: self.origin + at, min: first - at, max: last - at })
    }

    /// The first and last pixel of a box that show.
    #[inline]
    pub fn visible(self, at: Point, (width, height): (i32, i32)) -> Option<(Point, Point)> {
        let axis = |at: i16, len: i32, min: i16, max: i16| {
            let last = i32::from(at).saturating_add(len.max(0) - 1).min(max.into());
            (i32::from(at.max(min)) <= last).then_some((at.max(min), last as i16))
        };
        let (left, right) = axis(at.x(), width, self.min.x(), self.max.x())?;
        let (top, bottom) = axis(at.y(), height, self.min.y(), self.max.y())?;
        Some((Point::new(left, top), Point::new(right, bottom)))
    }

    /// The commands that select this view in the frame buffer whose first row is `top`.
    #[inline]
    pub fn commands(self, top: u32) -> [u32; 3] {
        let origin = self.origin + Point::new(0, top as i16);
        let pack = |point: Point, bits: u32| {
            let mask = (1 << bits) - 1;
            point.x() as u32 & mask | (point.y() as u32 & mask) << bits
        };
        [
            0xE300_0000 | pack(origin + self.min, 10),
            0xE400_0000 | pack(origin + self.max, 10),
            0xE500_0000 | pack(origin, 11),
        ]
    }
}
