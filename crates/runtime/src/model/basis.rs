//! Takes a mesh's transform into the camera's space, on the GTE.

use clutch_core::model::mesh::layout::triple;
use clutch_core::model::{Matrix, Transform, Vec3};

use super::bounds::SQUARE_PIXELS_WIDTH;
use super::distortion::Distortion;
use super::View;
use crate::hw::gte::{self, MatrixWords, Vector};

/// The transform from some space, such as the world, to the camera's.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    /// The rows of its matrix, and then the direction to each light in this space. The unused
    /// lights come last, and are zero.
    vectors: [Vector; 6],
    /// The one word of the matrix, as the GTE's registers take it, that the rows do not hold.
    middle: u32,
    /// The point of this space that is known in the camera's, and where it is there.
    origin: Vec3,
    translation: [i32; 3],
    pub distortion: Distortion,
    /// Any of [`DISTORTED`] and [`SEVERAL_LIGHTS`].
    pub complications: u32,
}

const DISTORTED: u32 = 1;
const SEVERAL_LIGHTS: u32 = 2;

impl Basis {
    /// The world's, for a picture that is `width` pixels across.
    pub fn of_world(view: &View, width: i32) -> Self {
        let rotation = view.camera.rotation.unscaled();
        let mut rows = rotation.transposed().rows().map(|row| row.map(i32::from));
        // A television shows every width at the same size.
        rows[0] = rows[0].map(|element| element * width / SQUARE_PIXELS_WIDTH);
        let (mut vectors, lights) = ([[0; 2]; 6], view.lights.directional.iter().flatten());
        for (direction, light) in vectors[3..].iter_mut().zip(lights.clone()) {
            *direction = gte::vector((-light.direction).unit().map(i32::from));
        }
        let mut basis = Self {
            vectors,
            middle: 0,
            origin: view.camera.position,
            translation: [0; 3],
            distortion: Distortion::NONE.then(&rotation),
            complications: u32::from(lights.count() > 1) * SEVERAL_LIGHTS
                + u32::from(!rotation.is_rotation()) * DISTORTED,
        };
        basis.set_matrix(gte::matrix(rows));
        basis
    }

    #[inline(always)]
    fn set_matrix(&mut self, [ab, cd, ef, gh, i]: MatrixWords) {
        (self.vectors[0], self.vectors[2], self.middle) = ([ab, cd], [gh, i], ef);
        self.vectors[1] = [cd >> 16 | ef << 16, ef >> 16];
    }

    /// Becomes the basis of what lies within `transform`, if that is near and [simple](Self::is_simple_with).
    #[inline(always)]
    pub fn descend_simply(&mut self, transform: &Transform) -> bool {
        let is_entered = self.is_simple_with(&transform.matrix) && self.enter(transform);
        if is_entered {
            self.vectors[3] = gte::vector(gte::last_turned());
            self.take_from_gte();
        }
        is_entered
    }

    /// Becomes the basis of what lies within any `transform` that the GTE can hold, unless that is too far away.
    #[inline(never)]
    pub fn descend(&mut self, Transform { matrix, position }: &Transform) -> bool {
        let Some(origin) = self.locate(*position) else { return false };
        self.enter_at(*matrix.transposed_words(), origin);
        self.take_from_gte();
        let [a, b, c] = self.lights_within(matrix);
        (self.vectors[3], self.vectors[4], self.vectors[5]) =
            (gte::vector(a), gte::vector(b), gte::vector(c));
        self.complications |= u32::from(!matrix.is_rotation()) * DISTORTED;
        self.distortion = self.distortion.then(matrix);
        true
    }

    #[inline(always)]
    fn take_from_gte(&mut self) {
        self.set_matrix(gte::rotation());
        (self.origin, self.translation) = (Vec3::ZERO, gte::translation());
    }

    /// Becomes `outer` again, which it has descended from. Assigning it whole would call `memcpy`, which
    /// takes several times as long.
    #[inline(always)]
    pub fn ascend(&mut self, outer: &Self) {
        let [a, b, c, light, ..] = outer.vectors;
        (self.vectors[0], self.vectors[1], self.vectors[2], self.vectors[3]) = (a, b, c, light);
        let [x, y, z] = outer.translation;
        (self.middle, self.origin, self.translation) = (outer.middle, outer.origin, [x, y, z]);
        if self.complications != 0 {
            (self.vectors[4], self.vectors[5]) = (outer.vectors[4], outer.vectors[5]);
            (self.distortion, self.complications) = (outer.distortion, outer.complications);
        }
    }

