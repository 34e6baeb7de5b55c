//! A shell of a mesh, which may hide parts of the others.

use glam::DVec3;

use super::cutting::split;
use super::grid::METRE;
use super::rays::Obstacles;
use super::shells::is_closed;
use crate::model::source::{bounds, Face, Vertex};

/// A trimmed face still reaches this many units into its host, so that rounding opens no gap.
const OVERLAP: f64 = 1.0;
/// A face is tested this many units in front of itself, so that one which lies against a host is inside.
const LIFT: f64 = 0.4;
/// How many ways a point looks for the walls round it, in a closed shell and in one with openings.
const RAYS: [usize; 2] = [6, 30];
/// In a shell with openings, a point that is further than this from every wall may be in a room.
const SNUG: f64 = 0.5 * METRE;
/// The most walls along which one face is tried for a cut.
const MOST_CUTS: usize = 6;

pub struct Host {
    pub bounds: [DVec3; 2],
    walls: Obstacles,
    is_closed: bool,
    ways: Vec<DVec3>,
    /// For each of its faces, the one bone that moves it.
    bones: Vec<Option<usize>>,
}

impl Host {
    pub fn new<'a>(faces: impl Iterator<Item = &'a Face> + Clone) -> Self {
        let is_closed = is_closed(faces.clone());
        Self {
            bounds: Face::bounds(faces.clone()),
            walls: Obstacles::new(faces.clone()),
            is_closed,
            ways: spread(RAYS[usize::from(!is_closed)]),
            bones: faces.map(Face::only_bone).collect(),
        }
    }

    /// Whether `point` has the backs of faces all round it, and those move with `bone`. Given a
    /// `normal`, it looks only to that side.
    fn holds(&self, point: DVec3, normal: DVec3, bone: usize) -> bool {
        let mut is_snug = self.is_closed;
        let is_walled = |&way: &DVec3| {
            self.walls.cast(point, way).is_some_and(|hit| {
                is_snug |= hit.distance < SNUG;
                !hit.is_front && self.bones[hit.face] == Some(bone)
            })
        };
        point.cmpgt(self.bounds[0]).all()
            && point.cmplt(self.bounds[1]).all()
            && self.ways.iter().filter(|way| way.dot(normal) >= 0.0).all(is_walled)
            && is_snug
    }

    /// Whether the front of a convex polygon looks only into it.
    fn covers(&self, face: &Face) -> bool {
        let (Some(normal), Some(bone)) = (face.area_vector().try_normalize(), face.only_bone())
        else {
            return false;
        };
        if !self.holds(face.centre() + LIFT * normal, normal, bone) {
            return false;
        }
        // With openings, a shell may end partway across the face.
        let (outline, centre) = (lifted(face, normal), face.centre() + LIFT * normal);
        let is_held = |corner: &DVec3| self.holds(corner.lerp(centre, 0.1), normal, bone);
        (self.is_closed || outline.iter().all(is_held))
            && self.crossing(&outline, normal, 1).is_empty()
    }

    /// Whether it covers each side of `face` that shows.
    fn hides(&self, face: &Face) -> bool {
        self.covers(face) && (!face.surface.double_sided || self.covers(&face.back()))
    }

    /// Up to `most` of its triangles that pass through a convex polygon.
    fn crossing(&self, outline: &[DVec3], normal: DVec3, most: usize) -> Vec<[DVec3; 3]> {
        let mut found = Vec::new();
        self.walls.any_near(bounds(outline.iter().copied()), &mut |&(wall, _)| {
            found.extend(crosses(wall, outline, normal).then_some(wall));
            found.len() == most
        });
        found
    }

    /// `face` in two parts, if it covers the second, as a kerb covers the edge of a road. The cut
    /// lies well inside, since there may be nothing behind it to fill a gap.
    pub fn divide(&self, face: &Face) -> Option<[Face; 2]> {
        let normal = face.area_vector().try_normalize()?;
        self.crossing(&lifted(face, normal), normal, MOST_CUTS).into_iter().find_map(|[a, b, c]| {
            let outward = (b - a).cross(c - a).try_normalize()?;
            let height = |vertex: &Vertex| outward.dot(vertex.position - a) + 2.5 * OVERLAP;
            let (behind, rest) = split(&face.vertices, height, OVERLAP / 2.0);
            let parts = [rest, behind].map(|vertices| Face { vertices, surface: face.surface });
            let is_worth = || parts[1].area_vector().length() > 0.1 * face.area_vector().length();
            (!parts.iter().any(Face::is_line) && is_worth() && self.covers(&parts[1]))
                .then_some(parts)
        })
    }

    /// What is left of `face` once the corners that lie inside are cut off.
    pub fn outside(&self, mut face: Face) -> Option<Face> {
        let Some(bone) = face.only_bone() else { return Some(face) };
        if self.hides(&face) {
            return None;
        }
        let count = face.vertices.len();
        let is_inside: Vec<_> = face
            .vertices
            .iter()
            .map(|vertex| self.holds(vertex.position, DVec3::ZERO, bone))
            .collect();
        let Some(first) =
            (0..count).find(|&at| is_inside[at] && !is_inside[(at + count - 1) % count])
        else {
            return Some(face);
        };
        let run = (first..).take_while(|at| is_inside[at % count]).count();
        face.vertices.rotate_left(first);
        let (inside, outside) = face.vertices.split_at(run);
        let entry = self.last_inside(&inside[0], &outside[outside.len() - 1]);
        let exit = self.last_inside(&inside[run - 1], &outside[0]);
        let piece = |middle: &[Vertex], from, to| {
            let mut vertices = [&[from], middle, &[to]].concat();
            vertices.dedup();
            Face { vertices, surface: face.surface }
        };
        let (buried, rest) = (piece(inside, entry, exit), piece(outside, exit, entry));
        // A quad that lost one corner would be two faces.
        let is_worth = rest.vertices.len() <= count.max(4)
            || buried.area_vector().length() > 0.2 * face.area_vector().length();
        Some(if is_worth && self.hides(&buried) { rest } else { face })
    }

    /// The point of an edge that lies just short of where that leaves it.
    fn last_inside(&self, inside: &Vertex, outside: &Vertex) -> Vertex {
        let (way, length) = (outside.position - inside.position).normalize_and_length();
        let depth = self.walls.cast(inside.position, way).map_or(0.0, |hit| hit.distance);
        match depth.min(length) - OVERLAP {
            ..OVERLAP => *inside,
            reach => inside.lerp(outside, reach / length),
        }
    }
}

