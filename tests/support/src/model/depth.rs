//! Draws an imported model with a depth buffer, and in the order that the console sorts it into.

use std::f64::consts::TAU;
use std::path::{Path, PathBuf};

use clutch_assets::model::{Compiled, PlacedFace};
use clutch_core::model::Vec3;
use glam::{DAffine3, DMat3, DVec3, Vec3Swizzles};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;

pub fn real(vector: Vec3) -> DVec3 {
    vector.to_array().map(f64::from).into()
}

/// The middle of `faces`, and the radius of a sphere round that which holds them.
pub fn sphere(faces: &[PlacedFace]) -> (DVec3, f64) {
    let points = || faces.iter().flat_map(|face| &face.points).map(|&point| real(point));
    let (low, high) =
        points().fold((DVec3::MAX, DVec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let centre = low.midpoint(high).round();
    (centre, points().map(|point| point.distance(centre)).fold(1.0, f64::max))
}

/// What one face puts in one pixel.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    pub face: usize,
    pub depth: f64,
    /// How much of each corner it has.
    pub weights: [f64; 4],
    /// Twice the depth that the face is sorted by.
    pub sorted_at: u32,
}

/// Calls `plot` with each pixel of each polygon that faces the camera, in order. Corners are rounded to
/// whole pixels and depths, as the GTE rounds them. All must lie in front of the camera.
pub fn rasterise(
    faces: &[PlacedFace],
    to_view: DAffine3,
    projection: f64,
    mut plot: impl FnMut(usize, Fragment),
) {
    for (index, face) in faces.iter().enumerate().filter(|(_, face)| face.points.len() > 2) {
        let project = |&point: &Vec3| {
            let at = to_view.transform_point3(real(point));
            (at.xy() * projection / at.z).round().extend(at.z.floor())
                + DVec3::new(160.0, 120.0, 0.0)
        };
        let points: Vec<_> = face.points.iter().map(project).collect();
        let sorted_at = face.sort.double_depth(points.len() == 4, |corner| points[corner].z as u32);
        for corners in &[[0, 1, 2], [1, 3, 2]][..points.len() - 2] {
            let [a, b, c] = corners.map(|corner| points[corner]);
            let area = (b - a).xy().perp_dot((c - a).xy());
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            for y in (low.y as usize..(high.y as usize).min(HEIGHT)).filter(|_| area > 0.0) {
                for x in low.x as usize..(high.x as usize).min(WIDTH) {
                    // The GPU draws the pixels on a top or left edge, and not those on the others.
                    let (dx, dy) = (x as f64 + 1e-3 - a.x, y as f64 + 1e-6 - a.y);
                    let (s, t) = (
                        (dx * (c.y - a.y) - dy * (c.x - a.x)) / area,
                        (dy * (b.x - a.x) - dx * (b.y - a.y)) / area,
                    );
                    if s >= 0.0 && t >= 0.0 && s + t <= 1.0 {
                        let mut weights = [0.0; 4];
                        (weights[corners[0]], weights[corners[1]], weights[corners[2]]) =
                            (1.0 - s - t, s, t);
                        let depth = 1.0 / ((1.0 - s - t) / a.z + s / b.z + t / c.z);
                        plot(y * WIDTH + x, Fragment { face: index, depth, weights, sorted_at });
                    }
                }
            }
        }
    }
}

/// The fragment that a depth buffer leaves in each pixel, and the one that an ordering table does if
/// each of its slots spans `slot` units.
pub fn both_ways(
    faces: &[PlacedFace],
    to_view: DAffine3,
    projection: f64,
    slot: u32,
) -> Vec<Option<[Fragment; 2]>> {
    let mut pixels = vec![None; WIDTH * HEIGHT];
    rasterise(faces, to_view, projection, |pixel, fragment| {
        let [nearest, last_drawn] = pixels[pixel].get_or_insert([fragment; 2]);
        if fragment.depth < nearest.depth {
            *nearest = fragment;
        }
        // Within a slot, what was added first is drawn last.
        if fragment.sorted_at / (2 * slot) < last_drawn.sorted_at / (2 * slot) {
            *last_drawn = fragment;
        }
    });
    pixels
}

/// The percent of a model's pixels that show another face than a depth buffer would: the mean of eight
/// views from all round, each at another moment of its actions. It is framed and sorted as by `clutch view`.
pub fn wrong_pixels(model: &Compiled) -> f64 {
    let poses: Vec<_> = model.poses(8).map(Result::unwrap).collect();
    let view = |number: usize| {
        let faces = &poses[number * poses.len() / 8];
        let (centre, radius) = sphere(faces);
        let (scale, yaw) = ((4096.0 / radius).min(7.0), TAU * number as f64 / 8.0 - TAU / 12.0);
        let turn = DMat3::from_rotation_x(22f64.to_radians()) * DMat3::from_rotation_y(yaw) * scale;
        let to_view =
            DAffine3::from_mat3_translation(turn, DVec3::Z * 4.0 * radius * scale - turn * centre);
        let slot = 1 << ((6.0 * radius * scale / 4096.0) as u32).max(2).ilog2();
        let pixels: Vec<_> = both_ways(faces, to_view, 480.0, slot).into_iter().flatten().collect();
        // Faces that are less than a unit apart are one to a depth buffer too.
        let wrong = pixels
            .iter()
            .filter(|[nearest, last_drawn]| last_drawn.depth > nearest.depth + 1.0)
            .count();
        100.0 * wrong as f64 / pixels.len() as f64
    };
    (0..8).map(view).sum::<f64>() / 8.0
}

/// Each model in the `model` folder of other people's files, if `CLUTCH_IMPORTS` names that.
pub fn imported_models() -> Option<Vec<PathBuf>> {
    fn within(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let is_model = |path: &PathBuf| {
            path.extension()
                .is_some_and(|ending| ["glb", "gltf", "obj"].map(Some).contains(&ending.to_str()))
        };
        paths
            .flat_map(|path| if path.is_dir() { within(&path) } else { vec![path] })
            .filter(is_model)
            .collect()
    }
    let mut paths = within(&Path::new(&std::env::var_os("CLUTCH_IMPORTS")?).join("model"));
    paths.sort();
    assert!(!paths.is_empty(), "CLUTCH_IMPORTS has no models");
    Some(paths)
}
