//! Shapes for the 3D benchmarks, and a check that they reached the screen.

#![no_std]

use clutch::model::Face;
use clutch::{Console, Rect};

/// The six lit white sides of a box that reaches `half` from its middle on each axis.
pub fn cuboid(half: [i16; 3]) -> [Face; 6] {
    const SIDES: [[usize; 4]; 6] =
        [[0, 1, 2, 3], [5, 4, 7, 6], [4, 0, 6, 2], [1, 5, 3, 7], [4, 5, 0, 1], [2, 3, 6, 7]];
    let corner = |bits: usize| {
        [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { -half[axis] } else { half[axis] })
    };
    SIDES.map(|side| Face::quad(side.map(corner)).flat_lit())
}

/// How many pixels of the last frame are not black.
pub fn lit_pixels(console: &mut Console) -> usize {
    console.finish();
    let Rect { x, y, height, .. } = console.last_frame();
    let mut row = [0u16; 320];
    let rows = (y..y + height).map(|y| {
        console.gpu().store_image(Rect::new(x, y, 320, 1), &mut row).unwrap();
        row.iter().filter(|&&pixel| pixel & 0x7FFF != 0).count()
    });
    rows.sum()
}
