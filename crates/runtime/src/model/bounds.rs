//! Decides how much care a sphere or a vertex needs.

use super::render::{Flags, SIGNS};
use super::View;

/// How far above or below the screen's centre a vertex may be and go to the GPU uncut; sideways it
/// is twice this. The GPU drops a polygon that spans more than 1023×511.
pub(super) const GUARD: i32 = 248;

/// The width of the screen at which pixels are square.
pub(super) const SQUARE_PIXELS_WIDTH: i32 = 320;

/// Where a sphere lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// None of it can be seen.
    Hidden,
    /// Its vertices must be looked at one by one.
    Partial,
    /// None of its faces needs cutting or subdividing.
    Whole,
}

/// What the camera takes in.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    pub projection: i32,
    pub near: i32,
    pub far: i32,
    /// The least depth at which the GTE's division is right, or `near` if that is more.
    pub usable_near: i32,
    /// In 256ths, how far from the axis the guard band reaches at a depth of 1.
    guard_slope: u16,
    /// The same for the screen's sides, and for its top and bottom.
    slopes: [u16; 2],
    /// In 256ths of its radius, how much deeper than its centre a sphere must be measured against those
    /// slopes, to allow for its meeting them aslant.
    slant: u16,
    pub half_width: i32,
    pub half_height: i32,
    /// As packed points: the screen's size, and the guard band's first and last corners.
    pub size: u32,
    guard: [u32; 2],
    pub is_wide: bool,
    /// In sixteenths, the depth beyond which a textured edge of length 1 cannot warp.
    warp_depth: u16,
}

impl Frustum {
    pub fn new(view: &View, (width, height): (i32, i32), screen_width: i32) -> Self {
        let projection = i32::from(view.camera.projection);
        assert!((16..=4096).contains(&projection), "a camera's projection is 16 to 4096");
        // All of it must lie in the guard band, and need no shift of its positions.
        assert!(width <= 960 && height <= 480, "a scene's viewport is at most 960 by 480");
        let near = i32::from(view.camera.near.clamp(1, u16::MAX - 1));
        // At its worst, an edge of length L is out by about L² × projection / (2 × depth²) pixels.
        let pixels =
            (projection * screen_width.max(SQUARE_PIXELS_WIDTH) / SQUARE_PIXELS_WIDTH) as u32;
        let (half_width, half_height) = ((width + 1) / 2, (height + 1) / 2);
        let point = |x: i32, y: i32| (half_width + x + ((half_height + y) << 16)) as u32;
        let slope = |half: i32| ((half + 1) * 256 / projection + 1) as u16;
        let slopes = [slope(half_width), slope(half_height)];
        Self {
            projection,
            near,
            far: i32::from(view.camera.far).max(near + 1),
            usable_near: near.max(projection / 2 + 1),
            guard_slope: (GUARD * 256 / projection) as u16,
            slopes,
            // The tangent of half an angle is at most half that of the whole, and at most 1.
            slant: slopes[0].max(slopes[1]).div_ceil(2).min(256),
            half_width,
            half_height,
            size: point(half_width, half_height),
            guard: [point(-2 * GUARD, -GUARD - 1), point(2 * GUARD, GUARD + 1)],
            is_wide: screen_width > SQUARE_PIXELS_WIDTH,
            warp_depth: (pixels * 128 / u32::from(view.warp.max(1))).isqrt() as u16 + 1,
        }
    }

    /// The depth within which a textured edge of `span` units may warp.
    #[inline(always)]
    pub fn close(&self, span: u32) -> i32 {
        match span {
            0 => 0,
            _ => (u32::from(self.warp_depth) * span / 16) as i32,
        }
    }

    /// Edges nearer than this are subdivided as if they were at it.
    #[inline(always)]
    pub fn least_split_depth(&self) -> i32 {
        (2 * self.near).max(16)
    }

    /// The depth beyond which a point within the guard band could saturate the GTE.
    pub fn exact_far(&self) -> i32 {
        self.projection * ((1 << 14) / GUARD)
    }

    /// Negative unless a sphere lies where the GTE is exact, and none of its faces needs cutting. `span` is
    /// its longest textured edge. Whether it lies beyond `far` is left open.
    #[inline(always)]
    pub fn doubts(&self, [x, y, z]: [i32; 3], radius: i32, span: u32) -> i32 {
        let (front, reach) = (z - radius, (size(x) >> 1).max(size(y)) + radius);
        // Beyond 2^15 the GTE saturates.
        let limits = (0x3FFF - reach) | (0xFFFF - z - radius) | (front - self.usable_near);
        limits | (front - self.close(span)) | (self.guard_at(front) - reach)
    }

