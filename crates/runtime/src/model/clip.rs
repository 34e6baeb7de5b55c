//! Corners in the camera's space, and clipping them to what the GPU can take.

use super::bounds::{Frustum, GUARD};
use crate::hw::gte::{hot, Flags, Projected};

/// Places here have this many bits of fraction.
pub(super) const FRACTION: u32 = 4;

/// A triangle gains at most one corner from each plane.
const MOST_CORNERS: usize = 3 + PLANES;
const PLANES: usize = 6;
/// Faces are cut a little outside the guard band, so that usable vertices are never cut off.
const CUT: i32 = GUARD + 5;

/// A corner of a face or of a piece of one.
#[derive(Clone, Copy, Default)]
pub(super) struct Vertex {
    pub place: [i32; 3],
    pub screen: Projected,
    /// Lit, but not yet fogged.
    pub color: u32,
    /// U and V, each in 8.8.
    pub texel: u32,
}

impl Vertex {
    #[inline(always)]
    pub fn is_usable(&self) -> bool {
        self.screen.z & Flags::UNUSABLE == 0
    }

    hot! { cut
        /// The point halfway to `other` in space, which is not halfway on screen.
        pub fn halfway(&self, other: &Self, frustum: &Frustum) -> Self {
            let mean = |a: u32, b: u32, low_bits: u32| (a & b) + ((a ^ b) & !low_bits) / 2;
            let along = |axis: usize| (self.place[axis] + other.place[axis]) >> 1;
            let place = [along(0), along(1), along(2)];
            let is_usable = self.is_usable() & other.is_usable();
            Self {
                place,
                screen: if is_usable { project(&place, frustum) } else { try_project(&place, frustum) },
                color: mean(self.color, other.color, 0x0101_0101),
                texel: mean(self.texel, other.texel, 0x0001_0001),
            }
        }
    }

    /// The point `share` of the way to `other`, with 2^16 as all of it. It is not yet projected.
    fn toward(&self, other: &Self, share: i32) -> Self {
        let mix =
            |a: i32, b: i32| a + ((i64::from(b - a) * i64::from(share) + 0x8000) >> 16) as i32;
        let field = |a: u32, b: u32, shift: u32, mask: u32| {
            (mix((a >> shift & mask) as i32, (b >> shift & mask) as i32) as u32) << shift
        };
        let along = |axis: usize| mix(self.place[axis], other.place[axis]);
        let channel = |shift| field(self.color, other.color, shift, 0xFF);
        let texel = |shift| field(self.texel, other.texel, shift, 0xFFFF);
        Self {
            place: [along(0), along(1), along(2)],
            screen: Projected { xy: 0, z: Flags::UNUSABLE },
            color: channel(0) | channel(8) | channel(16),
            texel: texel(0) | texel(16),
        }
    }
}

hot! { cut
    /// Projects a place or, if it lies beyond a plane, finds only its flags.
    pub(super) fn try_project(place: &[i32; 3], frustum: &Frustum) -> Projected {
        let depth = place[2];
        // With at most 18 bits each, the products fit.
        let shift = if (place[0].abs() | place[1].abs() | depth.abs()) >> 18 == 0 { 0 } else { 8 };
        let scaled = |axis: usize| (place[axis] >> shift).wrapping_mul(frustum.projection);
        let (x, y, z) = (scaled(0), scaled(1), depth >> shift);
        let is_near = depth < frustum.near << FRACTION;
        if !is_near && depth <= 0xFFFF << FRACTION && (x.abs() >> 1).max(y.abs()) <= GUARD * z {
            return project(place, frustum);
        }
        let flag = |set: bool, flag: u32| u32::from(set) * flag;
        let (across, down) = ((frustum.half_width + 1) * z, (frustum.half_height + 1) * z);
        let flags = flag(is_near, Flags::TOO_NEAR)
            | flag(depth >= frustum.far << FRACTION, Flags::TOO_FAR)
            | flag(-x > across, Flags::LEFT)
            | flag(x > across, Flags::RIGHT)
            | flag(-y > down, Flags::ABOVE)
            | flag(y > down, Flags::BELOW);
        Projected { xy: 0, z: Flags::UNUSABLE | flags }
    }
}

hot! { cut
    /// Projects a place that lies within the planes. Unlike the GTE, this works at any depth.
    fn project(&[x, y, z]: &[i32; 3], frustum: &Frustum) -> Projected {
        let z = z.max(1);
        let pixels = |offset: i32, most: i32| {
            // Raised by `most`, so that the division rounds the same way on both sides of the centre.
            let raised = offset.wrapping_mul(frustum.projection).wrapping_add(most * z + z / 2);
            (raised.max(0) as u32 / z as u32).min(2 * most as u32) as i32 - most
        };
        let (x, y) = (frustum.half_width + pixels(x, 511), frustum.half_height + pixels(y, 255));
        let point =
            Projected { xy: x as u16 as u32 | (y as u32) << 16, z: (z as u32 >> FRACTION).min(0xFFFF) };
        Projected { z: point.z | frustum.screen_flags(point), ..point }
    }
}