    /// Whether neither it nor `matrix` scales or mirrors, and there is one light at most.
    #[inline(always)]
    pub fn is_simple_with(&self, matrix: &Matrix) -> bool {
        matrix.shape() | self.complications == 0
    }

    #[inline(always)]
    pub fn has_one_light(&self) -> bool {
        self.complications & SEVERAL_LIGHTS == 0
    }

    /// The direction to each light, in the space that `matrix` leads from.
    #[inline(never)]
    pub fn lights_within(&self, matrix: &Matrix) -> [[i32; 3]; 3] {
        let [.., first, second, third] = self.vectors;
        gte::set_light_directions(*matrix.unscaled().transposed_words());
        [gte::turn(first), gte::turn(second), gte::turn(third)]
    }

    /// The way that the camera looks, in this space.
    pub fn ahead(&self) -> Vec3 {
        triple(self.vectors[2]).into()
    }

    /// Sets the GTE up for the points of this space that lie within 16 bits of its origin.
    #[inline(always)]
    pub fn load(&self) {
        let [[ab, cd], _, [gh, i], ..] = self.vectors;
        gte::set_rotation([ab, cd, self.middle, gh, i]);
        gte::set_translation(self.translation);
    }

    /// Loads it, and returns what the GTE must place to locate `point`, unless that is more than 2^15
    /// units away.
    #[inline(always)]
    fn approach(&self, point: Vec3) -> Option<Vector> {
        self.load();
        let offset = (point - self.origin).to_array();
        fits(offset, 15).then_some(gte::vector(offset))
    }

    /// Where `point` is in the camera's space, unless it is more than 2^20 units away.
    #[inline(always)]
    pub fn locate(&self, point: Vec3) -> Option<[i32; 3]> {
        self.approach(point).map(gte::place).or_else(|| self.locate_far(point - self.origin))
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

    /// Sets the GTE up for the vertices of a mesh that the transpose of `words` turns, and whose origin
    /// is at `origin` in the camera's space. [`gte::last_turned`] is then the first light, in the mesh's space.
    #[inline(always)]
    pub fn enter_at(&self, words: MatrixWords, origin: [i32; 3]) {
        gte::set_translation(origin);
        // A row of the product is the transpose times a row of this matrix.
        gte::set_light_directions(words);
        let [vectors @ .., _, _] = &self.vectors;
        gte::set_rotation(gte::turn_four(vectors));
    }

    hot! { entry:
        /// As [`Self::enter_at`], for a mesh at `transform`, unless that is more than 2^15 units away.
        pub fn enter(&self, transform: &Transform) -> bool {
            let Some(offset) = self.approach(transform.position) else { return false };
            let (origin, words) = gte::place_and_read(offset, transform.matrix.transposed_words());
            self.enter_at(words, origin);
            true
        }
    }

    /// As [`Self::enter`], for a joint that lies within 16 bits of the origin of a basis that has
    /// descended. The GTE may still be busy.
    #[inline(always)]
    pub fn enter_joint(&self, joint: &Transform) {
        let offset = gte::vector(joint.position.to_array());
        gte::wait();
        self.load();
        let (origin, words) = gte::place_and_read(offset, joint.matrix.transposed_words());
        self.enter_at(words, origin);
    }

    /// As [`Self::enter_at`], for a scale that the GTE cannot hold. Returns the matrix that it was given
    /// instead, and how often each vertex must be doubled to make up for that.
    #[inline(never)]
    pub fn enter_magnified(&self, matrix: &Matrix, origin: [i32; 3]) -> (Matrix, u32) {
        let [rows @ .., _, _, _] = self.vectors;
        let (reduced, doublings) = (Matrix::from_rows(rows.map(triple)) * *matrix).reduced();
        gte::set_rotation(*reduced.transposed().transposed_words());
        gte::set_translation(origin);
        (reduced, doublings)
    }
}

/// Whether each part lies within plus or minus 2 to the power of `bits`.
#[inline(always)]
pub(super) fn fits([x, y, z]: [i32; 3], bits: u32) -> bool {
    let raised = |part: i32| part.wrapping_add(1 << bits) as u32;
    (raised(x) | raised(y) | raised(z)) >> (bits + 1) == 0
}
