//! Takes a mesh's transform into the camera's space, on the GTE.

use clutch_core::model::mesh::layout::{triple, Extent};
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
    pub const NONE: Self = Self { stretch: UNSTRETCHED, flip: 0 };

    #[inline(always)]
    pub fn then(self, matrix: &Matrix) -> Self {
        if matrix.is_rotation() {
            return self;
        }
        // No matrix that the GTE holds stretches more, and a larger one is reduced before it is used.
        let stretch = matrix.stretch(self.stretch).min(24 * UNSTRETCHED);
        Self { stretch, flip: self.flip ^ -i32::from(matrix.is_mirrored()) }
    }

    /// Whether the matrix may have an element of 8 or more, which the GTE cannot hold. On a wide
    /// screen, its first row is up to twice as large.
    #[inline(always)]
    pub fn overflows_gte(self, is_wide: bool) -> bool {
        self.stretch << u32::from(is_wide) >= 8 * UNSTRETCHED - UNSTRETCHED / 8
    }

    /// What `extent` becomes. A mirrored one is not plain.
    #[inline(always)]
    pub fn stretch_extent(self, extent: Extent) -> Extent {
        let stretch = |length: u32| (length * self.stretch + UNSTRETCHED - 1) >> 10;
        let (radius, span) = (stretch(extent.radius()), stretch(extent.textured_span()));
        Extent::new(radius.min(0xFFFF), span, extent.is_plain() && self.flip == 0)
    }

    /// At least what `length`, up to 65,535, becomes, with a margin for rounding.
    #[inline(always)]
    pub fn stretch(self, length: u32) -> u32 {
        let length =
            if self.stretch == UNSTRETCHED { length } else { length * self.stretch / UNSTRETCHED };
        length + length / 64 + 3
    }
}

/// The transform from some space, such as the world, to the camera's.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    matrix: MatrixWords,
    /// The same again, a row at a time.
    rows: [Vector; 3],
    /// The point of this space that is known in the camera's, and where it is there.
    origin: Vec3,
    translation: [i32; 3],
    /// The direction to each light, in this space. The unused ones come last, and are zero.
    lights: [Vector; 3],
    has_several_lights: bool,
    pub distortion: Distortion,
    /// 0 if it has no distortion and one light at most. A `bool` would take longer to test.
    pub complications: u32,
}

impl Basis {
    pub const EMPTY: Self = Self {
        matrix: [0; 5],
        rows: [[0; 2]; 3],
        origin: Vec3::ZERO,
        translation: [0; 3],
        lights: [[0; 2]; 3],
        has_several_lights: false,
        distortion: Distortion::NONE,
        complications: 0,
    };

