//! Finds six quads that close around eight vertices, as a box's do, and pairs up opposite sides.

use super::layout::{slots, Kind, BLOCK_SIDES, HIDES_NEXT};
use super::record::indices;
use super::vertex_set::VertexSet;
use crate::model::Vec3;

/// How many units a corner may be out of true. Rounding a posed box gives this.
const UNEVENNESS: i32 = 2;

/// The same quad, from its next corner clockwise. That gives it the other diagonal.
fn turned<T>([a, b, c, d]: [T; 4]) -> [T; 4] {
    [b, d, a, c]
}

/// The position of the first of `quads` that has the edge from `from` to `to`, its corners from that
/// edge on, and whether those give it the other diagonal.
fn find(quads: &[[u8; 4]; 6], from: u8, to: u8) -> Option<(usize, [u8; 4], bool)> {
    for (position, &(mut quad)) in quads.iter().enumerate() {
        for turns in 0..4 {
            if (quad[0], quad[1]) == (from, to) {
                return Some((position, quad, turns % 2 == 1));
            }
            quad = turned(quad);
        }
    }
    None
}

/// If six `records` make a box, puts its sides in a block's order and marks those that hide the next.
/// Returns whether it then made them a block, which it does if that looks just the same.
pub(super) fn arrange(records: &mut [u32], kind: Kind, vertices: &mut VertexSet) -> Option<bool> {
    let size = kind.record_words();
    let mut quads = [[0; 4]; 6];
    quads
        .iter_mut()
        .zip(records.chunks_exact(size))
        .for_each(|(quad, record)| *quad = indices(record[0]));
    // The side beyond an edge runs along it the other way.
    let [a, b, c, d] = quads[0];
    let ([_, _, f, e], [_, _, g, h]) = (find(&quads, b, a)?.1, find(&quads, c, d)?.1);
    let corners = [a, b, c, d, e, f, g, h];
    let side = |&[a, b, c, d]: &[usize; 4]| [corners[a], corners[b], corners[c], corners[d]];
    let mut found = [(0, false); 6];
    for (found, order) in found.iter_mut().zip(&BLOCK_SIDES) {
        let wanted = side(order);
        let (position, quad, is_turned) = find(&quads, wanted[0], wanted[1])?;
        *found = ((quad[2], quad[3]) == (wanted[2], wanted[3])).then_some((position, is_turned))?;
    }
    if found.iter().fold(0, |taken, found| taken | 1 << found.0) != 0x3F {
        return None;
    }

    let mut before = [0; 6 * Kind(Kind::QUAD | Kind::LIT | Kind::TEXTURED).record_words()];
    before[..records.len()].copy_from_slice(records);
    let mut places = [Vec3::ZERO; 8];
    places
        .iter_mut()
        .zip(&corners)
        .for_each(|(place, &index)| *place = vertices.position(index).into());
    let shape = |&[a, b, c, d]: &[usize; 4]| [&places[a], &places[b], &places[c], &places[d]];
    let mut is_block = !kind.has(Kind::TEXTURED);
    for (index, (record, &(position, is_turned))) in
        records.chunks_exact_mut(size).zip(&found).enumerate()
    {
        record.copy_from_slice(&before[position * size..][..size]);
        let (own, opposite) = (shape(&BLOCK_SIDES[index]), shape(&BLOCK_SIDES[index ^ 1]));
        is_block = is_block && record[1] == before[1] && (!is_turned || is_trapezoid(own));
        let hides = index % 2 == 0 && is_behind(own, opposite) && is_behind(opposite, own);
        let z = &mut record[kind.normal_z_at(0)];
        *z = *z & !HIDES_NEXT | if hides { HIDES_NEXT } else { 0 };
    }
    is_block = is_block && vertices.put_together(&corners);
    if is_block {
        records
            .chunks_exact_mut(size)
            .zip(&BLOCK_SIDES)
            .for_each(|(record, order)| record[0] = slots(side(order)));
    }
    Some(is_block)
}

fn reach(vector: Vec3) -> i32 {
    vector.x.abs().max(vector.y.abs()).max(vector.z.abs())
}

/// Whether two opposite edges run the same way, which makes a quad flat and convex.
fn is_trapezoid([&a, &b, &c, &d]: [&Vec3; 4]) -> bool {
    let agree = |first: Vec3, second: Vec3| {
        let (first_reach, second_reach) = (reach(first), reach(second));
        first_reach.max(second_reach) >> 14 == 0
            && first.dot(second) > 0
            && reach(first.cross(second)) <= UNEVENNESS * (first_reach + second_reach)
    };
    reach(b - a - (d - c)) <= UNEVENNESS || agree(b - a, d - c) || agree(c - a, d - b)
}

/// Whether every corner of `face` lies the same way behind the plane of `other`.
fn is_behind(face: [&Vec3; 4], [&origin, &right, &below, _]: [&Vec3; 4]) -> bool {
    let mut normal = Vec3::outward(right - origin, below - origin);
    while reach(normal) >> 13 != 0 {
        normal = Vec3::new(normal.x >> 3, normal.y >> 3, normal.z >> 3);
    }
    let (mut least, mut most) = (i32::MAX, i32::MIN);
    for &&corner in &face {
        let height = normal.dot(corner - origin);
        (least, most) = (least.min(height), most.max(height));
    }
    most < 0 && most - least <= UNEVENNESS * (normal.x.abs() + normal.y.abs() + normal.z.abs())
}