/// Whether a triangle passes through a convex polygon, which runs anticlockwise about `normal`.
fn crosses(triangle: [DVec3; 3], outline: &[DVec3], normal: DVec3) -> bool {
    let heights = triangle.map(|corner| normal.dot(corner - outline[0]));
    let mut ends = [(0, 1), (1, 2), (2, 0)]
        .into_iter()
        .filter(|&(from, to)| (heights[from] < 0.0) != (heights[to] < 0.0))
        .map(|(from, to)| {
            triangle[from].lerp(triangle[to], heights[from] / (heights[from] - heights[to]))
        });
    let (Some(start), Some(end)) = (ends.next(), ends.next()) else { return false };
    // The line in which it meets the plane is clipped to each edge in turn.
    let (mut first, mut last) = (0.0f64, 1.0f64);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let inward = normal.cross(to - from);
        let (a, b) = (inward.dot(start - from), inward.dot(end - from));
        match (a < 0.0, b < 0.0) {
            (true, true) => return false,
            (true, false) => first = first.max(a / (a - b)),
            (false, true) => last = last.min(a / (a - b)),
            (false, false) => {}
        }
    }
    first <= last
}

/// The corners of `face`, a little in front of it and within its edges.
fn lifted(face: &Face, normal: DVec3) -> Vec<DVec3> {
    let (centre, count) = (face.centre(), face.vertices.len());
    let corner = |at: usize| face.vertices[at % count].position;
    let inward = |at: usize| normal.cross(corner(at + 1) - corner(at)).normalize_or_zero();
    let inset = |at: usize| {
        let (before, after) = (inward(at + count - 1), inward(at));
        let mitre = OVERLAP * (before + after) / (1.0 + before.dot(after)).max(0.02);
        corner(at) + LIFT * normal + mitre.clamp_length_max(corner(at).distance(centre) / 2.0)
    };
    (0..count).map(inset).collect()
}

/// Directions that steps of the golden angle spread evenly, in an order that soon looks all round.
fn spread(count: usize) -> Vec<DVec3> {
    let way = |number: usize| {
        let up = 1.0 - (2 * number + 1) as f64 / count as f64;
        let (sin, cos) = (2.4 * number as f64 + 0.3).sin_cos();
        DVec3::new(sin, 0.0, cos) * (1.0 - up * up).sqrt() + DVec3::Y * up
    };
    (0..count).map(|step| way(step * 7 % count)).collect()
}
