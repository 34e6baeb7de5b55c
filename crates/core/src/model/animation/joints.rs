//! Takes each joint from its place in its parent to its place in the model.

use super::sampler::{is_scaled, Local, UNSCALED};
use super::{Arithmetic, Joint, PoseClip, Sampler, Skeleton, FINE_BITS};
use crate::math::Fixed;
use crate::model::{Matrix, Part, Transform, Vec3};

/// The parts of a pose, and their positions with [`FINE_BITS`] of fraction.
pub(in crate::model) struct Joints<'p> {
    pub parts: &'p mut [Part],
    pub fine: &'p mut [Vec3],
}

impl Joints<'_> {
    /// Places each joint where `clip` has it, `ticks` after its start.
    #[inline(never)]
    pub fn sample<A: Arithmetic>(self, clip: &PoseClip, ticks: u32) {
        let (mut sampler, mut words) = (Sampler::new(clip, ticks), clip.skeleton.0);
        let count = self.parts.len().min(self.fine.len());
        let (parts, fine) = (&mut self.parts[..count], &mut self.fine[..count]);
        // Most joints hang from the one before, which is then still in registers.
        let mut last = (Matrix::IDENTITY, Vec3::ZERO);
        for index in 0..count {
            let Some((joint, rest)) = words.split_first_chunk() else { return };
            words = rest;
            let (Joint { parent, shift, .. }, tracks) = (Joint::read(joint), sampler.word());
            let (matrix, origin) = match usize::from(parent) {
                parent if parent + 1 == index => last,
                parent if parent < index => (parts[parent].transform.matrix, fine[parent]),
                _ => (Matrix::IDENTITY, Vec3::ZERO),
            };
            if is_scaled(tracks) || !matrix.is_rotation() {
                // A copy goes to the slow path, so that the sampler itself can stay in registers.
                let mut copy = sampler.copied();
                Joints { parts, fine }.sample_one::<A>(index, joint, tracks, &mut copy);
                (sampler, last) = (copy.copied(), (parts[index].transform.matrix, fine[index]));
                continue;
            }
            // Each result is stored before the next is begun, or there would be too few registers.
            A::load(&matrix);
            let (rotation, position) = sampler.rough_place::<A>(tracks, joint);
            let (at, whole) = moved(origin, A::transform(&matrix, position), shift);
            (fine[index], parts[index].transform.position) = (at, whole);
            last = (A::turn_columns(&matrix, columns::<A>(rotation)), at);
            parts[index].transform.matrix = last.0;
        }
    }

    /// Places each joint `share` of the way from where one sampler says to where the other does.
    #[inline(never)]
    pub fn mix<'a, A: Arithmetic>(
        mut self,
        skeleton: Skeleton<'a>,
        [mut from, mut to]: [Sampler<'a>; 2],
        share: i32,
    ) {
        let joints = skeleton.0.chunks_exact(Joint::WORDS).map_while(<[u32]>::first_chunk);
        for (index, joint) in joints.enumerate().take(self.parts.len().min(self.fine.len())) {
            let next = |sampler: &mut Sampler| read::<A>(sampler.word(), joint, sampler);
            let local = next(&mut from).toward::<A>(next(&mut to), share);
            self.place::<A>(index, &Joint::read(joint), &local);
        }
    }

    #[inline(never)]
    fn sample_one<A: Arithmetic>(
        mut self,
        index: usize,
        joint: &[u32; Joint::WORDS],
        tracks: u32,
        sampler: &mut Sampler,
    ) {
        self.place::<A>(index, &Joint::read(joint), &read::<A>(tracks, joint, sampler));
    }

    /// Places one joint, with any scale.
    #[inline(never)]
    fn place<A: Arithmetic>(&mut self, index: usize, joint: &Joint, local: &Local) {
        let (parent, origin) = match usize::from(joint.parent) {
            parent if parent < index => (self.parts[parent].transform.matrix, self.fine[parent]),
            _ => (Matrix::IDENTITY, Vec3::ZERO),
        };
        let ([x, y, z], scale) = (columns::<A>(local.rotation), local.scale.unwrap_or(UNSCALED));
        let (matrix, step) = if let Some(shape) = parent.shape_after(scale) {
            A::load(&parent);
            let column =
                |column: [i32; 3], factor: i32| A::transform(&parent, A::scale(column, factor));
            let columns = [column(x, scale[0]), column(y, scale[1]), column(z, scale[2])];
            (Matrix::from_columns(columns, shape), A::transform(&parent, local.position))
        } else {
            let own = Matrix::from_columns([x, y, z], 0).scaled_along(scale.map(Fixed::from_raw));
            (parent * own, (parent * Vec3::from(local.position)).to_array())
        };
        let (fine, position) = moved(origin, step, joint.shift);
        (self.fine[index], self.parts[index].transform) = (fine, Transform::new(matrix, position));
    }
}

#[inline(never)]
fn read<A: Arithmetic>(tracks: u32, joint: &[u32; Joint::WORDS], sampler: &mut Sampler) -> Local {
    sampler.place::<A>(tracks, joint)
}

/// The point that lies `step` from `origin`, with its fraction and in whole units.
#[inline(always)]
fn moved(origin: Vec3, [x, y, z]: [i32; 3], shift: u8) -> (Vec3, Vec3) {
    let widen = |part: i32| part.wrapping_shl(shift.into());
    let whole = |part: i32| part.wrapping_add(1 << (FINE_BITS - 1)) >> FINE_BITS;
    let at = origin + Vec3::new(widen(x), widen(y), widen(z));
    (at, Vec3::new(whole(at.x), whole(at.y), whole(at.z)))
}

/// The columns of the matrix that turns as a quaternion does. Only the low 16 bits of its X and Z count.
#[inline(always)]
fn columns<A: Arithmetic>([x, y, z, w]: [i32; 4]) -> [[i32; 3]; 3] {
    // These products have 2¹⁶ as 1.0.
    let yy = y.wrapping_mul(y) >> 12;
    let ([xx, xy, xz], [yz, zz, wz]) = (A::scale([x, y, z], x), A::scale([y, z, w], z));
    let [wx, wy, ww] = A::scale([x, y, w], w);
    let twice = |product: i32| (product + 4) >> 3;
    let mut first = [twice(-yy - zz), twice(xy + wz), twice(xz - wy)];
    let mut second = [twice(xy - wz), twice(-xx - zz), twice(yz + wx)];
    let mut third = [twice(xz + wy), twice(yz - wx), twice(-xx - yy)];
    let square_length = xx + yy + zz + ww;
    // Between distant keys a quaternion falls short, which would shrink and skew the limb.
    if square_length < (1 << 16) - 192 {
        let factor = (1 << 28) / square_length.max(1 << 14);
        (first, second, third) =
            (A::scale(first, factor), A::scale(second, factor), A::scale(third, factor));
    }
    first[0] += 4096;
    second[1] += 4096;
    third[2] += 4096;
    [first, second, third]
}
