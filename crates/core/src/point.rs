//! Positions on the screen.

use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

/// A position or a step in pixels, with x to the right and y down, each -32,768 to 32,767.
///
/// Both share a word, so that moving a point and drawing at it take a few instructions. A sum
/// outside the range is meaningless, but harmless.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Point(u32); // 65,536 y + x, so a negative x borrows from the high half.

/// How far from the origin a pair of `i32` may put a point, which leaves room for offsets.
const FAR: i32 = 0x4000;

impl Point {
    /// The top left corner.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point (`x`, `y`).
    #[inline(always)]
    pub const fn new(x: i16, y: i16) -> Self {
        Self(((y as u32) << 16).wrapping_add(x as u32))
    }

    /// Pixels to the right.
    #[inline(always)]
    pub const fn x(self) -> i16 {
        self.0 as i16
    }

    /// Pixels down.
    #[inline(always)]
    pub const fn y(self) -> i16 {
        (self.0.wrapping_add(0x8000) >> 16) as i16
    }

    /// Whether x is from 0 to `max.x()` and y from 0 to `max.y()`, neither of which is negative.
    #[inline(always)]
    pub const fn is_within(self, max: Self) -> bool {
        (self.0 | max.0.wrapping_sub(self.0)) & 0x8000_8000 == 0
    }

    /// 65,536 y + x, wrapped.
    #[inline(always)]
    pub const fn raw(self) -> u32 {
        self.0
    }

    /// The point whose [`Self::raw`] is `raw`.
    #[inline(always)]
    pub const fn from_raw(raw: u32) -> Self {
        Self(raw)
    }

    /// The word that packets hold, for a point that [fits the GPU](Self::fits_gpu): x in the low
    /// 11 bits, and y in the 11 from bit 16.
    #[inline(always)]
    pub const fn word(self) -> u32 {
        // The GPU ignores bit 11, and setting it keeps a negative x from borrowing from y.
        self.0.wrapping_add(0x800)
    }

    /// Whether both fit the GPU's 11 bits, -1024 to 1023. It would wrap any other point.
    #[inline(always)]
    pub const fn fits_gpu(self) -> bool {
        self.0.wrapping_add(0x0400_0400) & 0xF800_F800 == 0
    }
}

impl From<(i32, i32)> for Point {
    /// Coordinates beyond ±16,384, far off any screen, are brought in to that.
    #[inline(always)]
    fn from((x, y): (i32, i32)) -> Self {
        #[cold]
        fn clamped(x: i32, y: i32) -> Point {
            Point::new(x.clamp(-FAR, FAR) as i16, y.clamp(-FAR, FAR) as i16)
        }
        if ((x.wrapping_add(FAR) | y.wrapping_add(FAR)) as u32) < 2 * FAR as u32 {
            Self(((y << 16) + x) as u32)
        } else {
            clamped(x, y)
        }
    }
}

impl From<Point> for (i32, i32) {
    #[inline(always)]
    fn from(point: Point) -> Self {
        (point.x().into(), point.y().into())
    }
}

impl Default for Point {
    fn default() -> Self {
        Self::ZERO
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl AddAssign for Point {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
