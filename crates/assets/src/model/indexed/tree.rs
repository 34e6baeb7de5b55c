//! Arranges clusters and pieces in trees of spheres, so that the console passes over many at once.

use clutch_core::math::Fixed;
use clutch_core::model::mesh::layout::{pair, Extent, Form, NodeKind};
use clutch_core::model::{Matrix, Transform, Vec3};
use glam::{DAffine3, DVec3};

use super::cluster::{self, Record};
use super::ColorTable;
use crate::model::shape::Polygon;
use crate::model::source::bounds;

/// One level of detail.
#[derive(Clone)]
pub struct Level {
    /// By how many units it errs.
    pub error: f64,
    pub polygons: Vec<Polygon>,
}

/// One use of a rigid mesh.
#[derive(Clone, Copy)]
pub struct Piece {
    /// In the console's axes and units, with no scale but an even one.
    pub place: DAffine3,
    /// The centre and the radius of a sphere that holds the mesh, in its own space.
    pub sphere: (DVec3, f64),
    /// How far from the end of all the words the mesh starts.
    pub from_end: usize,
}

/// The nearest transform to `matrix`, which is in the console's axes and units.
pub fn transform(matrix: DAffine3) -> Transform {
    let size = matrix.matrix3.to_cols_array().into_iter().map(f64::abs).fold(0.0, f64::max);
    // Rows hold less than 8, so a larger scale goes in as a factor.
    let factor = (size / 4.0).ceil().clamp(1.0, 65_536.0);
    let rows = matrix
        .matrix3
        .transpose()
        .to_cols_array_2d()
        .map(|row| row.map(|part| (part / factor * 4096.0).round() as i16));
    let position = Vec3::from(matrix.translation.round().to_array().map(|part| part as i32));
    Transform::new(Matrix::from_rows(rows).scaled(Fixed::int(factor as i32)), position)
}

/// A sphere round some smaller ones.
fn sphere(parts: impl Iterator<Item = (DVec3, f64)> + Clone) -> (DVec3, f64) {
    let (low, high) = parts.clone().fold((DVec3::MAX, DVec3::MIN), |(low, high), (at, radius)| {
        (low.min(at - radius), high.max(at + radius))
    });
    let centre = low.midpoint(high).round().clamp(DVec3::splat(-32_767.0), DVec3::splat(32_767.0));
    (centre, parts.map(|(at, radius)| at.distance(centre) + radius).fold(0.0, f64::max))
}

fn extent(radius: f64, span: f64) -> Extent {
    Extent::new((radius.ceil() as u32 + 1).min(0xFFFF), span.ceil() as u32, false)
}

fn node(kind: NodeKind, (centre, radius): (DVec3, f64), span: f64, body: Vec<u32>) -> Vec<u32> {
    let [x, y, z] = centre.to_array().map(|part| part as i16);
    [kind.word(body.len()), pair(x, y), pair(z, 0), extent(radius, span).0]
        .into_iter()
        .chain(body)
        .collect()
}

fn points(records: &[Record]) -> impl Iterator<Item = (DVec3, f64)> + Clone + '_ {
    records
        .iter()
        .flat_map(|record| &record.vertices)
        .map(|(_, position)| (position.map(f64::from).into(), 0.0))
}

fn span(records: &[Record]) -> f64 {
    records.iter().map(|record| record.span).fold(0.0, f64::max)
}

/// The axis along which `points` spread the most.
fn longest_axis(points: impl Iterator<Item = DVec3>) -> usize {
    let [low, high] = bounds(points);
    (high - low).max_position()
}

/// The nodes for `records`. A branch is worth its test only round several clusters.
fn clusters(records: &mut [Record]) -> Vec<u32> {
    let fullness = cluster::fullness(records);
    if fullness <= 1.0 {
        return node(
            NodeKind::Leaf,
            sphere(points(records)),
            span(records),
            cluster::write(records),
        );
    }
    // Vertices along a cut are in both halves, so a little room is left for them.
    let count = (fullness * 1.12).ceil() as usize;
    let axis = longest_axis(records.iter().map(|record| record.centre));
    let joint = |record: &Record| record.vertices.iter().map(|vertex| vertex.0).max();
    records.sort_by(|a, b| joint(a).cmp(&joint(b)).then(a.centre[axis].total_cmp(&b.centre[axis])));
    let mut half = records.len() * (count / 2) / count;
    if count <= 6 {
        // Near the leaves, filling each cluster matters more than making them alike.
        let most = 2 * records.len() / count;
        half = Vec::from_iter(1..most.min(records.len()))
            .partition_point(|&length| cluster::fullness(&records[..length]) <= 1.0);
    }
    let (first, second) = records.split_at_mut(half.max(1));
    let body = [clusters(first), clusters(second)].concat();
    if count > 6 {
        node(NodeKind::Branch, sphere(points(records)), span(records), body)
    } else {
        body
    }
}