/// How far a place is on the seen side of a plane, in some unit of that plane's own.
fn clearance([x, y, z]: [i32; 3], plane: usize, frustum: &Frustum) -> i64 {
    let (offset, slope) = match plane {
        0 => return i64::from(z - (frustum.near << FRACTION)),
        1 => return i64::from((0xFFFF << FRACTION) - z),
        2 => (y, CUT),
        3 => (-y, CUT),
        4 => (x, 2 * CUT),
        _ => (-x, 2 * CUT),
    };
    i64::from(z) * i64::from(slope) - i64::from(offset) * i64::from(frustum.projection)
}

/// Where an edge meets a plane. Starting from the seen end gives the same point for both faces.
fn crossing(seen: (&Vertex, i64), unseen: (&Vertex, i64)) -> Vertex {
    let (mut part, mut whole) = (seen.1 as u64, (seen.1 - unseen.1) as u64);
    while whole >> 24 != 0 {
        (part, whole) = (part >> 4, whole >> 4);
    }
    // Two steps of long division, as a 64-bit one is slow.
    let (part, whole) = ((part as u32) << 8, whole as u32);
    let share = ((part / whole) << 8) + ((part % whole) << 8) / whole;
    seen.0.toward(unseen.0, share as i32)
}

/// A convex polygon or a line.
pub(super) struct Outline {
    corners: [Vertex; MOST_CORNERS],
    count: usize,
}

impl Outline {
    /// The part of a triangle or a line that lies within the planes, with every corner usable.
    pub fn clipped(corners: &[&Vertex], frustum: &Frustum) -> Self {
        let mut outline = Self { corners: Default::default(), count: corners.len() };
        outline.corners.iter_mut().zip(corners).for_each(|(own, corner)| *own = **corner);
        for plane in 0..PLANES {
            outline.clip(plane, corners.len() == 2, frustum);
        }
        for corner in
            outline.corners[..outline.count].iter_mut().filter(|corner| !corner.is_usable())
        {
            corner.screen = project(&corner.place, frustum);
        }
        outline
    }

    pub fn corners(&self) -> &[Vertex] {
        &self.corners[..self.count]
    }

    /// Replaces the stretch of corners that lies beyond `plane` with the two crossings.
    fn clip(&mut self, plane: usize, is_line: bool, frustum: &Frustum) {
        let (count, corners) = (self.count, &mut self.corners);
        let clear = |corner: &Vertex| clearance(corner.place, plane, frustum);
        let is_beyond = |corner: &Vertex| !corner.is_usable() && clear(corner) < 0;
        let beyond = corners[..count]
            .iter()
            .rev()
            .fold(0, |bits, corner| bits << 1 | u32::from(is_beyond(corner)));
        if beyond == 0 {
            return;
        }
        if beyond + 1 == 1 << count {
            self.count = 0;
            return;
        }
        let cross = |seen: &Vertex, unseen: &Vertex| {
            crossing((seen, clear(seen).max(0)), (unseen, clear(unseen)))
        };
        if is_line {
            let unseen = beyond as usize / 2;
            corners[unseen] = cross(&corners[1 - unseen], &corners[unseen]);
            return;
        }
        let next = |index: usize| if index + 1 == count { 0 } else { index + 1 };
        let step = |from: u32, to: u32| {
            (0..count).find(|&i| beyond >> i & 1 == from && beyond >> next(i) & 1 == to)
        };
        let (Some(last_seen), Some(last_unseen)) = (step(0, 1), step(1, 0)) else { return };
        let leaving = cross(&corners[last_seen], &corners[next(last_seen)]);
        let entering = cross(&corners[next(last_unseen)], &corners[last_unseen]);
        let kept = if last_seen < last_unseen {
            // The stretch lies in the middle: keep what is before it, and move up what is after.
            corners.copy_within(last_unseen + 1..count, last_seen + 3);
            self.count = count + 2 - (last_unseen - last_seen);
            last_seen + 1
        } else {
            corners.copy_within(last_unseen + 1..last_seen + 1, 0);
            self.count = last_seen - last_unseen + 2;
            last_seen - last_unseen
        };
        (corners[kept], corners[kept + 1]) = (leaving, entering);
    }
}

/// Whether a triangle runs clockwise as seen from the camera, wherever its corners are.
pub(super) fn is_clockwise(a: &Vertex, b: &Vertex, c: &Vertex) -> bool {
    if a.is_usable() & b.is_usable() & c.is_usable() {
        let (a, b, c) = (a.screen, b.screen, c.screen);
        return (b.x() - a.x()) * (c.y() - a.y()) > (c.x() - a.x()) * (b.y() - a.y());
    }
    // In whole units, edges have 21 bits and places 22, so that the volume fits.
    let edge = |to: &Vertex, axis: usize| i64::from((to.place[axis] - a.place[axis]) >> FRACTION);
    let term = |x: usize, y: usize, z: usize| {
        (edge(b, y) * edge(c, z) - edge(b, z) * edge(c, y))
            .wrapping_mul(i64::from(a.place[x] >> FRACTION))
    };
    term(0, 1, 2).wrapping_add(term(1, 2, 0)).wrapping_add(term(2, 0, 1)) > 0
}
