//! Where a straight line first meets a surface.

use super::grid::Grid;
use super::triangle::{dot_with_wide, shortened, turn, Share, Triangle};
use crate::model::Vec3;

/// The most that a rounded normal can misplace the plane of the largest triangle.
const PLANE_ERROR: i32 = 10;

/// A point on a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Where it is, to the nearest unit.
    pub point: Vec3,
    /// The way that the surface faces, on the side that was met, with a length of 4096. Level ground
    /// has a `y` of −4096.
    pub normal: Vec3,
}

/// A line's first meeting with the triangles that it has been tried against.
struct Ray<'a> {
    from: Vec3,
    way: Vec3,
    nearest: Option<(Share, &'a Triangle)>,
}

impl<'a> Ray<'a> {
    /// Möller and Trumbore's test. It is exact in whole numbers, so no ray slips between two
    /// triangles that share an edge.
    #[inline(never)]
    fn try_against(&mut self, triangle: &'a Triangle) {
        let [a, b, c] = triangle.corners();
        let (mut first, mut second, offset) = (b - a, c - a, self.from - a);
        let mut across = self.way.wide_cross(second);
        let mut whole = dot_with_wide(first, across);
        if whole < 0 {
            (first, second, whole) = (second, first, -whole);
            across = self.way.wide_cross(second);
        }
        let along_first = dot_with_wide(offset, across);
        if whole == 0 || along_first < 0 || along_first > whole {
            return;
        }
        let upright = offset.wide_cross(first);
        let along_second = dot_with_wide(self.way, upright);
        if along_second < 0 || along_first + along_second > whole {
            return;
        }
        let along_ray = dot_with_wide(second, upright);
        if (0..=whole).contains(&along_ray) {
            let share = Share::new(along_ray, whole);
            if self.nearest.is_none_or(|(nearest, _)| share < nearest) {
                self.nearest = Some((share, triangle));
            }
        }
    }

    /// Whether all of `triangle` lies to one side of it, as seen from above.
    #[inline(always)]
    fn passes_by(&self, triangle: &Triangle) -> bool {
        let (Vec3 { x, z, .. }, [a, b, c]) = (self.from, triangle.flattened(0, 2));
        let side = |at: (i32, i32)| turn((self.way.x, self.way.z), (at.0 - x, at.1 - z));
        match side(a) {
            1.. => side(b) > 0 && side(c) > 0,
            0 => false,
            _ => side(b) < 0 && side(c) < 0,
        }
    }

    fn hit(&self) -> Option<Hit> {
        let (share, triangle) = self.nearest?;
        let normal = shortened(triangle.normal());
        let normal = if normal.wide_dot(self.way) > 0 { -normal } else { normal };
        Some(Hit { point: self.from + share.of(self.way), normal })
    }
}

pub fn straight_down(grid: &Grid, from: Vec3) -> Option<Hit> {
    // The Y of the highest surface so far, with eight bits of fraction.
    let (mut highest, mut floor) = (i32::MAX, None);
    grid.each_beneath(from, |triangle| {
        if let Some(y) = crossing(triangle, from).filter(|y| (from.y << 8..highest).contains(y)) {
            (highest, floor) = (y, Some(triangle));
        }
        highest >> 8
    });
    let normal = shortened(floor?.normal());
    let point = Vec3 { y: (highest + 128) >> 8, ..from };
    Some(Hit { point, normal: if normal.y > 0 { -normal } else { normal } })
}

/// The Y at which an upright line through `point` meets `triangle`, with eight bits of fraction.
#[inline(always)]
fn crossing(triangle: &Triangle, point: Vec3) -> Option<i32> {
    let [a, b, c] = triangle.flattened(0, 2).map(|(x, z)| (x - point.x, z - point.z));
    // These are the weights of the corners. They are exact, so no line slips between two triangles.
    let (first, second, third) = (turn(b, c), turn(c, a), turn(a, b));
    let whole = first + second + third;
    if whole == 0 || (first | second | third < 0 && -first | -second | -third < 0) {
        return None;
    }
    let (top, middle) = (triangle.top(), triangle.corners()[1].y);
    let drop = triangle.bottom() - top;
    if drop == 0 {
        return Some(top << 8);
    }
    let weighted = second * i64::from(middle - top) + third * i64::from(drop);
    let share = Share::new(weighted.abs(), whole.abs() * i64::from(drop));
    Some((top << 8) + share.of(Vec3::new(0, drop << 8, 0)).y)
}

/// Goes along in pieces no longer than a cell, and stops after the first that holds a meeting.
pub fn cast(grid: &Grid, from: Vec3, to: Vec3) -> Option<Hit> {
    let mut ray = Ray { from, way: to - from, nearest: None };
    let reach = ray.way.x.abs().max(ray.way.z.abs());
    let pieces = (reach >> grid.header.cell_bits) + 1;
    let mut start = from;
    for piece in 1..=pieces {
        let share = Share::new(piece.into(), pieces.into());
        let end = from + share.of(ray.way);
        // The ends of a piece are rounded.
        let margin = Vec3::new(1, 1, 1);
        grid.each_near(start.min(end) - margin, start.max(end) + margin, |triangle| {
            if ray.passes_by(triangle) {
                return;
            }
            let (a, b) = (triangle.height_of(start, 0), triangle.height_of(end, 0));
            if a.min(b) <= PLANE_ERROR && a.max(b) >= -PLANE_ERROR {
                ray.try_against(triangle);
            }
        });
        if ray.nearest.is_some_and(|(nearest, _)| nearest <= share) {
            break;
        }
        start = end;
    }
    ray.hit()
}
