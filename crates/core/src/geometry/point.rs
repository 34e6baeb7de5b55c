//! Positions on the screen.

use core::fmt;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

/// A position or a step in pixels, with x to the right and y down, each -32,768 to 32,767.
///
/// Both share a word, so that moving a point and drawing at it take a few instructions. Sums
/// wrap, as those of `i16` do, so keep places in a larger world as pairs or as `Vec2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Point(u32); // 65,536 y + x, so a negative x borrows from the high half.

impl Point {
    /// The top left corner.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point (`x`, `y`).
    #[inline(always)]
    pub const fn new(x: i16, y: i16) -> Self {
        Self::wrapping(x as i32, y as i32)
    }

    /// As [`Self::new`], with no check of range. A sum of such points is right if it is in range.
    #[doc(hidden)]
    #[inline(always)]
    pub const fn wrapping(x: i32, y: i32) -> Self {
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

    /// Undoes [`Self::raw`].
    #[inline(always)]
    pub(crate) const fn from_raw(raw: u32) -> Self {
        Self(raw)
    }

    /// Undoes [`Self::word`].
    #[inline(always)]
    pub(crate) const fn from_word(word: u32) -> Self {
        Self(word.wrapping_sub(0x800))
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
    /// Panics if either is out of range. Drawing takes the pair itself, at any distance.
    #[inline(always)]
    #[track_caller]
    fn from((x, y): (i32, i32)) -> Self {
        let fits = (x.wrapping_add(0x8000) | y.wrapping_add(0x8000)) >> 16 == 0;
        assert!(fits, "a Point holds -32,768 to 32,767: use an (x, y) pair for more");
        Self::wrapping(x, y)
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
