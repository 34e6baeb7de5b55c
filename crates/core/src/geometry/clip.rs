//! Cutting flat lines and triangles down to a box, since the GPU drops any that is too large.

/// A corner, and four bytes that vary across the shape: a colour, or a texel's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Corner<P = (i32, i32)> {
    /// Where it is.
    pub at: P,
    /// The bytes, each interpolated by itself.
    pub value: u32,
}

impl<P> Corner<P> {
    /// The same value at another place.
    #[inline(always)]
    pub fn with<Q>(self, at: Q) -> Corner<Q> {
        Corner { at, value: self.value }
    }
}

/// The first and the last point of a box.
pub type Bounds = [(i32, i32); 2];

/// Room for a triangle cut by four sides, even if rounding dents it.
const MOST_CORNERS: usize = 12;

/// One side of a box. It keeps the points up to `limit` if `is_last`, and otherwise those from it.
#[derive(Clone, Copy)]
struct Side {
    is_y: bool,
    is_last: bool,
    limit: i32,
}

impl Side {
    fn all([min, max]: Bounds) -> [Self; 4] {
        let side = |is_y, is_last, limit| Self { is_y, is_last, limit };
        [
            side(false, false, min.0),
            side(false, true, max.0),
            side(true, false, min.1),
            side(true, true, max.1),
        ]
    }

    #[inline(always)]
    fn coordinate(self, Corner { at: (x, y), .. }: Corner) -> i32 {
        if self.is_y {
            y
        } else {
            x
        }
    }

    #[inline(always)]
    fn keeps(self, corner: Corner) -> bool {
        let at = self.coordinate(corner);
        at == self.limit || (at < self.limit) == self.is_last
    }

    /// It always works from the inside out, so that shapes which share an edge share its cut.
    fn crossing(self, inside: Corner, outside: Corner) -> Corner {
        let part = u64::from(self.coordinate(inside).abs_diff(self.limit));
        let whole = u64::from(self.coordinate(inside).abs_diff(self.coordinate(outside)));
        let mix = |from: i32, to: i32| {
            let step = divide(u64::from(from.abs_diff(to)) * part + whole / 2, whole as u32);
            if to < from {
                from.wrapping_sub_unsigned(step)
            } else {
                from.wrapping_add_unsigned(step)
            }
        };
        let (from, to) = (inside.value.to_le_bytes(), outside.value.to_le_bytes());
        Corner {
            at: (mix(inside.at.0, outside.at.0), mix(inside.at.1, outside.at.1)),
            value: u32::from_le_bytes(
                [0, 1, 2, 3].map(|i| mix(from[i].into(), to[i].into()) as u8),
            ),
        }
    }

    /// The part of an edge that is inside.
    fn cut(self, [a, b]: [Corner; 2]) -> Option<[Corner; 2]> {
        match (self.keeps(a), self.keeps(b)) {
            (true, true) => Some([a, b]),
            (true, false) => Some([a, self.crossing(a, b)]),
            (false, true) => Some([self.crossing(b, a), b]),
            (false, false) => None,
        }
    }
}

/// A quotient that fits 32 bits. The console divides 64 bits in software, so most calls avoid that.
fn divide(dividend: u64, divisor: u32) -> u32 {
    match u32::try_from(dividend) {
        Ok(dividend) => dividend / divisor,
        Err(_) => (dividend / u64::from(divisor)) as u32,
    }
}

/// Whether every corner lies in the box.
pub fn holds(corners: &[Corner], [min, max]: Bounds) -> bool {
    corners
        .iter()
        .all(|&Corner { at: (x, y), .. }| min.0 <= x && x <= max.0 && min.1 <= y && y <= max.1)
}

/// Whether every corner lies beyond the same side of the box.
pub fn misses(corners: &[Corner], bounds: Bounds) -> bool {
    Side::all(bounds).iter().any(|side| !corners.iter().any(|&corner| side.keeps(corner)))
}

/// The part of a line that lies in the box.
pub fn line(ends: [Corner; 2], bounds: Bounds) -> Option<[Corner; 2]> {
    Side::all(bounds).into_iter().try_fold(ends, |ends, side| side.cut(ends))
}

/// Calls `piece` with triangles that cover the part of a triangle that lies in the box.
pub fn triangle(corners: [Corner; 3], bounds: Bounds, mut piece: impl FnMut([Corner; 3])) {
    let mut outline = [Corner::default(); MOST_CORNERS];
    outline[..3].copy_from_slice(&corners);
    let mut len = 3;
    for side in Side::all(bounds) {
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