    /// As [`Self::doubts`] in less code, but stricter, and only for what lies nearer than [`Self::exact_far`].
    #[inline(always)]
    pub fn rough_doubts(&self, [x, y, z]: [i32; 3], radius: i32, span: u32) -> i32 {
        let (front, reach) = (z - radius, (size(x) >> 1 | size(y)) + radius);
        (front - self.usable_near) | (front - self.close(span)) | (self.guard_at(front) - reach)
    }

    /// How far above the axis the guard band reaches at `depth`.
    #[inline(always)]
    fn guard_at(&self, depth: i32) -> i32 {
        i32::from(self.guard_slope).wrapping_mul(depth) >> 8
    }

    /// Where a sphere lies, given its longest textured edge.
    #[inline(never)]
    pub fn judge(&self, centre: [i32; 3], radius: i32, span: u32) -> Verdict {
        if self.clearance(centre, radius).is_none() {
            Verdict::Hidden
        } else if self.doubts(centre, radius, span) | (self.far - 1 - centre[2] - radius) < 0 {
            Verdict::Partial
        } else {
            Verdict::Whole
        }
    }

    /// Whether none of a sphere can be seen.
    #[inline]
    pub fn hides(&self, centre: [i32; 3], radius: i32) -> bool {
        self.judge(centre, radius, 0) == Verdict::Hidden
    }

    /// A number that is negative if the middle of a sphere lies off the screen, or `None` if none of it
    /// can be seen.
    #[inline(always)]
    pub fn clearance(&self, [x, y, z]: [i32; 3], radius: i32) -> Option<i32> {
        if (z + radius - self.near) | (self.far - 1 - z + radius) < 0 {
            return None;
        }
        let depth = z + (i32::from(self.slant).wrapping_mul(radius) >> 8);
        let inside = |axis: usize, offset: i32| {
            (i32::from(self.slopes[axis]).wrapping_mul(depth) >> 8) - size(offset)
        };
        // The products of a larger sphere may overflow.
        let is_small = radius >> 16 == 0;
        let across = inside(0, x);
        if across + self.wide(radius) < 0 && is_small {
            return None;
        }
        let down = inside(1, y);
        (down + radius >= 0 || !is_small).then_some(across | down)
    }

    #[inline(always)]
    fn wide(&self, radius: i32) -> i32 {
        radius << u32::from(self.is_wide)
    }

    /// The depth from which the GTE's projection of a vertex of this sphere is not to be trusted.
    pub fn usable_far(&self, [x, y, _]: [i32; 3], radius: i32) -> i32 {
        if (x.abs() + self.wide(radius)).max(y.abs() + radius) < 1 << 15 {
            0xFFFF
        } else {
            // Nearer than this, a coordinate that saturated lands beyond the guard band anyway.
            (self.projection * 64).min(0xFFFF)
        }
    }

    /// The flags for where a vertex lies on screen.
    #[inline(always)]
    pub fn screen_flags(&self, xy: u32) -> u32 {
        match self.side_flags(xy) {
            0 => 0,
            sides => sides | self.guard_flag(xy),
        }
    }

    /// Those of [`Flags::SIDES`] that a vertex has. X and Y are compared at once, so that a borrow may move
    /// an edge by a pixel; the limits allow for that.
    #[inline(always)]
    pub fn side_flags(&self, xy: u32) -> u32 {
        let sides = xy & SIGNS | (self.size.wrapping_sub(xy) & SIGNS) >> 1;
        (sides >> 4 | sides << 8) & Flags::SIDES
    }

    /// [`Flags::UNUSABLE`] if a vertex lies beyond the guard band.
    #[inline(always)]
    pub fn guard_flag(&self, xy: u32) -> u32 {
        let beyond = xy.wrapping_sub(self.guard[0]) | self.guard[1].wrapping_sub(xy);
        (beyond | beyond << 16) & Flags::UNUSABLE
    }

    /// The flags for a vertex's depth, in whole units.
    #[inline(always)]
    pub fn depth_flags(&self, depth: i32) -> u32 {
        if depth < self.near {
            Flags::UNUSABLE | Flags::TOO_NEAR
        } else if depth < self.far {
            0
        } else if depth <= 0xFFFF {
            Flags::TOO_FAR
        } else {
            Flags::UNUSABLE | Flags::TOO_FAR
        }
    }
}

/// The absolute value of `offset`, or one less.
#[inline(always)]
fn size(offset: i32) -> i32 {
    offset ^ offset >> 31
}
