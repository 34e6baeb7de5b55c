//! Decides how much care a sphere or a vertex needs.

use super::render::Flags;
use super::View;

/// How far above or below the screen's centre a vertex may be and go to the GPU uncut; sideways it
/// is twice this. The GPU drops a polygon that spans more than 1023×511.
pub(super) const GUARD: i32 = 248;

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
    /// Edges nearer than this are subdivided as if they were at it.
    pub least_split_depth: i32,
    /// In 256ths, how far from the axis the guard band reaches at a depth of 1.
    guard_slope: i32,
    pub half_width: i32,
    pub half_height: i32,
    /// As packed points: the screen's size, and the guard band's first and last corners.
    size: u32,
    guard: [u32; 2],
    pub is_wide: bool,
    /// In sixteenths, the depth beyond which a textured edge of length 1 cannot warp.
    warp_depth: u32,
}

impl Frustum {
    pub fn new(view: &View, (width, height): (i32, i32), screen_width: i32) -> Self {
        let projection = i32::from(view.camera.projection);
        assert!((16..=4096).contains(&projection), "a camera's projection is 16 to 4096");
        // All of it must lie in the guard band, and need no shift of its positions.
        assert!(width <= 960 && height <= 480, "a scene's viewport is at most 960 by 480");
        let near = i32::from(view.camera.near.clamp(1, u16::MAX - 1));
        // At its worst, an edge of length L is out by about L² × projection / (2 × depth²) pixels.
        let pixels = (projection * screen_width.max(320) / 320) as u32;
        let (half_width, half_height) = ((width + 1) / 2, (height + 1) / 2);
        let point = |x: i32, y: i32| (half_width + x + ((half_height + y) << 16)) as u32;
        Self {
            projection,
            near,
            far: i32::from(view.camera.far).max(near + 1),
            usable_near: near.max(projection / 2 + 1),
            least_split_depth: (2 * near).max(16),
            guard_slope: GUARD * 256 / projection,
            half_width,
            half_height,
            size: point(half_width, half_height),
            guard: [point(-2 * GUARD, -GUARD - 1), point(2 * GUARD, GUARD + 1)],
            is_wide: screen_width > 320,
            warp_depth: (pixels * 128 / u32::from(view.warp.max(1))).isqrt() + 1,
        }
    }

    /// The depth within which a textured edge of `span` units may warp.
    #[inline(always)]
    pub fn close(&self, span: u32) -> i32 {
        (span * self.warp_depth / 16) as i32
    }

    /// The depth beyond which a point within the guard band could saturate the GTE.
    pub fn exact_far(&self) -> i32 {
        self.projection * ((1 << 14) / GUARD)
    }

    /// Negative unless a sphere in front of the camera is sure to lie within the guard band. This is
    /// a little stricter than [`Self::judge`], and takes no branch.
    #[inline(always)]
    pub fn guard_to_spare(&self, [x, y, z]: [i32; 3], radius: i32) -> i32 {
        let reach = ((x ^ x >> 31) >> 1 | (y ^ y >> 31)) + radius;
        (self.guard_slope.wrapping_mul(z - radius) >> 8) - reach
    }

    /// Judges a sphere in the camera's space. On a wide screen it is up to twice as wide as high.
    #[inline(always)]
    pub fn judge(&self, [x, y, z]: [i32; 3], radius: i32, span: u32) -> Verdict {
        let front = z - radius;
        let reach = (x.abs() >> 1).max(y.abs()) + radius;
        // Beyond 2^15 the GTE saturates.
        let whole = reach >> 14 == 0
            && front >= self.usable_near
            && z + radius < self.far
            && reach * self.projection < GUARD * front
            && front >= self.close(span);
        if whole {
            Verdict::Whole
        } else if self.hides([x, y, z], radius) {
            Verdict::Hidden
        } else {
            Verdict::Partial
        }
    }

    /// Whether a point of a [whole](Verdict::Whole) sphere lies on the screen.
    #[inline(always)]
    pub fn shows(&self, [x, y, z]: [i32; 3]) -> bool {
        (self.half_width * z - x.abs() * self.projection)
            | (self.half_height * z - y.abs() * self.projection)
            >= 0
    }

    /// Whether a shape that errs by `error` units at `depth` is out by no more than a pixel and a half.
    #[inline]
    pub fn overlooks(&self, error: u32, depth: i32) -> bool {
        2 * error.min(0xFFFF) as i32 * self.projection <= 3 * depth
    }

    hot! { judging:
        /// Whether none of a sphere can be seen.
        pub fn hides(&self, [x, y, z]: [i32; 3], radius: i32) -> bool {
            let beyond = |offset: i32, half: i32| {
                i64::from(offset) * i64::from(self.projection)
                    > i64::from(half + 1) * i64::from(z + radius)
            };
            z + radius < self.near
                || z - radius >= self.far
                || beyond(x.abs() - self.wide(radius), self.half_width)
                || beyond(y.abs() - radius, self.half_height)
        }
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

    /// The flags for where a vertex lies on screen. X and Y are compared at once, so that a borrow
    /// may move an edge by a pixel; the limits allow for that.
    #[inline(always)]
    pub fn screen_flags(&self, xy: u32) -> u32 {
        const SIGNS: u32 = 0x8000_8000;
        let sides = xy & SIGNS | (self.size.wrapping_sub(xy) & SIGNS) >> 1;
        if sides == 0 {
            return 0;
        }
        let beyond = (xy.wrapping_sub(self.guard[0]) | self.guard[1].wrapping_sub(xy)) & SIGNS;
        (sides >> 4 | sides << 8) & Flags::SIDES | (beyond | beyond << 16) & Flags::UNUSABLE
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
