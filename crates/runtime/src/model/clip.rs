//! Finds where edges leave the space that the GPU can draw, and clips lines to it.
//!
//! An edge meets the planes in one order, and from its seen end, so the faces on both sides of it
//! get the same corners. The near plane comes late, since the others leave it little to cut.

use super::bounds::{Frustum, GUARD};
use super::corner::{project, FRACTION};
use super::emit::{emit_line, PieceCommand};
use super::render::{Context, Vertex};
use super::state::State;

/// Faces are cut a little outside the guard band, so that usable vertices are never cut off.
const CUT: i32 = GUARD + 5;

/// A corner, and a bit for each plane that it lies beyond: below, above, right, left, near and far.
/// With none, it is usable.
pub(super) type Corner = (Vertex, u32);

/// How far a place is on the seen side of the plane with this bit, in some unit of that plane's own.
#[inline(always)]
fn clearance([x, y, z]: [i32; 3], plane: u32, frustum: &Frustum) -> i64 {
    if plane >= 16 {
        return i64::from(if plane == 16 {
            z - (frustum.near << FRACTION)
        } else {
            (0xFFFF << FRACTION) - z
        });
    }
    let (offset, slope) = if plane & 3 != 0 { (y, CUT) } else { (x, 2 * CUT) };
    let offset = if plane & 5 != 0 { offset } else { -offset };
    i64::from(z) * i64::from(slope) - i64::from(offset) * i64::from(frustum.projection)
}

hot! { clipping:
    /// The planes that a corner lies beyond.
    fn planes_beyond(corner: &Vertex, frustum: &Frustum) -> u32 {
        if corner.is_usable() {
            return 0;
        }
        let bit = |plane: u32| (clearance(corner.place, plane, frustum) >> 63) as u32 & plane;
        bit(1) | bit(2) | bit(4) | bit(8) | bit(16) | bit(32)
    }
}

hot! { clipping:
    /// Where an edge meets `plane`, and which of the planes after that it lies beyond.
    pub(super) fn crossing(seen: &Vertex, unseen: &Vertex, plane: u32, frustum: &Frustum) -> Corner {
        let mut part = clearance(seen.place, plane, frustum).max(0) as u64;
        let mut whole = (part + clearance(unseen.place, plane, frustum).unsigned_abs()).max(1);
        while whole >> 24 != 0 {
            (part, whole) = (part >> 4, whole >> 4);
        }
        // Two steps of long division, as a 64-bit one is slow.
        let (part, whole) = ((part as u32) << 8, whole as u32);
        let share = (((part / whole) << 8) + ((part % whole) << 8) / whole) as i32;

        let mix = |a: i32, b: i32| a + ((i64::from(b - a) * i64::from(share) + 0x8000) >> 16) as i32;
        let along = |axis: usize| mix(seen.place[axis], unseen.place[axis]);
        let place = [along(0), along(1), along(2)];
        let mut corner = Vertex { screen: project(place, frustum), place, ..*seen };
        if seen.color != unseen.color || seen.texel != unseen.texel {
            corner.shade_toward(unseen, share);
        }
        let beyond = planes_beyond(&corner, frustum) & !(2 * plane - 1);
        if beyond == 0 {
            corner.make_usable(frustum);
        }
        (corner, beyond)
    }
}

pub(super) const fn first_of(planes: u32) -> u32 {
    planes & planes.wrapping_neg()
}

/// A copy of `corner` that is usable unless it lies beyond some planes, and which those are.
#[inline(never)]
pub(super) fn judged(corner: &Vertex, frustum: &Frustum) -> Corner {
    let (mut copy, beyond) = (*corner, planes_beyond(corner, frustum));
    if beyond == 0 && !copy.is_usable() {
        copy.make_usable(frustum);
    }
    (copy, beyond)
}

/// Draws what lies within the planes of a line.
#[inline(never)]
pub(super) fn clip_line(
    context: &mut Context<State>,
    a: &Vertex,
    b: &Vertex,
    command: PieceCommand,
) {
    let frustum = &context.state().frustum;
    let (mut a, mut b) = (judged(a, frustum), judged(b, frustum));
    while a.1 | b.1 != 0 {
        let plane = first_of(a.1 | b.1);
        match (a.1 & b.1, a.1 & plane) {
            (0, 0) => b = crossing(&a.0, &b.0, plane, frustum),
            (0, _) => a = crossing(&b.0, &a.0, plane, frustum),
            _ => return,
        }
    }
    emit_line(context, [&a.0, &b.0], command);
}
