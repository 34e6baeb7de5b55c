//! The part of a frame buffer that is being drawn in.
//!
//! A packet's coordinates have 11 bits, and the GPU adds an origin to them. That origin is usually
//! the viewport's corner, so a game's positions go into packets as they are. When the corner is too
//! far off the screen for that, the origin stays on screen and the CPU shifts each position.

use clutch_core::layout::SCREEN_HEIGHT;
use clutch_core::packet::DrawArea;
use clutch_core::point::Point;
use clutch_core::position::Position;

/// The last position that shows without a shift. It leaves room for a large texel before 1,024.
const LAST_UNSHIFTED: (i32, i32) = (959, 511);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    /// The GPU's origin, on the screen.
    pub origin: Point,
    /// The first and last pixel that show, in a packet's coordinates.
    pub min: Point,
    pub max: Point,
    /// What turns a game's position into a packet's coordinates. Neither part is positive.
    pub shift: (i32, i32),
    /// Both parts ORed together. Unless that is zero it is negative, and fails any test of range
    /// that it is ORed into, so the quick ways to draw spend no branch on it.
    pub shift_bits: u32,
}

impl Viewport {
    #[inline(always)]
    pub fn screen(width: u16) -> Self {
        let max = Point::new(width as i16 - 1, SCREEN_HEIGHT as i16 - 1);
        Self { origin: Point::ZERO, min: Point::ZERO, max, shift: (0, 0), shift_bits: 0 }
    }

    /// The viewport of a box within this one, or `None` if none of it shows.
    #[inline(always)]
    pub fn inner(&self, (x, y): (i32, i32), size: (i32, i32)) -> Option<Self> {
        let [(left, top), (right, bottom)] = self.visible((x, y), size)?;
        let (first, last) = (self.packed(left, top), self.packed(right, bottom));
        Some(if right - x <= LAST_UNSHIFTED.0 && bottom - y <= LAST_UNSHIFTED.1 {
            let at = self.packed(x, y);
            Self {
                origin: self.origin + at,
                min: first - at,
                max: last - at,
                shift: (0, 0),
                shift_bits: 0,
            }
        } else {
            let shift = (x - left, y - top);
            let shift_bits = (shift.0 | shift.1) as u32;
            Self {
                origin: self.origin + first,
                min: Point::ZERO,
                max: last - first,
                shift,
                shift_bits,
            }
        })
    }

    /// The packet's coordinates for `at`, however far away that is.
    #[inline(always)]
    pub fn locate(&self, at: impl Position) -> (i32, i32) {
        let (x, y) = at.pixels();
        (x.saturating_add(self.shift.0), y.saturating_add(self.shift.1))
    }

    /// As [`Self::locate`], for what is too small to show from [far away](Position::near).
    #[inline(always)]
    pub fn locate_near(&self, at: impl Position) -> Point {
        #[cold]
        #[inline(never)]
        fn shifted((x, y): (i32, i32), (right, down): (i32, i32)) -> Point {
            (x.saturating_add(right), y.saturating_add(down)).near()
        }
        match self.shift_bits {
            0 => at.near(),
            _ => shifted(at.pixels(), self.shift),
        }
    }

    /// As [`Self::locate`], for a position that is known to be near the screen.
    #[inline(always)]
    pub fn packed(&self, x: i32, y: i32) -> Point {
        Point::wrapping(x, y) + Point::wrapping(self.shift.0, self.shift.1)
    }

    /// Whether all of a box shows and needs no shift. It is at most 1,024 pixels each way.
    #[inline(always)]
    pub fn shows(&self, first: Point, last: Point) -> bool {
        ((first - self.min).raw() | (self.max - last).raw() | self.shift_bits) & 0xFC00_FC00 == 0
    }

    /// The first and last position that show.
    #[inline(always)]
    pub fn bounds(&self) -> [(i32, i32); 2] {
        let (right, down) = self.shift;
        let position = |at: Point| (i32::from(at.x()) - right, i32::from(at.y()) - down);
        [position(self.min), position(self.max)]
    }

    /// The first and last position of a box that show.
    #[inline(always)]
    pub fn visible(&self, at: (i32, i32), size: (i32, i32)) -> Option<[(i32, i32); 2]> {
        #[inline(always)]
        fn overlap(start: i32, len: i32, min: i32, max: i32) -> Option<(i32, i32)> {
            let (first, last) = (start.max(min), start.saturating_add(len.max(0) - 1).min(max));
            (first <= last).then_some((first, last))
        }
        let [min, max] = self.bounds();
        let (left, right) = overlap(at.0, size.0, min.0, max.0)?;
        let (top, bottom) = overlap(at.1, size.1, min.1, max.1)?;
        Some([(left, top), (right, bottom)])
    }

    /// The packet that selects this viewport in the frame buffer whose first row is `top`.
    #[inline(always)]
    pub fn draw_area(&self, top: u32) -> DrawArea {
        let origin = self.origin + Point::new(0, top as i16);
        DrawArea::new(origin + self.min, origin + self.max, origin)
    }
}
