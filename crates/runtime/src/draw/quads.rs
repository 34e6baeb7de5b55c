//! A sprite as quads, since the GPU cannot scale a rectangle and the earliest cannot flip one.

use clutch_core::clip::Corner;
use clutch_core::math::Angle;
use clutch_core::point::Point;

use super::axis::{Axis, Stop};
use super::encoder::Encoder;
use super::polygon::Fill;
use crate::hw::cpu::{opaque, unroll};

#[derive(Clone, Copy)]
pub struct Quads {
    pub fill: Fill,
    pub across: Axis,
    pub down: Axis,
}

impl Quads {
    /// The step from its corner to its centre.
    #[inline(always)]
    pub fn half_size(&self) -> (i32, i32) {
        (self.across.pixels >> 1, self.down.pixels >> 1)
    }

    /// Whether either axis is [coarse](Axis::is_coarse).
    #[inline(always)]
    pub fn is_coarse(&self) -> bool {
        self.across.is_coarse() | self.down.is_coarse()
    }

    /// The same turned by `angle`, if that is whole quarters, which keep every texel.
    #[inline(always)]
    pub fn turned_square(&self, angle: Angle) -> Option<Self> {
        let quarters = angle.raw() / Angle::QUARTER.raw();
        let (across, down) = match quarters % 2 {
            0 => (self.across, self.down),
            _ => (self.down.reversed(true), self.across),
        };
        let (across, down) = (across.reversed(quarters >= 2), down.reversed(quarters >= 2));
        is_square(angle).then_some(Self { across, down, ..*self })
    }

    /// Draws it with its corner `at`, or returns false if it leaves the guard band. It may not
    /// be [coarse](Self::is_coarse).
    #[inline(always)]
    pub fn draw_upright(self, encoder: &mut Encoder, at: Point) -> bool {
        let Self { fill, across, down } = self;
        let place = |x: i32, y: i32| at + Point::wrapping(x, y);
        let corner = |at: Point| Corner { at, value: 0 };
        if !encoder.fits([corner(at), corner(place(across.pixels, down.pixels))]) {
            return false;
        }
        if let (Some(columns), Some(rows)) = (across.ends(), down.ends()) {
            encoder.push_polygon(fill, corners(columns, rows, place));
        } else {
            let (columns, rows) = (across.stops(), down.stops());
            encoder
                .with_copy(|encoder| draw_pieces(encoder, at.word(), &{ fill }, &columns, &rows));
        }
        true
    }

    /// As [`Self::draw_upright`], turned about `centre`. It also returns false for whole quarters.
    #[inline(always)]
    pub fn draw_turned(self, encoder: &mut Encoder, centre: Point, angle: Angle) -> bool {
        let Self { fill, across, down } = self;
        if is_square(angle) {
            return false;
        }
        let (sin, cos) = angle.sin_cos();
        let (sin, cos) = (sin.raw(), cos.raw());
        let half = |x: i32, y: i32| Point::wrapping((x + 4096) >> 13, (y + 4096) >> 13);
        let (right, low) =
            ((across.pixels * cos, across.pixels * sin), (-down.pixels * sin, down.pixels * cos));
        // These are the halves of its two diagonals.
        let falling = half(right.0 + low.0, right.1 + low.1);
        let rising = half(right.0 - low.0, right.1 - low.1);
        let corner = |at: Point, u: i32, v: i32| Corner { at, value: (u | v << 8) as u32 };
        let corners = [
            corner(centre - falling, across.first, down.first),
            corner(centre + rising, across.last, down.first),
            corner(centre - rising, across.first, down.last),
            corner(centre + falling, across.last, down.last),
        ];
        let fits = encoder.fits(corners);
        if fits {
            encoder.push_polygon(fill, corners);
        }
        fits
    }

    /// As [`Self::draw_turned`], for whole quarters alone.
    #[inline(always)]
    pub fn draw_square(&self, encoder: &mut Encoder, centre: Point, angle: Angle) -> bool {
        self.turned_square(angle).is_some_and(|quads| {
            let (right, down) = quads.half_size();
            quads.draw_upright(encoder, centre - Point::wrapping(right, down))
        })
    }
}

#[inline(always)]
fn is_square(angle: Angle) -> bool {
    angle.raw() % Angle::QUARTER.raw() == 0
}

#[inline(never)]
fn draw_pieces(
    encoder: &mut Encoder,
    at: u32,
    &fill: &Fill,
    columns: &[Stop; 4],
    rows: &[Stop; 4],
) {
    // Knowing the kind of fill keeps the code for the other kinds out of the loop.
    let Fill::Textured { .. } = fill else { return };
    // Each column's share of a position is worked out once. `opaque` stops the compiler from doing so for each row.
    let mut columns = *columns;
    unroll!(index < 4 => {
        columns[index].pixel = opaque(at.wrapping_add_signed(columns[index].pixel) as usize) as i32
    });
    let place = |x: i32, y: i32| Point::wrapping(x, y).raw();
    let mut own = encoder.lend();
    for_each_piece(&columns, rows, place, |corners| own.push_vertices(fill, corners));
    encoder.packets = own.packets;
}

/// Calls `draw` for each quad between the stops. `place` says where a pixel of the sprite goes.
#[inline(always)]
pub fn for_each_piece<P>(
    columns: &[Stop; 4],
    rows: &[Stop; 4],
    place: impl Fn(i32, i32) -> P + Copy,
    mut draw: impl FnMut([Corner<P>; 4]),
) {
    let (columns, mut top) = (*columns, rows[0]);
    for &bottom in &rows[1..] {
        if top.pixel != bottom.pixel {
            unroll!(column < 3 => if columns[column].pixel != columns[column + 1].pixel {
                draw(corners([columns[column], columns[column + 1]], [top, bottom], place));
            });
        }
        top = bottom;
    }
}

#[inline(always)]
fn corners<P>(
    [left, right]: [Stop; 2],
    [top, bottom]: [Stop; 2],
    place: impl Fn(i32, i32) -> P,
) -> [Corner<P>; 4] {
    let corner =
        |x: Stop, y: Stop| Corner { at: place(x.pixel, y.pixel), value: x.texel | y.texel };
    [corner(left, top), corner(right, top), corner(left, bottom), corner(right, bottom)]
}
