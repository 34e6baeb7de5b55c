//! Takes each joint from its place in its parent to its place in the model.

use super::sampler::{Local, UNSCALED};
use super::{Arithmetic, Joint, Sampler, Skeleton, FINE_BITS};
use crate::math::Fixed;
use crate::model::{Matrix, Part, Transform, Vec3};

/// A second clip, and how far the pose lies toward it, with 4096 as all the way.
pub(in crate::model) type Fade<'a> = Option<(Sampler<'a>, i32)>;

/// Sets the transform of each of `parts`. `fine` keeps their positions with [`FINE_BITS`] of fraction.
#[inline(always)]
pub(in crate::model) fn pose_joints<A: Arithmetic>(
    skeleton: Skeleton,
    mut sampler: Sampler,
    mut fade: Fade,
    parts: &mut [Part],
    fine: &mut [Vec3],
) {
    let count = parts.len().min(fine.len());
    let (parts, fine) = (&mut parts[..count], &mut fine[..count]);
    let mut words = skeleton.0;
    for index in 0..count {
        let Some((joint, rest)) = words.split_first_chunk() else { return };
        words = rest;
        let joint = Joint::read(joint);
        let mut local = sampler.next::<A>(&joint);
        if let Some((other, share)) = &mut fade {
            local = local.toward::<A>(other.next::<A>(&joint), *share);
        }
        let (matrix, origin) = match usize::from(joint.parent) {
            parent if parent < index => (&parts[parent].transform.matrix, fine[parent]),
            _ => (&Matrix::IDENTITY, Vec3::ZERO),
        };
        let (matrix, [x, y, z]) = place::<A>(matrix, local);
        let widen = |part: i32| part.wrapping_shl(joint.shift.into());
        let at = origin + Vec3::new(widen(x), widen(y), widen(z));
        let whole = |part: i32| part.wrapping_add(1 << (FINE_BITS - 1)) >> FINE_BITS;
        fine[index] = at;
        parts[index].transform =
            Transform::new(matrix, Vec3::new(whole(at.x), whole(at.y), whole(at.z)));
    }
}

/// A joint's matrix, and the step to it from its parent, in the model's axes.
#[inline(always)]
fn place<A: Arithmetic>(parent: &Matrix, local: Local) -> (Matrix, [i32; 3]) {
    let [x, y, z] = columns::<A>(local.rotation);
    if local.scale.is_some() || !parent.is_rotation() {
        return place_scaled::<A>(
            parent,
            [x, y, z, local.position],
            local.scale.unwrap_or(UNSCALED),
        );
    }
    let [x, y, z, step] = A::transform(parent, [x, y, z, local.position]);
    (Matrix::from_columns([x, y, z], 0), step)
}

#[inline(never)]
fn place_scaled<A: Arithmetic>(
    parent: &Matrix,
    [x, y, z, position]: [[i32; 3]; 4],
    scale: [i32; 3],
) -> (Matrix, [i32; 3]) {
    if let Some(shape) = parent.shape_after(scale) {
        let scaled =
            [A::scale(x, scale[0]), A::scale(y, scale[1]), A::scale(z, scale[2]), position];
        let [x, y, z, step] = A::transform(parent, scaled);
        return (Matrix::from_columns([x, y, z], shape), step);
    }
    let own = Matrix::from_columns([x, y, z], 0).scaled_along(scale.map(Fixed::from_raw));
    (*parent * own, (*parent * Vec3::from(position)).to_array())
}

/// The columns of the matrix that turns as a quaternion does.
#[inline(always)]
fn columns<A: Arithmetic>([x, y, z, w]: [i32; 4]) -> [[i32; 3]; 3] {
    // These products have 2¹⁶ as 1.0.
    let ww = w.wrapping_mul(w) >> 12;
    let ([xx, xy, xz], [wx, wy, wz]) = (A::scale([x, y, z], x), A::scale([x, y, z], w));
    let zz = z.wrapping_mul(z) >> 12;
    let [_, yy, yz] = A::scale([x, y, z], y);
    let twice = |product: i32| (product + 4) >> 3;
    let mut first = [twice(-yy - zz), twice(xy + wz), twice(xz - wy)];
    let mut second = [twice(xy - wz), twice(-xx - zz), twice(yz + wx)];
    let mut third = [twice(xz + wy), twice(yz - wx), twice(-xx - yy)];
    let square_length = xx + yy + zz + ww;
    // Between distant keys a quaternion falls short, which would shrink and skew the limb.
    if square_length < (1 << 16) - 64 {
        let factor = (1 << 28) / square_length.max(1 << 14);
        (first, second, third) =
            (A::scale(first, factor), A::scale(second, factor), A::scale(third, factor));
    }
    first[0] += 4096;
    second[1] += 4096;
    third[2] += 4096;
    [first, second, third]
}
