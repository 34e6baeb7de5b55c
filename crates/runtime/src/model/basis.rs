//! Takes a mesh's transform into the camera's space, on the GTE.

use clutch_core::model::{Matrix, Transform, Vec3};

use super::View;
use crate::hw::gte::{self, MatrixWords, Vector};

/// With 1024 as 1.0, as [`Matrix::stretch`] counts.
const UNSTRETCHED: u32 = 1024;

/// How a transform differs from a rotation and a move.
#[derive(Clone, Copy)]
pub(super) struct Distortion {
    stretch: u32,
    /// -1 if it mirrors, or else 0.
    pub flip: i32,
}

impl Distortion {
    const NONE: Self = Self { stretch: UNSTRETCHED, flip: 0 };

    #[inline(always)]
    pub fn then(self, matrix: &Matrix) -> Self {
        if matrix.is_rotation() {
            return self;
        }
        // The GTE's elements saturate at 8, so nothing grows more than 24-fold.
        let stretch = matrix.stretch(self.stretch).min(24 * UNSTRETCHED);
        Self { stretch, flip: self.flip ^ -i32::from(matrix.is_mirrored()) }
    }

    /// At least what `length`, up to 65,535, becomes, with a margin for rounding.
    #[inline(always)]
    pub fn stretch(self, length: u32) -> u32 {
        let length =
            if self.stretch == UNSTRETCHED { length } else { length * self.stretch / UNSTRETCHED };
        length + length / 64 + 3
    }
}

/// The way from some space, such as the world, to the camera's.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    /// The rows of the matrix.
    rows: [Vector; 3],
    /// The point of this space that is known in the camera's, and where it is there.
    origin: Vec3,
    translation: [i32; 3],
    /// The way to each light, in this space. The unused ones come last, and are zero.
    lights: [Vector; 3],
    pub distortion: Distortion,
}

impl Basis {
    /// The world's, for a picture that is `width` pixels across.
    pub fn of_world(view: &View, width: i32) -> Self {
        let rotation = view.camera.rotation.unscaled();
        let mut rows = rotation.transposed().rows().map(|row| row.map(i32::from));
        // A television shows every width at the same size.
        rows[0] = rows[0].map(|element| element * width / 320);
        let mut lights = [[0; 2]; 3];
        for (way, light) in lights.iter_mut().zip(view.lights.directional.iter().flatten()) {
            *way = gte::vector((-light.direction).unit().map(i32::from));
        }
        let distortion = Distortion::NONE.then(&rotation);
        Self {
            rows: rows.map(gte::vector),
            origin: view.camera.position,
            translation: [0; 3],
            lights,
            distortion,
        }
    }

    /// The basis of what lies within `transform`, unless that is too far away.
    pub fn within(&self, transform: &Transform) -> Option<Self> {
        let translation = self.locate(transform.position)?;
        let (rows, lights) = self.products(&transform.matrix);
        let vectors = |[a, b, c]: [[i32; 3]; 3]| [gte::vector(a), gte::vector(b), gte::vector(c)];
        let distortion = self.distortion.then(&transform.matrix);
        Some(Self {
            rows: vectors(rows),
            origin: Vec3::ZERO,
            translation,
            lights: vectors(lights),
            distortion,
        })
    }

    #[inline(always)]
    fn matrix(&self) -> MatrixWords {
        let [[ab, c], [de, f], [gh, i]] = self.rows;
        [ab, c & 0xFFFF | de << 16, de >> 16 | f << 16, gh, i]
    }

    /// Where `point` is in the camera's space, unless it is more than 2^20 units away.
    #[inline(always)]
    pub fn locate(&self, point: Vec3) -> Option<[i32; 3]> {
        let offset = (point - self.origin).to_array();
        gte::set_rotation(self.matrix());
        if fits(offset, 15) {
            gte::set_translation(self.translation);
            Some(gte::place(gte::vector(offset)))
        } else {
            self.locate_far(offset[0], offset[1], offset[2])
        }
    }

    /// The GTE's vectors have 16 bits, so this takes the high and the low ones in turn.
    #[cold]
    fn locate_far(&self, x: i32, y: i32, z: i32) -> Option<[i32; 3]> {
        if !fits([x, y, z], 20) {
            return None;
        }
        gte::set_translation([0; 3]);
        let high = gte::place_unshifted(gte::vector([x >> 12, y >> 12, z >> 12]));
        gte::set_translation((Vec3::from(high) + self.translation.into()).to_array());
        Some(gte::place(gte::vector([x & 0xFFF, y & 0xFFF, z & 0xFFF])))
    }

    /// This matrix times `matrix`, and the way to each light as seen from within `matrix`.
    #[inline(always)]
    fn products(&self, matrix: &Matrix) -> ([[i32; 3]; 3], [[i32; 3]; 3]) {
        // A row of the product is the transpose of `matrix` times a row of this one.
        gte::set_light_directions(*matrix.transposed_words());
        let rows = [gte::turn(self.rows[0]), gte::turn(self.rows[1]), gte::turn(self.rows[2])];
        if !matrix.is_rotation() {
            load_unscaled(matrix);
        }
        let mut lights = [gte::turn(self.lights[0]), [0; 3], [0; 3]];
        if self.lights[1][0] | self.lights[1][1] | self.lights[2][0] | self.lights[2][1] != 0 {
            (lights[1], lights[2]) = (gte::turn(self.lights[1]), gte::turn(self.lights[2]));
        }
        (rows, lights)
    }

    /// Sets the GTE up for a mesh that `matrix` turns, and whose origin is at `translation` in the
    /// camera's space.
    #[inline(always)]
    pub fn enter(&self, matrix: &Matrix, translation: [i32; 3]) {
        gte::set_translation(translation);
        let (rows, lights) = self.products(matrix);
        gte::set_rotation(gte::matrix(rows));
        gte::set_light_directions(gte::matrix(lights));
    }
}

#[inline(never)]
fn load_unscaled(matrix: &Matrix) {
    gte::set_light_directions(*matrix.unscaled().transposed_words());
}

/// Whether each part lies within plus or minus 2 to the power of `bits`.
#[inline(always)]
fn fits([x, y, z]: [i32; 3], bits: u32) -> bool {
    let raised = |part: i32| part.wrapping_add(1 << bits) as u32;
    (raised(x) | raised(y) | raised(z)) >> (bits + 1) == 0
}