/// The words of a mesh with these `levels`, the finest first, and a sphere that holds it. It is a skin
/// if it has `joints`, each of which is given at rest.
pub fn mesh(
    levels: &[Level],
    joints: &[DAffine3],
    colors: &ColorTable,
) -> (Vec<u32>, (DVec3, f64)) {
    let (mut nodes, mut all) = (Vec::new(), Vec::new());
    for level in levels.iter().rev() {
        let mut records: Vec<_> =
            level.polygons.iter().flat_map(|polygon| Record::sides(polygon, colors)).collect();
        let body = if records.is_empty() { Vec::new() } else { clusters(&mut records) };
        if levels.len() > 1 {
            nodes.extend([
                NodeKind::Detail.word(body.len()),
                level.error.ceil().min(65_535.0) as u32,
                0,
                0,
            ]);
        }
        nodes.extend(body);
        all.extend(records);
    }
    let own = sphere(points(&all));
    if levels.len() > 1 {
        nodes = node(NodeKind::Branch, own, span(&all), nodes);
    }
    let (mut radii, mut radius) = (vec![0.0f64; joints.len()], 0.0f64);
    for &(joint, position) in all.iter().flat_map(|record| &record.vertices) {
        let (joint, mut at) = (usize::from(joint), DVec3::from(position.map(f64::from)));
        if let Some(rest) = joints.get(joint) {
            (radii[joint], at) = (radii[joint].max(at.length() + 1.0), rest.transform_point3(at));
        }
        radius = radius.max(at.length());
    }
    let form = if joints.is_empty() { Form::Rigid } else { Form::Skin };
    let mut words =
        vec![extent(radius, span(&all)).indexed().0, form.word(joints.len(), nodes.len())];
    for (&rest, radius) in joints.iter().zip(radii) {
        words.push(radius.ceil() as u32);
        words.extend(transform(rest).to_words());
    }
    words.extend(nodes);
    (words, own)
}

impl Piece {
    fn placed_sphere(&self) -> (DVec3, f64) {
        (
            self.place.transform_point3(self.sphere.0),
            self.place.matrix3.x_axis.length() * self.sphere.1 + 2.0,
        )
    }
}

fn piece_nodes(pieces: &mut [Piece]) -> Vec<u32> {
    let own = sphere(pieces.iter().map(Piece::placed_sphere));
    if let [piece] = pieces {
        let body = transform(piece.place).to_words().into_iter().chain([piece.from_end as u32]);
        return node(NodeKind::Leaf, own, 0.0, body.collect());
    }
    let axis = longest_axis(pieces.iter().map(|piece| piece.placed_sphere().0));
    pieces.sort_by(|a, b| a.placed_sphere().0[axis].total_cmp(&b.placed_sphere().0[axis]));
    let (first, second) = pieces.split_at_mut(pieces.len() / 2);
    let body = [piece_nodes(first), piece_nodes(second)].concat();
    if pieces.len() > 3 {
        node(NodeKind::Branch, own, 0.0, body)
    } else {
        body
    }
}

/// The words of a mesh that is made of `pieces`, of which there is at least one.
pub fn assembly(pieces: &mut [Piece]) -> Vec<u32> {
    let radius = pieces
        .iter()
        .map(Piece::placed_sphere)
        .map(|(centre, radius)| centre.length() + radius)
        .fold(0.0, f64::max);
    let nodes = piece_nodes(pieces);
    [extent(radius, 0.0).indexed().0, Form::Assembly.word(0, nodes.len())]
        .into_iter()
        .chain(nodes)
        .collect()
}
