//! Chooses the point that each face is sorted by, by trying them against a depth buffer.
//!
//! The console has no depth buffer: it draws faces from the farthest to the nearest, by one depth
//! each. This looks at the model from all round, notes which face should hide which, and gives each
//! the [`SortPoint`] that gets the most pixels right.

use std::collections::HashMap;

use clutch_core::model::mesh::layout::{SortPoint, GROUND_MARGIN};
use glam::{DAffine3, DMat3, DVec3};

use crate::model::shape::{Polygon, METRE};
use crate::model::source::bounds;

const VIEWS: usize = 36;
/// The least and the most pixels along each side of a view. A model of more faces gets more.
const SIDES: [f64; 2] = [112.0, 224.0];
/// Looking at more faces at once would take too long, and they would be too small to judge.
pub const MOST_FACES: usize = 20_000;
/// These bound the time and the memory for a tangle in which every face crosses every other.
const MOST_OVERLAPS: usize = 300_000;
const MOST_LAYERS: usize = 24;
/// Faces that are closer than this many units have no right order.
const TOUCHING: f64 = 0.05;
const POINTS: [SortPoint; 4] =
    [SortPoint::Middle, SortPoint::Nearest, SortPoint::Farthest, SortPoint::Ground];
/// No model is deeper than this many units, unless its file is damaged.
const MOST_DEPTH: f64 = 1e6;

/// A mesh in one place: its index, and the matrix of each joint or else of it all.
pub type Shown = (usize, Vec<DAffine3>);

/// One face that hides another in some view.
struct Overlap {
    pixels: u32,
    /// The number of each, the front one first, and its depth by each of [`POINTS`].
    faces: [(usize, [u32; 4]); 2],
}

/// What is still sorted wrongly, in shares of all the pixels that were seen. A pixel of a very wrong
/// colour counts as several.
pub struct Verdict {
    pub wrong: f64,
    /// For each polygon of each mesh, the part of that which is due to its size.
    pub blame: Vec<Vec<f64>>,
}

/// Gives the faces of something that stands still the points that suit whatever moves among them.
pub fn prefer_actors(polygons: &mut [Polygon]) {
    // A floor may have been cut small, so it is known by the area of all that lies in its plane.
    let plane = |polygon: &Polygon| {
        let &[a, b, c, ..] = &polygon.outline[..] else { return None };
        let (normal, area) = (c - a).cross(b - a).normalize_and_length();
        let key =
            (normal * 64.0).extend(normal.dot(a) / 2.0).round().to_array().map(|it| it as i32);
        (normal.y < -0.6).then_some((key, area))
    };
    let mut areas = HashMap::<_, f64>::new();
    polygons
        .iter()
        .filter_map(plane)
        .for_each(|(key, area)| *areas.entry(key).or_default() += area);
    for polygon in polygons.iter_mut().filter(|polygon| polygon.outline.len() > 2) {
        let is_floor = plane(polygon).is_some_and(|(key, area)| {
            area > 0.1 * METRE * METRE || areas[&key] > 0.5 * METRE * METRE
        });
        polygon.sort = if is_floor { SortPoint::Ground } else { SortPoint::Farthest };
    }
}

