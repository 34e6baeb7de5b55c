//! Shapes for the 3D benchmarks, and a check that they reached the screen.

#![no_std]

use clutch::math::{Angle, Fixed};
use clutch::model::{Corner, Face, FaceTexture};
use clutch::{Console, Rect, Rgb};

/// The six lit white sides of a box that reaches `half` from its middle on each axis.
pub fn cuboid(half: [i16; 3]) -> [Face; 6] {
    const SIDES: [[usize; 4]; 6] =
        [[0, 1, 2, 3], [5, 4, 7, 6], [4, 0, 6, 2], [1, 5, 3, 7], [4, 5, 0, 1], [2, 3, 6, 7]];
    let corner = |bits: usize| {
        [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { -half[axis] } else { half[axis] })
    };
    SIDES.map(|side| Face::quad(side.map(corner)).flat_lit())
}

/// How many triangles [`ring`] has.
pub const RING_TRIANGLES: u32 = 2 * 32 * 16;

/// A torus of lit, textured Gouraud triangles, 1,200 units across.
pub fn ring() -> impl Iterator<Item = Face> + Clone {
    let corner = |(around, through): (i32, i32)| {
        let ((sin, cos), (up, out)) =
            (Angle::from_raw(around * 128).sin_cos(), Angle::from_raw(through * 256).sin_cos());
        let reach = Fixed::int(420) + out * 180;
        Corner {
            position: [reach * sin, up * 180, -reach * cos].map(|part| part.round() as i16),
            normal: [out * sin, up, -out * cos].map(|part| part.raw() as i16),
            color: Rgb::NEUTRAL,
            uv: [around as u8, through as u8 * 3],
        }
    };
    (0..RING_TRIANGLES as i32).map(move |n| {
        let (x, y, half) = (n / 32, n / 2 % 16, n % 2);
        let [a, b, c] = [(x + half, y), (x + 1, y + half), (x, y + 1)].map(corner);
        Face {
            corners: [a, b, c, c],
            texture: Some(FaceTexture::new(0, 0)),
            lit: true,
            ..Face::triangle([[0; 3]; 3])
        }
    })
}

/// A floor of 12 by 12 unlit textured quads, each 512 units across.
pub fn tiles() -> impl Iterator<Item = Face> + Clone {
    (0..144).map(|n| {
        let corners = [(0, 1), (1, 1), (0, 0), (1, 0)]
            .map(|(x, z)| [(n % 12 + x - 6) * 512, 0, (n / 12 + z - 6) * 512]);
        Face::quad(corners).textured(FaceTexture::new(0, 0), [[0, 0], [63, 0], [0, 63], [63, 63]])
    })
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
