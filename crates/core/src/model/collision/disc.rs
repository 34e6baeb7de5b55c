//! The part of a disc that has a floor beneath it, as parallel lines across it.

use super::grid::Grid;
use super::triangle::NORMAL_BITS;
use super::Hit;
use crate::model::Vec3;

const MOST_ROWS: usize = 32;
/// The cosine of 45 degrees, as the product of a stored normal and a [`Hit`]'s.
const SAME_SLOPE: i64 = 2896 << NORMAL_BITS;

/// Takes the two ends of each line in turn, or `None` for one that has no floor.
pub type RowReceiver<'a> = &'a mut dyn FnMut(Option<[Vec3; 2]>);

/// A place seen from above, measured from the disc's middle.
#[derive(Clone, Copy)]
struct Spot {
    across: i32,
    along: i32,
}

/// A line across the disc, and the part of it that has a floor.
#[derive(Clone, Copy, Default)]
struct Row {
    along: i32,
    left: i32,
    right: i32,
}

struct Disc {
    floor: Hit,
    radius: i32,
    /// The level direction in which the rows follow each other, with a length of 4096.
    ahead: Vec3,
}

pub fn slice(grid: &Grid, floor: Hit, radius: i32, ahead: Vec3, rows: usize, take: RowReceiver) {
    let ahead = match (Vec3 { y: 0, ..ahead }) {
        Vec3::ZERO => Vec3::new(0, 0, 4096),
        level => level.unit().into(),
    };
    let (disc, rows) = (Disc { floor, radius, ahead }, rows.clamp(2, MOST_ROWS));

    // The end rows lie inside the rim, so that the disc does not come to a point there.
    let reach = radius - radius / 20;
    let mut storage = [Row::default(); MOST_ROWS];
    let rows = &mut storage[..rows];
    let (first, last) = disc.measure(grid, (-reach, reach), rows);
    // Where the floor ends sooner, they are laid again just inside its edge, which rounding may have tilted.
    if first + 2 > -reach || last - 2 < reach {
        disc.measure(grid, ((first + 2).max(-reach), (last - 2).min(reach)), rows);
    }
    for &Row { along, left, right } in &*rows {
        let half = half_chord(radius, along);
        let (left, right) = (left.max(-half), right.min(half));
        take((left <= right).then(|| [disc.point(left, along), disc.point(right, along)]));
    }
}

/// Half the length of the line across a disc at `along` from its middle. No line is shorter than three
/// tenths of the diameter, so three steps of Newton's method are enough.
#[inline(always)]
fn half_chord(radius: i32, along: i32) -> i32 {
    let square = (radius * radius - along * along).max(0) as u32;
    (0..3).fold(radius as u32, |half, _| (half + square / half.max(1)) / 2) as i32
}

/// Widens each of `rows` to where an edge crosses it.
#[inline(never)]
fn widen(rows: &mut [Row], from: Spot, to: Spot) {
    let (from, to) = if from.along < to.along { (from, to) } else { (to, from) };
    let mut rows = rows.iter_mut().skip_while(|row| row.along < from.along);
    let Some(first) = rows.next().filter(|row| row.along < to.along) else { return };
    let slope = ((to.across - from.across) << 14) / (to.along - from.along);
    let widen = |row: &mut Row| {
        let across = from.across + (((row.along - from.along) * slope + 0x2000) >> 14);
        (row.left, row.right) = (across.min(row.left), across.max(row.right));
    };
    widen(first);
    rows.take_while(|row| row.along < to.along).for_each(widen);
}

impl Disc {
    /// Lays `rows` evenly from `first` to `last`, each across the triangles that carry on from the one
    /// beneath the disc's middle. Returns how far those reach each way.
    #[inline(never)]
    fn measure(&self, grid: &Grid, (first, last): (i32, i32), rows: &mut [Row]) -> (i32, i32) {
        let step = ((last - first) << 8) / (rows.len() as i32 - 1);
        for (number, row) in (0..).zip(&mut *rows) {
            let along = first + ((step * number + 128) >> 8);
            *row = Row { along, left: i32::MAX, right: i32::MIN };
        }
        let (Hit { point, normal }, radius) = (self.floor, self.radius);
        let (rise, mut least, mut most) = (radius / 2 + 1, 0, 0);
        // Around a level floor, this leaves out steps, and most of what lies beneath, before any product.
        let reach =
            Vec3::new(radius, if normal.y == -4096 { rise / 4 + 2 } else { radius }, radius);
        grid.each_near(point - reach, point + reach, |triangle| {
            if triangle.normal().wide_dot(normal).abs() < SAME_SLOPE
                || triangle.height_of(point, 0).abs() > rise
            {
                return;
            }
            let [a, b, c] = triangle.corners();
            let (a, b, c) = (self.spot(a), self.spot(b), self.spot(c));
            least = least.min(a.along).min(b.along).min(c.along);
            most = most.max(a.along).max(b.along).max(c.along);
            widen(rows, a, b);
            widen(rows, b, c);
            widen(rows, c, a);
        });
        (least, most)
    }

    #[inline(always)]
    fn spot(&self, point: Vec3) -> Spot {
        let (Vec3 { x, z, .. }, ahead) = (point - self.floor.point, self.ahead);
        Spot {
            across: (x * ahead.z - z * ahead.x + 2048) >> 12,
            along: (x * ahead.x + z * ahead.z + 2048) >> 12,
        }
    }

    fn point(&self, across: i32, along: i32) -> Vec3 {
        let (Hit { point, normal }, ahead) = (self.floor, self.ahead);
        let x = (along * ahead.x + across * ahead.z + 2048) >> 12;
        let z = (along * ahead.z - across * ahead.x + 2048) >> 12;
        // Past 60 degrees it lies less steeply than the surface, or it would be drawn out without end.
        let y = match normal.y {
            _ if normal.x | normal.z == 0 => 0,
            _ => (x * normal.x + z * normal.z) / (-normal.y).max(2048),
        };
        point + Vec3::new(x, y, z)
    }
}
