//! Brings a mesh within a budget of triangles, by Garland and Heckbert's quadrics.
//!
//! An edge collapses onto one of its ends, so every vertex that is left keeps its own bone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashMap};

use glam::{DMat4, DVec3};

use crate::model::source::{Face, Vertex};

/// How much more it costs to move a border, or a line where the paint changes, than a surface.
const SEAM_WEIGHT: f64 = 2.0;

struct Point {
    position: DVec3,
    /// It gives the sum of the squared distances to the planes that have met here.
    quadric: DMat4,
    planes: f64,
    /// Some of these may be gone.
    triangles: Vec<usize>,
    /// How often it has changed, by which stale costs are known.
    age: u32,
}

struct Mesh {
    points: Vec<Point>,
    triangles: Vec<Option<([usize; 3], Face)>>,
}

/// At most `budget` triangles, if that can be done without turning any over, and any lines. It also
/// returns by about how many units the shape then errs.
pub fn simplify(faces: &[Face], budget: usize) -> (Vec<Face>, f64) {
    let (lines, triangles): (Vec<_>, Vec<_>) = faces.iter().cloned().partition(Face::is_line);
    let mut mesh = Mesh::new(triangles);
    let (mut count, mut error, mut heap) = (mesh.triangles.len(), 0.0f64, BinaryHeap::new());
    (0..mesh.points.len()).for_each(|point| heap.extend(mesh.offers(point)));
    while count > budget {
        let Some(Reverse((cost, from, to, ages))) = heap.pop() else { break };
        if ages == (mesh.points[from].age, mesh.points[to].age) && mesh.may_collapse(from, to) {
            count -= mesh.collapse(from, to);
            error = error.max((3.0 * f64::from_bits(cost) / mesh.points[to].planes).sqrt());
            heap.extend(mesh.offers(to));
        }
    }
    (mesh.triangles.into_iter().flatten().map(|(_, face)| face).chain(lines).collect(), error)
}

fn looks_alike(a: &Vertex, b: &Vertex) -> bool {
    a.color.distance(b.color) < 2.0 && a.uv.distance(b.uv) < 1e-4
}

impl Mesh {
    fn new(faces: Vec<Face>) -> Self {
        let (mut mesh, mut numbers) =
            (Self { points: Vec::new(), triangles: Vec::new() }, HashMap::new());
        let mut edges = BTreeMap::new();
        for face in faces {
            let corners = [0, 1, 2].map(|at| {
                *numbers.entry(face.vertices[at].key()).or_insert_with(|| {
                    mesh.points.push(Point {
                        position: face.vertices[at].position,
                        quadric: DMat4::ZERO,
                        planes: 0.0,
                        triangles: Vec::new(),
                        age: 0,
                    });
                    mesh.points.len() - 1
                })
            });
            let Some(normal) = face.area_vector().try_normalize() else { continue };
            for (at, &point) in corners.iter().enumerate() {
                mesh.add_plane(point, normal);
                mesh.points[point].triangles.push(mesh.triangles.len());
                let next = (at + 1) % 3;
                edges.insert(
                    (point, corners[next]),
                    (face.vertices[at], face.vertices[next], face.surface, normal),
                );
            }
            mesh.triangles.push(Some((corners, face)));
        }
        for (&(from, to), (start, end, surface, normal)) in &edges {
            let other = edges.get(&(to, from));
            if !other.is_some_and(|other| {
                other.2 == *surface && looks_alike(&other.0, end) && looks_alike(&other.1, start)
            }) {
                let wall = (end.position - start.position).cross(*normal).normalize_or_zero()
                    * SEAM_WEIGHT;
                [from, to].into_iter().for_each(|point| mesh.add_plane(point, wall));
            }
        }
        mesh
    }

    fn add_plane(&mut self, point: usize, normal: DVec3) {
        let point = &mut self.points[point];
        let plane = normal.extend(-normal.dot(point.position));
        point.quadric +=
            DMat4::from_cols(plane * plane.x, plane * plane.y, plane * plane.z, plane * plane.w);
        point.planes += normal.length_squared();
    }

    fn around(&self, point: usize) -> impl Iterator<Item = &([usize; 3], Face)> {
        self.points[point]
            .triangles
            .iter()
            .filter_map(|&triangle| self.triangles[triangle].as_ref())
    }

    /// The cost of collapsing each edge at `point`, either way.
    #[allow(clippy::type_complexity)]
    fn offers(&self, point: usize) -> Vec<Reverse<(u64, usize, usize, (u32, u32))>> {
        let mut neighbours: Vec<_> = self
            .around(point)
            .flat_map(|(corners, _)| *corners)
            .filter(|&other| other != point)
            .collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        let offer = |(from, to): (usize, usize)| {
            let (start, end) = (&self.points[from], &self.points[to]);
            let place = end.position.extend(1.0);
            // On a flat surface every collapse is free, and short edges first keep the triangles even.
            let cost = place.dot((start.quadric + end.quadric) * place).abs()
                + 1e-4 * start.position.distance_squared(end.position);
            Reverse((cost.to_bits(), from, to, (start.age, end.age)))
        };
        neighbours
            .into_iter()
            .flat_map(|other| [(point, other), (other, point)])
            .map(offer)
            .collect()
    }

    fn may_collapse(&self, from: usize, to: usize) -> bool {
        self.around(from).filter(|(corners, _)| !corners.contains(&to)).all(|(corners, face)| {
            let [a, b, c] = corners
                .map(|corner| self.points[if corner == from { to } else { corner }].position);
            (b - a).cross(c - a).normalize_or_zero().dot(face.area_vector().normalize_or_zero())
                > 0.2
        })
    }

    /// Moves `from` onto `to`, and returns how many triangles that removes.
    fn collapse(&mut self, from: usize, to: usize) -> usize {
        let corner = |(corners, face): &([usize; 3], Face), point| {
            corners.iter().position(|&it| it == point).map(|at| face.vertices[at])
        };
        let moves: Vec<_> = self
            .around(from)
            .filter_map(|triangle| corner(triangle, from).zip(corner(triangle, to)))
            .collect();
        let Some(&(_, target)) = moves.first() else { return 0 };
        for index in std::mem::take(&mut self.points[from].triangles) {
            self.triangles[index].take_if(|(corners, _)| corners.contains(&to));
            let Some((corners, face)) = &mut self.triangles[index] else { continue };
            let is_flat = face
                .vertices
                .iter()
                .all(|vertex| vertex.normal.distance(face.vertices[0].normal) < 0.02);
            for (corner, vertex) in corners.iter_mut().zip(&mut face.vertices) {
                if *corner == from {
                    // It takes the paint of the end that it reaches, if that lies on its own side of any seam.
                    let alike = moves
                        .iter()
                        .find(|(start, _)| looks_alike(start, vertex))
                        .map(|&(_, end)| end);
                    (*corner, *vertex) = (
                        to,
                        alike.unwrap_or(Vertex {
                            position: target.position,
                            bone: target.bone,
                            ..*vertex
                        }),
                    );
                }
                vertex.normal = if is_flat { DVec3::ZERO } else { vertex.normal };
            }
            self.points[to].triangles.push(index);
        }
        let Point { quadric, planes, .. } = self.points[from];
        self.points[from].age += 1;
        let end = &mut self.points[to];
        (end.quadric, end.planes, end.age) =
            (end.quadric + quadric, end.planes + planes, end.age + 1);
        end.triangles.retain(|&index| self.triangles[index].is_some());
        moves.len()
    }
}
