//! Pairs up quads that stand back to back, such as a box's sides. At most one of the two can be
//! seen, so when the first is, the renderer need not test the second.

use super::layout::{slot, Kind, HIDES_NEXT};
use super::vertex_set::VertexSet;
use crate::model::Vec3;

/// How many of the following faces are tried as a face's opposite.
const REACH: usize = 5;
/// How far from parallel two faces may be, in 4096ths of a unit. Rounding a posed box gives this.
const UNEVENNESS: i32 = 2 * 4096;

/// Reorders the records of a run, and marks the first of each pair.
pub(super) fn pair_up(records: &mut [u32], kind: Kind, vertices: &VertexSet) {
    let size = kind.record_words();
    let mut rest = records;
    while let Some((first, after)) = rest.split_at_mut_checked(size) {
        let found = after.chunks_exact(size).take(REACH).position(|other| {
            normals_cancel(first, other, kind)
                && is_behind(other[0], first[0], vertices)
                && is_behind(first[0], other[0], vertices)
        });
        rest = after;
        if let Some(index) = found {
            first[0] |= HIDES_NEXT;
            (0..size).for_each(|word| rest.swap(word, index * size + word));
            rest = &mut rest[size..];
        }
    }
}

/// A quick first test. Normals need not agree with the corners, so it does not decide.
fn normals_cancel(a: &[u32], b: &[u32], kind: Kind) -> bool {
    let cancel = |at: usize, shift: u32| {
        ((a[at] >> shift) as i16).wrapping_add((b[at] >> shift) as i16).unsigned_abs() < 64
    };
    cancel(kind.normal_xy_at(0), 0)
        && cancel(kind.normal_xy_at(0), 16)
        && cancel(kind.normal_z_at(0), 0)
}

/// Whether every corner of `face` lies the same way behind the plane of `other`.
fn is_behind(face: u32, other: u32, vertices: &VertexSet) -> bool {
    let corner =
        |slots: u32, index: usize| Vec3::from(vertices.position(slot(slots, index) as usize / 8));
    let origin = corner(other, 0);
    let [x, y, z] =
        Vec3::normal(corner(other, 1) - origin, corner(other, 2) - origin).map(i32::from);
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for index in 0..4 {
        let offset = corner(face, index) - origin;
        let height = offset.x * x + offset.y * y + offset.z * z;
        (least, most) = (least.min(height), most.max(height));
    }
    (x | y | z) != 0 && most <= 0 && most - least <= UNEVENNESS
}
