//! A sprite as quads, since the GPU cannot scale a rectangle and the earliest cannot flip one.

use clutch_core::clip::Corner;
use clutch_core::math::Angle;
use clutch_core::point::Point;

use super::axis::{Axis, Stop};
use super::pen::Pen;
use super::polygon::Fill;
use crate::hw::cpu::unroll;

#[derive(Clone, Copy)]
pub struct Quads {
    pub fill: Fill,
    pub across: Axis,
    pub down: Axis,
}

impl Quads {
    #[inline(always)]
    pub fn upright(self, pen: &mut Pen, at: Point) {
        let Self { fill, across, down } = self;
        if let (Some(columns), Some(rows)) = (across.ends(), down.ends()) {
            let corners = corners(at, columns, rows);
            if pen.fits([corners[0], corners[3]]) {
                return pen.whole_quad(fill, corners);
            }
        }
        let (columns, rows) = (across.stops(), down.stops());
        pen.detached(|pen| in_pieces(pen, at, &{ fill }, &columns, &rows));
    }

    #[inline(always)]
    pub fn turned(self, pen: &mut Pen, centre: Point, angle: Angle) {
        let Self { fill, across, down } = self;
        if angle.raw() % Angle::QUARTER.raw() == 0 {
            return pen.detached(|pen| { self }.turned_square(pen, centre, angle));
        }
        let (sin, cos) = angle.sin_cos();
        let (sin, cos) = (sin.raw(), cos.raw());
        let half = |x: i32, y: i32| point((x + 4096) >> 13, (y + 4096) >> 13);
        let (right, low) =
            ((across.pixels * cos, across.pixels * sin), (-down.pixels * sin, down.pixels * cos));
        let falling = half(right.0 + low.0, right.1 + low.1);
        let rising = half(right.0 - low.0, right.1 - low.1);
        let corner = |at: Point, u: i32, v: i32| Corner { at, value: (u | v << 8) as u32 };
        pen.quad(
            fill,
            [
                corner(centre - falling, across.first, down.first),
                corner(centre + rising, across.last, down.first),
                corner(centre - rising, across.first, down.last),
                corner(centre + falling, across.last, down.last),
            ],
        );
    }

    /// By whole quarters, which keep every texel.
    #[inline(never)]
    fn turned_square(&self, pen: &mut Pen, centre: Point, angle: Angle) {
        let quarters = angle.raw() / Angle::QUARTER.raw();
        let (across, down) = match quarters % 2 {
            0 => (self.across, self.down),
            _ => (self.down.reversed(true), self.across),
        };
        let (across, down) = (across.reversed(quarters >= 2), down.reversed(quarters >= 2));
        let corner = centre - point(across.pixels >> 1, down.pixels >> 1);
        Self { across, down, ..*self }.upright(pen, corner);
    }
}

#[inline(never)]
fn in_pieces(pen: &mut Pen, at: Point, &fill: &Fill, columns: &[Stop; 4], rows: &[Stop; 4]) {
    let outline = corners(at, [columns[0], columns[3]], [rows[0], rows[3]]);
    match fill {
        Fill::Textured { .. } if pen.fits([outline[0], outline[3]]) => pen.detached(|pen| {
            for_each_piece(at, *columns, rows, |corners| pen.whole_quad(fill, corners))
        }),
        _ => for_each_piece(at, *columns, rows, |corners| pen.cut_quad(fill, corners)),
    }
}

#[inline(always)]
fn for_each_piece(
    at: Point,
    columns: [Stop; 4],
    rows: &[Stop; 4],
    mut draw: impl FnMut([Corner; 4]),
) {
    let mut top = rows[0];
    for &bottom in &rows[1..] {
        if top.0 != bottom.0 {
            unroll!(column < 3 => if columns[column].0 != columns[column + 1].0 {
                draw(corners(at, [columns[column], columns[column + 1]], [top, bottom]));
            });
        }
        top = bottom;
    }
}

#[inline(always)]
fn corners(at: Point, [left, right]: [Stop; 2], [top, bottom]: [Stop; 2]) -> [Corner; 4] {
    let corner = |(x, u): Stop, (y, v): Stop| Corner { at: at + point(x, y), value: u | v };
    [corner(left, top), corner(right, top), corner(left, bottom), corner(right, bottom)]
}

#[inline(always)]
fn point(x: i32, y: i32) -> Point {
    Point::from_raw(((y << 16) + x) as u32)
}