/// Improves the points of `meshes`, as `poses` show them. A face that is longer than `large` units
/// never comes nearer than its farthest corner, if it is sorted by that now.
pub fn improve(meshes: &mut [&mut [Polygon]], poses: &[Vec<Shown>], large: f64) -> Verdict {
    let mut starts = vec![0];
    meshes.iter().for_each(|mesh| starts.push(starts[starts.len() - 1] + mesh.len()));
    let (mut overlaps, mut seen) = (Vec::new(), vec![0; starts[meshes.len()]]);
    let side = (6.0 * (seen.len() as f64).sqrt()).clamp(SIDES[0], SIDES[1]) as usize;
    for view in (0..VIEWS).map(|step| step * 11 % VIEWS) {
        // Steps of the golden angle spread the views evenly, from a little below to straight above.
        let pitch = (1.35 * (view as f64 + 0.5) / VIEWS as f64 - 0.35).asin();
        let turn = DAffine3::from_mat3(
            DMat3::from_rotation_x(pitch) * DMat3::from_rotation_y(2.4 * view as f64),
        );
        let mut faces = Vec::new();
        for (mesh, joints) in &poses[view % poses.len()] {
            let joints: Vec<_> = joints.iter().map(|&joint| turn * joint).collect();
            for (number, polygon) in (starts[*mesh]..)
                .zip(meshes[*mesh].iter())
                .filter(|(_, polygon)| polygon.corners.len() > 2 && !polygon.surface.blended)
            {
                let points = [0, 1, 2, 3].map(|at| {
                    let corner = polygon.corners[at.min(polygon.corners.len() - 1)];
                    joints[usize::from(corner.joint)]
                        .transform_point3(corner.position.map(f64::from).into())
                });
                if polygon.surface.double_sided
                    || (points[1] - points[0]).cross(points[2] - points[0]).z > 0.0
                {
                    faces.push((number, points, polygon.corners.len() == 4));
                }
            }
        }
        // A floor's margin does not grow with a model that is drawn larger, so half the views do without.
        let margin = if view % 2 == 0 { GROUND_MARGIN } else { GROUND_MARGIN / 8 };
        look(&faces, side, margin, &mut overlaps, &mut seen);
        if overlaps.len() > MOST_OVERLAPS {
            break;
        }
    }

    let mut polygons: Vec<_> = meshes.iter_mut().flat_map(|mesh| mesh.iter_mut()).collect();
    let first: Vec<_> = polygons.iter().map(|polygon| polygon.sort).collect();
    for Overlap { pixels, faces: [(front, _), (back, _)] } in &mut overlaps {
        *pixels = (*pixels * contrast(polygons[*front], polygons[*back])).div_ceil(2);
    }
    let mut own = vec![Vec::new(); polygons.len()];
    overlaps
        .iter()
        .for_each(|overlap| overlap.faces.iter().for_each(|&(face, _)| own[face].push(overlap)));
    for face in (0..4).flat_map(|_| 0..own.len()).filter(|&face| !own[face].is_empty()) {
        let outline = &polygons[face].outline;
        let is_large = outline.iter().any(|point| point.distance(outline[0]) > large);
        let wrong_pixels = |&point: &SortPoint| {
            let depth = |(other, depths): (usize, [u32; 4])| {
                depths[if other == face { point } else { polygons[other].sort } as usize]
            };
            // Depths that are close may share a slot of the ordering table, and are then right half the time.
            let badness = |overlap: &&Overlap| {
                (depth(overlap.faces[0]) + 8).saturating_sub(depth(overlap.faces[1])).min(16)
            };
            let reluctance = if first[face] == SortPoint::Ground { 2 * seen[face] + 16 } else { 8 };
            own[face].iter().map(|overlap| overlap.pixels * badness(overlap)).sum::<u32>()
                + if point == first[face] { 0 } else { reluctance }
        };
        let is_bound =
            first[face] == SortPoint::Ground || is_large && first[face] == SortPoint::Farthest;
        let allowed = POINTS.into_iter().filter(|&point| {
            point == first[face]
                || point == SortPoint::Farthest
                || !is_bound && point != SortPoint::Ground
        });
        polygons[face].sort = allowed.min_by_key(wrong_pixels).unwrap_or(first[face]);
    }
    let depth = |(face, depths): (usize, [u32; 4])| depths[polygons[face].sort as usize];
    let range = |(_, depths): (usize, [u32; 4])| {
        depths[SortPoint::Farthest as usize] - depths[SortPoint::Nearest as usize]
    };
    let (total, mut blame) = (f64::from(seen.iter().sum::<u32>().max(1)), vec![0.0; seen.len()]);
    for &Overlap { pixels, faces: [front, back] } in &overlaps {
        if depth(front) > depth(back) {
            let deeper = if range(front) > range(back) { front } else { back };
            blame[deeper.0] += f64::from(pixels) / total;
        }
    }
    Verdict {
        wrong: blame.iter().sum(),
        blame: starts.windows(2).map(|ends| blame[ends[0]..ends[1]].to_vec()).collect(),
    }
}

