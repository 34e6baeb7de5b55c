//! A sphere that moves in short steps, and is pushed out of whatever it enters.

use super::grid::Grid;
use super::triangle::{shortened, turn, Share, Triangle, NORMAL_BITS};
use crate::model::Vec3;

/// The sphere moves in sixteenths of a unit, so that a slow one still slides along a slanting wall.
const FINE_BITS: u32 = 4;
const UNIT: i32 = 1 << FINE_BITS;
/// The cosine of 50 degrees, as the height of a stored normal.
const STEEPEST_FLOOR: i32 = 10_531;
/// How many surfaces may push the sphere after one step.
const MOST_PUSHES: usize = 8;

/// Where a sphere has come to, and what it touched on the way. Each normal has a length of 4096.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slide {
    /// Its middle.
    pub center: Vec3,
    /// The normal of the ground that it ends on, if it does. It can jump from there.
    pub floor: Option<Vec3>,
    /// The normal of the last wall or steep slope that turned it aside.
    pub wall: Option<Vec3>,
    /// The normal of the last surface that it bumped from below.
    pub ceiling: Option<Vec3>,
}

/// A surface that the sphere touches. `depth` is how far in it is, and less than 0 if it is just clear.
#[derive(Clone, Copy)]
struct Contact {
    normal: Vec3,
    depth: i32,
}

pub fn slide(grid: &Grid, center: Vec3, radius: i32, motion: Vec3) -> Slide {
    let (mut center, radius, motion) = (fine(center), radius << FINE_BITS, fine(motion));
    // This is never less than the length of the motion.
    let (x, y, z) = (motion.x.abs(), motion.y.abs(), motion.z.abs());
    let length = (x + y + z + x.max(y).max(z)) / 2;
    let steps = (length / (radius / 2) + 1).into();
    let (mut slide, mut moved) = (Slide::default(), Vec3::ZERO);
    for step in 1..=steps {
        let so_far = Share::new(step, steps).of(motion);
        let start = center + so_far - moved;
        moved = so_far;
        // A gap that is too narrow for it stops it.
        if let Some((settled, floor)) = settle(grid, start, radius, &mut slide) {
            (center, slide.floor) = (settled, floor);
        } else if settle(grid, center, radius, &mut Slide::default()).is_none() {
            // It was put inside something, and may leave.
            center = start;
        }
    }
    Slide { center: center.rounded_shift(FINE_BITS), ..slide }
}

/// Pushes the sphere out of the deepest surface until it is in none, and gives the floor there.
fn settle(
    grid: &Grid,
    mut center: Vec3,
    radius: i32,
    touched: &mut Slide,
) -> Option<(Vec3, Option<Vec3>)> {
    for _ in 0..MOST_PUSHES {
        let (deepest, floor) = contacts(grid, center, radius);
        // A push is rounded, so it may leave the sphere a sixteenth of a unit in.
        let Some(Contact { normal, depth }) = deepest.filter(|contact| contact.depth > 1) else {
            return Some((center, floor.map(shortened)));
        };
        if normal.y <= -STEEPEST_FLOOR {
            // Straight up, or its weight would carry it down every slope.
            center.y -= (depth << NORMAL_BITS) / -normal.y;
        } else {
            let kind =
                if normal.y >= STEEPEST_FLOOR { &mut touched.ceiling } else { &mut touched.wall };
            *kind = Some(shortened(normal));
            center += normal.scaled(depth, NORMAL_BITS);
        }
    }
    let (deepest, floor) = contacts(grid, center, radius);
    deepest.is_none_or(|contact| contact.depth <= UNIT).then_some((center, floor.map(shortened)))
}

