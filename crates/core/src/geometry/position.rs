//! The types that say where to draw.

use crate::math::Vec2;
use crate::point::Point;

/// A place to draw at, in pixels: an `(x, y)` pair of any `i32`, a [`Point`] or a [`Vec2`].
pub trait Position: Copy {
    /// Its x and y.
    fn pixels(self) -> (i32, i32);

    /// The same as a point, which is quicker to draw at. A place that is thousands of pixels from
    /// the origin may give any point that is also that far out.
    #[doc(hidden)]
    #[inline(always)]
    fn near(self) -> Point {
        const REACH: i32 = 0x4000;
        const FAR_AWAY: Point = Point::new(-0x6000, -0x6000);
        let (x, y) = self.pixels();
        let is_near = ((x.wrapping_add(REACH) | y.wrapping_add(REACH)) as u32) < 2 * REACH as u32;
        if is_near {
            Point::wrapping(x, y)
        } else {
            FAR_AWAY
        }
    }

    /// The place that is `step`, of at most 16,384 pixels each way, further on.
    #[doc(hidden)]
    #[inline(always)]
    fn moved(self, step: Point) -> impl Position {
        Moved(self, step)
    }
}

impl Position for (i32, i32) {
    #[inline(always)]
    fn pixels(self) -> (i32, i32) {
        self
    }
}

impl Position for Vec2 {
    #[inline(always)]
    fn pixels(self) -> (i32, i32) {
        self.round()
    }
}

impl Position for Point {
    #[inline(always)]
    fn pixels(self) -> (i32, i32) {
        self.into()
    }

    #[inline(always)]
    fn near(self) -> Point {
        self
    }
}

#[derive(Clone, Copy)]
struct Moved<P>(P, Point);

impl<P: Position> Position for Moved<P> {
    #[inline(always)]
    fn pixels(self) -> (i32, i32) {
        let ((x, y), (right, down)) = (self.0.pixels(), self.1.pixels());
        (x.saturating_add(right), y.saturating_add(down))
    }

    #[inline(always)]
    fn near(self) -> Point {
        self.0.near() + self.1
    }
}