/// How much it shows if one face is drawn in place of another, with 2 for faces that look alike.
fn contrast(one: &Polygon, other: &Polygon) -> u32 {
    let (a, b) = (one.corners[0].color, other.corners[0].color);
    let difference = (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0);
    match one.surface.texture.or(other.surface.texture) {
        Some(_) => 3,
        None => 2 + u32::from(difference) / 48,
    }
}

/// Draws numbered `faces` along Z. Notes those that hide others and might be sorted wrongly, and counts
/// the pixels of each that are `seen`.
fn look(
    faces: &[(usize, [DVec3; 4], bool)],
    side: usize,
    ground_margin: u32,
    overlaps: &mut Vec<Overlap>,
    seen: &mut [u32],
) {
    let [low, high] = bounds(faces.iter().flat_map(|face| face.1));
    let zoom = (side - 1) as f64 / (high - low).truncate().max_element().max(1.0);
    let (mut nearest, mut fragments) = (vec![(f64::MAX, 0); side * side], Vec::new());
    for (index, (_, points, is_quad)) in faces.iter().enumerate() {
        if fragments.len() > MOST_LAYERS * side * side {
            return;
        }
        let [a, b, c, d] =
            points.map(|point| [(point.x - low.x) * zoom, (point.y - low.y) * zoom, point.z]);
        for triangle in [[a, b, c], [b, d, c]].into_iter().take(1 + usize::from(*is_quad)) {
            fill(triangle, side, |pixel, depth| {
                fragments.push((pixel, index, depth));
                if depth < nearest[pixel].0 {
                    nearest[pixel] = (depth, index);
                }
            });
        }
    }
    let depths = |(number, points, is_quad): &(usize, [DVec3; 4], bool)| {
        let z = points.map(|point| (point.z - low.z).min(MOST_DEPTH) as u32);
        let mut depths = POINTS.map(|point| point.double_depth(*is_quad, |corner| z[corner]));
        depths[SortPoint::Ground as usize] -= 2 * (GROUND_MARGIN - ground_margin);
        (*number, depths)
    };
    let (depths, mut pairs): (Vec<_>, _) =
        (faces.iter().map(depths).collect(), HashMap::<_, u32>::new());
    for (pixel, back, depth) in fragments {
        let front = nearest[pixel].1;
        seen[faces[front].0] += u32::from(front == back);
        if depth > nearest[pixel].0 + TOUCHING
            && depths[back].1[SortPoint::Nearest as usize]
                <= depths[front].1[SortPoint::Ground as usize]
        {
            *pairs.entry((front, back)).or_default() += 1;
        }
    }
    overlaps.extend(
        pairs.into_iter().map(|((front, back), pixels)| Overlap {
            pixels,
            faces: [depths[front], depths[back]],
        }),
    );
}

/// Calls `plot` with the index and the depth of each pixel whose middle a triangle covers. It is
/// written without vectors, since build scripts are not optimised.
fn fill([a, b, c]: [[f64; 3]; 3], side: usize, mut plot: impl FnMut(usize, f64)) {
    let area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let ends = |axis: usize| {
        (
            a[axis].min(b[axis]).min(c[axis]).round() as usize,
            (a[axis].max(b[axis]).max(c[axis]).round() as usize).min(side),
        )
    };
    let ((left, right), (top, bottom)) = (ends(0), ends(1));
    for y in top..bottom {
        for x in left..right {
            let (dx, dy) = (x as f64 + 0.5 - a[0], y as f64 + 0.5 - a[1]);
            let (s, t) = (
                (dx * (c[1] - a[1]) - dy * (c[0] - a[0])) / area,
                (dy * (b[0] - a[0]) - dx * (b[1] - a[1])) / area,
            );
            if s >= 0.0 && t >= 0.0 && s + t <= 1.0 {
                plot(y * side + x, a[2] + s * (b[2] - a[2]) + t * (c[2] - a[2]));
            }
        }
    }
}