/// The deepest contact, and the normal of the most level floor that the sphere touches.
#[inline(never)]
fn contacts(grid: &Grid, center: Vec3, radius: i32) -> (Option<Contact>, Option<Vec3>) {
    let reach = (radius >> FINE_BITS) + 2;
    let (middle, reach) = (center.rounded_shift(FINE_BITS), Vec3::new(reach, reach, reach));
    let (mut deepest, mut floor) = (None::<Contact>, None::<Vec3>);
    grid.each_near(middle - reach, middle + reach, |triangle| {
        // What is further off than a contact that has been found cannot be the deepest, or be touched
        // once that has pushed.
        let within = deepest.map(|it| it.depth).filter(|&depth| depth > 1).unwrap_or(-UNIT);
        let Some(contact) = contact(triangle, center, radius, radius - within) else { return };
        if deepest.is_none_or(|deepest| contact.depth > deepest.depth) {
            deepest = Some(contact);
        }
        if contact.normal.y <= floor.map_or(-STEEPEST_FLOOR, |floor| floor.y) {
            floor = Some(contact.normal);
        }
    });
    (deepest, floor)
}

/// How the sphere meets `triangle`, if that is within `reach` of its middle.
#[inline(always)]
fn contact(triangle: &Triangle, center: Vec3, radius: i32, reach: i32) -> Option<Contact> {
    let height = triangle.height_of(center, FINE_BITS);
    if height.abs() > reach {
        return None;
    }
    // The sphere cuts the plane in a circle, which on a floor is small, and misses most triangles. One
    // step of Newton's method gives a radius that is never too small.
    let (normal, guess) = (triangle.normal(), reach / 4 + 1);
    let circle = ((reach * reach - height * height) / guess + guess) / 2 + 3 * UNIT;
    let foot = (center - normal.scaled(height, NORMAL_BITS)).to_array();
    // Seen along the axis that the triangle faces most, no distance is longer than it really is.
    let (x, y, z) = (normal.x.abs(), normal.y.abs(), normal.z.abs());
    let (first, second, facing) = match y >= x && y >= z {
        true => (2, 0, normal.y),
        false if x >= z => (1, 2, normal.x),
        false => (0, 1, normal.z),
    };
    let (across, up) = if facing > 0 { (first, second) } else { (second, first) };
    let (corners, mut beyond) = (triangle.flattened(across, up), 0);
    for (number, (from, to)) in [(0, 1), (1, 2), (2, 0)].into_iter().enumerate() {
        let (from, to) = (corners[from], corners[to]);
        let edge = (to.0 - from.0, to.1 - from.1);
        let offset = (foot[across] - (from.0 << FINE_BITS), foot[up] - (from.1 << FINE_BITS));
        let within = turn(edge, offset);
        if within < 0 {
            if -within > i64::from(circle) * i64::from(edge.0.abs() + edge.1.abs()) {
                return None;
            }
            beyond |= 1 << number;
        }
    }
    let facing = if height < 0 { -normal } else { normal };
    if beyond == 0 {
        return Some(Contact { normal: facing, depth: radius - height.abs() });
    }
    let (away, distance) = nearest_edge(triangle, beyond, center, reach)?;
    let part = |part: i32| (part << NORMAL_BITS) / distance;
    let normal =
        if distance == 0 { facing } else { Vec3::new(part(away.x), part(away.y), part(away.z)) };
    Some(Contact { normal, depth: radius - distance })
}

/// The way to `center` from the nearest of the edges that have a bit in `edges`, and how long that is,
/// if it is within `reach`.
#[inline(never)]
fn nearest_edge(triangle: &Triangle, edges: u32, center: Vec3, reach: i32) -> Option<(Vec3, i32)> {
    let (corners, mut nearest) = (triangle.corners(), None);
    let mut least = i64::from(reach) * i64::from(reach);
    for number in (0..3).filter(|number| edges >> number & 1 != 0) {
        let (from, to) = (corners[number], corners[if number == 2 { 0 } else { number + 1 }]);
        let (edge, offset) = (to - from, center - fine(from));
        let along = Share::new(edge.wide_dot(offset), edge.wide_dot(edge) << FINE_BITS);
        let away = offset - along.of(fine(edge));
        if away.wide_dot(away) < least {
            (least, nearest) = (away.wide_dot(away), Some(away));
        }
    }
    Some((nearest?, (least as u32).isqrt() as i32))
}

#[inline(always)]
fn fine(Vec3 { x, y, z }: Vec3) -> Vec3 {
    Vec3::new(x << FINE_BITS, y << FINE_BITS, z << FINE_BITS)
}
