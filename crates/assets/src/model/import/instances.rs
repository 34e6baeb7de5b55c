//! Finds the pieces that a still model repeats.

use std::collections::HashMap;

use glam::{DAffine3, DMat3, DVec3};

use crate::model::source::{Mesh, Placement, Source};

/// A mesh of the source with `baked` applied to it, and the nodes that show that, each with its place.
pub struct Shape {
    pub mesh: usize,
    pub baked: DAffine3,
    pub uses: Vec<(usize, DAffine3)>,
}

/// Groups the nodes whose meshes are the same but for a rotation, a move and a modest even scale.
/// A shape that is used once is baked in its place, so that it meets its neighbours exactly. No shape
/// reaches further than `most` metres.
pub fn shapes(source: &Source, matrices: &[DAffine3], most: f64) -> Vec<Shape> {
    // Files repeat a mesh as often by copying it as by naming it twice.
    let mut copies = HashMap::<_, Vec<usize>>::new();
    let original = |(index, mesh): (usize, &Mesh)| {
        let hint = mesh.faces.first().map(|face| face.centre().to_array().map(f64::to_bits));
        let alike = copies.entry((mesh.faces.len(), hint)).or_default();
        alike.iter().copied().find(|&other| source.meshes[other] == *mesh).unwrap_or_else(|| {
            alike.push(index);
            index
        })
    };
    let originals: Vec<_> = source.meshes.iter().enumerate().map(original).collect();

    let (mut shapes, mut of_mesh) = (Vec::<Shape>::new(), HashMap::<_, Vec<usize>>::new());
    for (node, &matrix) in matrices.iter().enumerate() {
        let Some(mesh) = source.nodes[node].mesh.map(|mesh| originals[mesh]) else { continue };
        let known = of_mesh.entry(mesh).or_default();
        let place_of = |&shape: &usize| {
            Some((shape, matrix * shapes[shape].baked.inverse()))
                .filter(|(_, place)| is_similarity(place.matrix3))
        };
        if let Some((shape, place)) = known.iter().rev().take(16).find_map(place_of) {
            shapes[shape].uses.push((node, place));
            continue;
        }
        let place = Placement { scale: DVec3::ONE, ..Placement::of(matrix) }.matrix();
        let baked = place.inverse() * matrix;
        let mut vertices = source.meshes[mesh].faces.iter().flat_map(|face| &face.vertices);
        known.extend(
            vertices
                .all(|vertex| baked.transform_point3(vertex.position).length() < most)
                .then_some(shapes.len()),
        );
        shapes.push(Shape { mesh, baked, uses: vec![(node, place)] });
    }
    for shape in shapes.iter_mut().filter(|shape| shape.uses.len() == 1) {
        (shape.baked, shape.uses[0].1) = (matrices[shape.uses[0].0], DAffine3::IDENTITY);
    }
    shapes
}

/// Whether it only turns, and scales evenly by a half to two.
fn is_similarity(matrix: DMat3) -> bool {
    let scale = matrix.determinant().cbrt();
    (0.5..=2.0).contains(&scale)
        && (matrix.transpose() * matrix).abs_diff_eq(DMat3::IDENTITY * (scale * scale), 1e-3)
}
