//! Cutting flat lines and triangles down to a box, since the GPU drops any that is too large.

use crate::point::Point;

/// A corner, and four bytes that vary across the shape: a colour, or a texel's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corner {
    /// Where it is.
    pub at: Point,
    /// The bytes, each interpolated by itself.
    pub value: u32,
}

/// Room for a triangle cut by four sides, even if rounding dents it.
const MOST_CORNERS: usize = 12;

/// One side of a box: the points whose `axis` times `sign` is at most `limit`.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    sign: i32,
    limit: i32,
}

impl Side {
    fn all(min: Point, max: Point) -> [Self; 4] {
        [(0, -1, min.x()), (0, 1, max.x()), (1, -1, min.y()), (1, 1, max.y())]
            .map(|(axis, sign, edge)| Self { axis, sign, limit: sign * i32::from(edge) })
    }

    fn excess(self, corner: Corner) -> i32 {
        self.sign * i32::from([corner.at.x(), corner.at.y()][self.axis & 1]) - self.limit
    }

    /// Always works from the inside out, so that shapes which share an edge share its cut.
    fn crossing(self, inside: Corner, outside: Corner) -> Corner {
        let part = self.excess(inside).unsigned_abs();
        let whole = part + self.excess(outside).unsigned_abs();
        let mix = |from: i32, to: i32| {
            let step = (from.abs_diff(to) * part + whole / 2) / whole;
            from + (to - from).signum() * step as i32
        };
        let mix_axis = |from: i16, to: i16| mix(from.into(), to.into()) as i16;
        let (from, to) = (inside.value.to_le_bytes(), outside.value.to_le_bytes());
        Corner {
            at: Point::new(
                mix_axis(inside.at.x(), outside.at.x()),
                mix_axis(inside.at.y(), outside.at.y()),
            ),
            value: u32::from_le_bytes(
                [0, 1, 2, 3].map(|i| mix(from[i].into(), to[i].into()) as u8),
            ),
        }
    }

    /// The part of an edge that is inside.
    fn cut(self, [a, b]: [Corner; 2]) -> Option<[Corner; 2]> {
        match (self.excess(a) <= 0, self.excess(b) <= 0) {
            (true, true) => Some([a, b]),
            (true, false) => Some([a, self.crossing(a, b)]),
            (false, true) => Some([self.crossing(b, a), b]),
            (false, false) => None,
        }
    }
}

/// The part of a line from `min` to `max`, inclusive.
pub fn line(ends: [Corner; 2], min: Point, max: Point) -> Option<[Corner; 2]> {
    Side::all(min, max).into_iter().try_fold(ends, |ends, side| side.cut(ends))
}

/// Calls `piece` with triangles that cover the part of a triangle from `min` to `max`, inclusive.
pub fn triangle(corners: [Corner; 3], min: Point, max: Point, mut piece: impl FnMut([Corner; 3])) {
    let mut outline = [Corner::default(); MOST_CORNERS];
    outline[..3].copy_from_slice(&corners);
    let mut len = 3;
    for side in Side::all(min, max) {
        let (before, before_len) = (outline, len);
        len = 0;
        for index in 0..before_len {
            let edge = [before[index], before[(index + 1) % before_len]];
            let Some([start, end]) = side.cut(edge) else { continue };
            for corner in [Some(start), (end != edge[1]).then_some(end)].into_iter().flatten() {
                if let Some(slot) = outline.get_mut(len) {
                    *slot = corner;
                    len += 1;
                }
            }
        }
    }
    for index in 2..len {
        piece([outline[0], outline[index - 1], outline[index]]);
    }
}
