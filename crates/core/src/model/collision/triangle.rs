//! One surface, and arithmetic in 64 bits for the tests against it.

use bytemuck::{Pod, Zeroable};

use crate::model::Vec3;

/// The length of a stored normal is two to this power.
pub const NORMAL_BITS: u32 = 14;

/// Three corners from the highest to the lowest, and a normal about which they turn by the right-hand rule.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Triangle {
    corners: [[i16; 3]; 3],
    normal: [i16; 3],
}

impl Triangle {
    /// `None` if it has no area.
    pub fn new(mut corners: [[i16; 3]; 3]) -> Option<Self> {
        for at in [0, 1, 0] {
            if corners[at][1] > corners[at + 1][1] {
                corners.swap(at, at + 1);
            }
        }
        let [a, b, c] = corners.map(Vec3::from);
        let normal = (b - a).wide_cross(c - a);
        // With 30 bits each, the squares add up within 63.
        let top_bit = normal.iter().map(|part| part.unsigned_abs()).max()?.checked_ilog2()?;
        let normal = normal.map(|part| (part << (40 - top_bit)) >> 11);
        let length = normal.iter().map(|part| part * part).sum::<i64>().isqrt();
        let normal = normal.map(|part| (((part << (NORMAL_BITS + 1)) / length + 1) >> 1) as i16);
        Some(Self { corners, normal })
    }

    #[inline(always)]
    pub fn corners(&self) -> [Vec3; 3] {
        let [a, b, c] = self.corners;
        [a.into(), b.into(), c.into()]
    }

    #[inline(always)]
    pub fn normal(&self) -> Vec3 {
        self.normal.into()
    }

    /// How far `point` is from its plane, on the side of the normal. Both have `bits` of fraction.
    #[inline(always)]
    pub fn height_of(&self, point: Vec3, bits: u32) -> i32 {
        let Vec3 { x, y, z } = self.corners[0].into();
        let corner = Vec3::new(x << bits, y << bits, z << bits);
        (self.normal().wide_dot(point - corner) >> NORMAL_BITS) as i32
    }

    /// The least Y, which is its highest point.
    #[inline(always)]
    pub fn top(&self) -> i32 {
        self.corners[0][1].into()
    }

    #[inline(always)]
    pub fn bottom(&self) -> i32 {
        self.corners[2][1].into()
    }

    /// Its corners along two axes, as a flat picture.
    #[inline(always)]
    pub fn flattened(&self, across: usize, up: usize) -> [(i32, i32); 3] {
        let corner = |at: usize| (self.corners[at][across].into(), self.corners[at][up].into());
        [corner(0), corner(1), corner(2)]
    }

    /// The least and the greatest coordinate on an axis.
    #[inline(always)]
    pub fn span(&self, axis: usize) -> (i32, i32) {
        let part = |corner: usize| i32::from(self.corners[corner][axis]);
        let (a, b, c) = (part(0), part(1), part(2));
        (a.min(b).min(c), a.max(b).max(c))
    }
}

/// A stored normal with the length of 4096 that games are given.
#[inline(always)]
pub fn shortened(normal: Vec3) -> Vec3 {
    normal.rounded_shift(NORMAL_BITS - 12)
}

/// Twice the signed area between two flat vectors.
#[inline(always)]
pub fn turn(a: (i32, i32), b: (i32, i32)) -> i64 {
    i64::from(a.0) * i64::from(b.1) - i64::from(a.1) * i64::from(b.0)
}

#[inline(always)]
pub fn dot_with_wide(a: Vec3, [x, y, z]: [i64; 3]) -> i64 {
    i64::from(a.x) * x + i64::from(a.y) * y + i64::from(a.z) * z
}

/// A share of a length, which [`Self::WHOLE`] is all of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Share(i32);

impl Share {
    const BITS: u32 = 24;
    pub const NONE: Self = Self(0);
    pub const WHOLE: Self = Self(1 << Self::BITS);

    /// `part` of `whole`, which is positive, kept from nothing to all.
    pub fn new(part: i64, whole: i64) -> Self {
        match part {
            ..=0 => Self::NONE,
            _ if part >= whole => Self::WHOLE,
            _ => {
                // The CPU divides only 32 bits, so this is long division, a byte at a time.
                let excess = (whole.ilog2() + 1).saturating_sub(Self::BITS);
                let (mut rest, whole) = ((part >> excess) as u32, (whole >> excess) as u32);
                let mut share = 0;
                for _ in 0..Self::BITS / 8 {
                    (share, rest) = ((share << 8) + (rest << 8) / whole, (rest << 8) % whole);
                }
                Self(share as i32)
            }
        }
    }

    /// That much of `vector`, to the nearest unit.
    #[inline]
    pub fn of(self, vector: Vec3) -> Vec3 {
        vector.scaled(self.0, Self::BITS)
    }
}
