//! Corners in the camera's space, as cutting a face makes them.

use clutch_core::halves::pack;

use super::bounds::Frustum;
use super::render::{Flags, Projected, Vertex};
use crate::hw::gte;

/// Places here have this many bits of fraction.
pub(super) const FRACTION: u32 = 4;

impl Vertex {
    #[inline(always)]
    pub(super) fn is_usable(&self) -> bool {
        self.screen.z & Flags::UNUSABLE == 0
    }

    /// Its whole texel.
    #[inline(always)]
    pub(super) fn uv(&self) -> [u8; 2] {
        [(self.texel >> 8) as u8, (self.texel >> 24) as u8]
    }

    /// Becomes the point halfway between two others in space, which is not halfway on screen.
    #[inline(always)]
    pub(super) fn set_between(&mut self, from: &Self, to: &Self, frustum: &Frustum) {
        let mean = |a: u32, b: u32, low_bits: u32| (a & b) + ((a ^ b) & !low_bits) / 2;
        let ([x, y, z], [to_x, to_y, to_z]) = (from.place, to.place);
        self.color = mean(from.color, to.color, 0x0101_0101);
        self.texel = mean(from.texel, to.texel, 0x0001_0001);
        self.place = [(x + to_x) >> 1, (y + to_y) >> 1, (z + to_z) >> 1];
        self.screen = project(self.place, frustum);
        if !self.is_usable() && from.is_usable() & to.is_usable() {
            self.make_usable(frustum);
        }
    }

    /// Moves its colour and texel `share` of the way to `other`'s, with 2^16 as all of it.
    #[inline(never)]
    pub(super) fn shade_toward(&mut self, other: &Self, share: i32) {
        let field = |from: u32, to: u32, shift: u32, mask: u32| {
            let (from, to) = ((from >> shift & mask) as i32, (to >> shift & mask) as i32);
            ((from + (((to - from) * (share >> 1) + 0x4000) >> 15)) as u32) << shift
        };
        let channel = |shift| field(self.color, other.color, shift, 0xFF);
        let texel = |shift| field(self.texel, other.texel, shift, 0xFFFF);
        (self.color, self.texel) = (channel(0) | channel(8) | channel(16), texel(0) | texel(16));
    }

    /// Brings within the GPU's reach a corner that lies within the planes, but for rounding.
    #[inline(never)]
    pub(super) fn make_usable(&mut self, frustum: &Frustum) {
        let (point, z) = (self.screen, self.place[2]);
        let within = |at: i32, half: i32, most: i32| at.max(half - most).min(half + most);
        let x = within(point.x(), frustum.half_width, 511);
        let xy = pack(x, within(point.y(), frustum.half_height, 255));
        let depth = (z >> FRACTION).max(frustum.near).min(0xFFFF);
        let flags = frustum.screen_flags(xy) | frustum.depth_flags(depth);
        self.screen = Projected { xy, z: depth as u32 | flags & !Flags::UNUSABLE };
    }
}

/// A place in the camera's space, from its whole units.
#[inline(always)]
pub(super) fn with_fraction([x, y, z]: [i32; 3]) -> [i32; 3] {
    [x << FRACTION, y << FRACTION, z << FRACTION]
}

hot! { subdivision:
    /// Finds where `vertex` lies in the camera's space.
    pub(super) fn place(vertex: gte::Vector, place: &mut [i32; 3]) {
        *place = with_fraction(gte::place(vertex));
    }
}

/// Projects a place at any depth, and gives it its flags.
#[inline(always)]
pub(super) fn project(place: [i32; 3], frustum: &Frustum) -> Projected {
    let (xy, depth) = (gte::project_place(place), place[2] >> FRACTION);
    Projected {
        xy,
        z: depth as u32 & 0xFFFF | frustum.screen_flags(xy) | frustum.depth_flags(depth),
    }
}

/// Whether a triangle runs clockwise as seen from the camera, wherever its corners are.
#[inline(never)]
pub(super) fn is_clockwise(a: &Vertex, b: &Vertex, c: &Vertex) -> bool {
    let [x, y, z] = a.place;
    let edge = |&Vertex { place: [to_x, to_y, to_z], .. }| (to_x - x, to_y - y, to_z - z);
    let (b, c) = (edge(b), edge(c));
    // With 15 bits and a sign each, the cross product fits.
    let (size, mut shift) =
        (b.0.abs() | b.1.abs() | b.2.abs() | c.0.abs() | c.1.abs() | c.2.abs(), FRACTION);
    while size >> shift >= 1 << 14 {
        shift += 1;
    }
    let narrow = |(x, y, z): (i32, i32, i32)| (x >> shift, y >> shift, z >> shift);
    let (b, c) = (narrow(b), narrow(c));
    let term = |normal: i32, place: i32| i64::from(normal) * i64::from(place);
    term(b.1 * c.2 - b.2 * c.1, x) + term(b.2 * c.0 - b.0 * c.2, y) + term(b.0 * c.1 - b.1 * c.0, z)
        > 0
}
