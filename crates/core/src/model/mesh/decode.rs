//! Reads the faces of an indexed mesh back, for baking and for tools.

use super::layout::{slot, triple, Groups, Kind, Run, SortPoint};
use crate::model::face_colors::rgb;
use crate::model::{Corner, Face, Shape, Transform, Vec3};

/// The face of an indexed `record`. `place` gives the transform of each joint.
pub(super) fn face(
    groups: Groups,
    run: &Run,
    record: &[u32],
    colors: &[u32],
    place: impl Fn(usize) -> Transform,
) -> (Face, SortPoint) {
    let (kind, corners) = (run.kind(), [Corner::default(); 4]);
    let (texture, blend) = (run.texture(), run.blend());
    let mut face =
        Face { shape: kind.shape(), corners, texture, blend, lit: false, double_sided: false };
    let shorts = |vector: Vec3| {
        vector.to_array().map(|part| part.clamp(i16::MIN.into(), i16::MAX.into()) as i16)
    };
    for (index, corner) in face.corners[..kind.shape().corners()].iter_mut().enumerate() {
        let (joint, position) = groups.vertex(slot(record[0], index));
        corner.position = shorts(place(joint) * Vec3::from(triple(position)));
        let (joint, color, normal) = groups.shade(kind.shades(record)[index].into());
        corner.color = rgb(colors.get(usize::from(color)).copied().unwrap_or_default());
        corner.normal =
            normal.map_or([0; 3], |normal| (place(joint).matrix * Vec3::from(normal)).unit());
        face.lit = normal.is_some();
        if kind.has(Kind::TEXTURED) {
            let texels = record[record.len() - 2 + index / 2];
            corner.uv = ((texels >> (index % 2 * 16)) as u16).to_le_bytes();
        }
    }
    // A few triangles among many quads are stored as quads whose last corner repeats.
    if face.shape == Shape::Quad && slot(record[0], 2) == slot(record[0], 3) {
        face.shape = Shape::Triangle;
    }
    (face, SortPoint::of(record[0]))
}