    /// Becomes `other`. Assigning it whole would call `memcpy`, which takes several times as long.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let ([a, b, c, d, e], [[f, g], [h, i], [j, k]], [[l, m], [n, o], [p, q]]) =
            (other.matrix, other.rows, other.lights);
        (self.matrix, self.rows, self.lights) =
            ([a, b, c, d, e], [[f, g], [h, i], [j, k]], [[l, m], [n, o], [p, q]]);
        (self.origin, self.translation, self.distortion) =
            (other.origin, other.translation, other.distortion);
        (self.has_several_lights, self.complications) =
            (other.has_several_lights, other.complications);
    }

    /// The world's, for a picture that is `width` pixels across.
    pub fn of_world(view: &View, width: i32) -> Self {
        let rotation = view.camera.rotation.unscaled();
        let mut rows = rotation.transposed().rows().map(|row| row.map(i32::from));
        // A television shows every width at the same size.
        rows[0] = rows[0].map(|element| element * width / 320);
        let mut lights = [[0; 2]; 3];
        for (direction, light) in lights.iter_mut().zip(view.lights.directional.iter().flatten()) {
            *direction = gte::vector((-light.direction).unit().map(i32::from));
        }
        let has_several_lights = view.lights.directional.iter().flatten().count() > 1;
        Self {
            matrix: gte::matrix(rows),
            rows: rows.map(gte::vector),
            origin: view.camera.position,
            translation: [0; 3],
            lights,
            has_several_lights,
            complications: u32::from(has_several_lights || !rotation.is_rotation()),
            distortion: Distortion::NONE.then(&rotation),
        }
    }

    /// The basis of what lies within `transform`, unless that is too far away.
    #[inline(always)]
    pub fn within(&self, transform: &Transform) -> Option<Self> {
        let rows_of =
            |[ab, cd, ef, gh, i]: MatrixWords| [[ab, cd], [cd >> 16 | ef << 16, ef >> 16], [gh, i]];
        let translation = self.locate(transform.position)?;
        let matrix = self.times(*transform.matrix.transposed_words());
        load_unscaled(&transform.matrix);
        Some(Self {
            matrix,
            rows: rows_of(matrix),
            origin: Vec3::ZERO,
            translation,
            lights: rows_of(gte::turn_three(&self.lights)),
            has_several_lights: self.has_several_lights,
            complications: self.complications | u32::from(!transform.matrix.is_rotation()),
            distortion: self.distortion.then(&transform.matrix),
        })
    }

    /// Where `point` is in the camera's space, unless it is more than 2^20 units away.
    #[inline(always)]
    pub fn locate(&self, point: Vec3) -> Option<[i32; 3]> {
        self.approach(point).map(gte::place).or_else(|| self.locate_far(point - self.origin))
    }

    /// The way that the camera looks, in this space.
    pub fn ahead(&self) -> Vec3 {
        triple(self.rows[2]).into()
    }

    /// Gives the GTE this basis, and returns what it must place to locate `point`, unless that is
    /// more than 2^15 units away.
    #[inline(always)]
    pub fn approach(&self, point: Vec3) -> Option<Vector> {
        gte::set_rotation(self.matrix);
        gte::set_translation(self.translation);
        let offset = (point - self.origin).to_array();
        fits(offset, 15).then_some(gte::vector(offset))
    }

    /// The GTE's vectors have 16 bits, so this takes the high and the low ones in turn.
    #[cold]
    fn locate_far(&self, Vec3 { x, y, z }: Vec3) -> Option<[i32; 3]> {
        if !fits([x, y, z], 20) {
            return None;
        }
        gte::set_translation([0; 3]);
        let high = gte::place_unshifted(gte::vector([x >> 12, y >> 12, z >> 12]));
        gte::set_translation((Vec3::from(high) + self.translation.into()).to_array());
        Some(gte::place(gte::vector([x & 0xFFF, y & 0xFFF, z & 0xFFF])))
    }

    /// This matrix times the one whose transpose is `words`, which become the GTE's light matrix.
    #[inline(always)]
    fn times(&self, words: MatrixWords) -> MatrixWords {
        // A row of the product is the transpose times a row of this one.
        gte::set_light_directions(words);
        gte::turn_three(&self.rows)
    }

    /// Sets the GTE up for the vertices of a mesh that the transpose of `words` turns, and whose
    /// origin is at `translation` in the camera's space.
    #[inline(always)]
    pub fn enter(&self, words: MatrixWords, translation: [i32; 3]) {
        gte::set_translation(translation);
        gte::set_rotation(self.times(words));
    }

    /// Sets it up for the normals too, after [`Self::enter`], given one light and no scale.
    #[inline(always)]
    pub fn turn_light(&self) {
        turn_light(self.lights[0]);
    }

    /// As [`Self::turn_light`], for any lights and matrix.
    #[inline(always)]
    pub fn turn_any_lights(&self, matrix: &Matrix) {
        match matrix.even_shrink() {
            // Shortening one light is quicker than taking the scale out of the matrix.
            Some(factor) if !self.has_several_lights => {
                gte::set_light_directions(*matrix.transposed_words());
                turn_light(gte::scale(self.lights[0], factor));
            }
            _ => {
                load_unscaled(matrix);
                gte::set_light_directions(gte::turn_three(&self.lights));
            }
        }
    }

    #[inline(always)]
    pub fn has_one_light(&self) -> bool {
        !self.has_several_lights
    }

    /// Sets the GTE up for the vertices and shades of a joint that only turns, under one light. This
    /// basis must come from [`Self::within`], and the joint lie within 16 bits of its origin.
    #[inline(always)]
    pub fn enter_joint(&self, joint: &Transform, has_shades: bool) {
        gte::set_rotation(self.matrix);
        gte::set_translation(self.translation);
        let (origin, matrix) = gte::place_while(gte::vector(joint.position.to_array()), || {
            *joint.matrix.transposed_words()
        });
        self.enter(matrix, origin);
        if has_shades {
            gte::set_first_light_direction(gte::vector(turn_for_shades(self.lights[0])));
        }
    }

    /// As [`Self::turn_any_lights`], for the normals of shades, which are eight times as long.
    #[inline(always)]
    pub fn turn_lights_for_shades(&self, matrix: &Matrix) {
        if !matrix.is_rotation() || self.has_several_lights {
            return self.turn_any_lights_for_shades(matrix);
        }
        gte::set_first_light_direction(gte::vector(turn_for_shades(self.lights[0])));
    }

    #[inline(never)]
    pub fn turn_any_lights_for_shades(&self, matrix: &Matrix) {
        load_unscaled(matrix);
        gte::set_light_directions(gte::matrix(self.lights.map(turn_for_shades)));
    }

    /// As [`Self::enter`], for a scale that the GTE cannot hold. Returns the matrix that it was given
    /// instead, and how often each vertex must be doubled to make up for that.
    #[inline(never)]
    pub fn enter_magnified(&self, matrix: &Matrix, translation: [i32; 3]) -> (Matrix, u32) {
        let (reduced, doublings) = (Matrix::from_rows(self.rows.map(triple)) * *matrix).reduced();
        gte::set_rotation(*reduced.transposed().transposed_words());
        gte::set_translation(translation);
        (reduced, doublings)
    }
}

#[cold]
pub(super) fn too_large() -> ! {
    panic!("a mesh is too large for its scale: its radius times that is over 65,535")
}

#[inline(always)]
fn turn_for_shades(direction: Vector) -> [i32; 3] {
    let [x, y, z] = gte::turn(direction);
    [(x + 4) >> 3, (y + 4) >> 3, (z + 4) >> 3]
}

#[inline(always)]
fn turn_light(direction: Vector) {
    gte::set_first_light_direction(gte::vector(gte::turn(direction)));
}

/// Makes the GTE's light matrix the transpose of `matrix`, without its scale.
#[inline(always)]
fn load_unscaled(matrix: &Matrix) {
    let unscaled = if matrix.is_rotation() { matrix } else { &matrix.unscaled() };
    gte::set_light_directions(*unscaled.transposed_words());
}

/// Whether each part lies within plus or minus 2 to the power of `bits`.
#[inline(always)]
pub(super) fn fits([x, y, z]: [i32; 3], bits: u32) -> bool {
    let raised = |part: i32| part.wrapping_add(1 << bits) as u32;
    (raised(x) | raised(y) | raised(z)) >> (bits + 1) == 0
}
