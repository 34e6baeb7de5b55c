//! Other people's models, from the folder that `CLUTCH_IMPORTS` names.

use std::collections::{HashMap, HashSet};

use clutch_assets::model::Compiled;
use glam::{DAffine3, DMat3, DVec3};
use test_support::model::depth::{both_ways, imported_models, real, sphere, wrong_pixels, WIDTH};

use crate::skinning::Glb;

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_are_sorted_as_a_depth_buffer_would_show_them() {
    let mut worst = 0.0f64;
    for path in imported_models().unwrap() {
        let model = Compiled::open(&path).unwrap();
        let (wrong, faces) = (wrong_pixels(&model), model.faces(None).unwrap());
        let triangles: usize = faces.iter().map(|face| face.points.len() - 2).sum();
        let (bytes, clips): (_, usize) =
            (4 * model.words.len(), model.clips.iter().map(|clip| clip.bytes()).sum());
        println!("{wrong:5.2}% {} faces, {triangles} triangles, {bytes} bytes, {clips} in clips, {} textures: {}", faces.len(), model.textures.len(), path.display());
        worst = worst.max(wrong);
    }
    assert!(worst <= 1.0, "{worst}% of a model's pixels show the wrong face");
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_are_skinned_as_floating_point_would_skin_them() {
    let mut animated = 0;
    for path in imported_models().unwrap().iter().filter(|path| path.extension().unwrap() == "glb")
    {
        // A budget that is never reached keeps the file's own vertices, and adds none.
        let model = Compiled::open_with(path, "triangles = 1000000").unwrap();
        let (glb, mut worst) = (Glb::open(path), 0.0f64);
        for (number, clip) in model.clips.iter().enumerate() {
            let action = clip.action().span(0..u32::MAX);
            let frame = action.length() * 2 / 5;
            let faces = model.faces(Some((&action, frame))).unwrap();
            let tolerance = 0.02 * sphere(&faces).1;
            let cell =
                |point: DVec3| (point / tolerance).floor().to_array().map(|part| part as i32);
            let mut expected = HashMap::<_, Vec<_>>::new();
            for point in
                glb.vertices(number, f64::from(frame) / f64::from(action.length() - 1).max(1.0))
            {
                let point = point * DVec3::new(1.0, -1.0, -1.0) * model.scale.unwrap();
                expected.entry(cell(point)).or_default().push(point);
            }
            let error = |point: DVec3| {
                let [x, y, z] = cell(point);
                let around = (0..27).filter_map(|n| {
                    expected.get(&[x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1])
                });
                around
                    .flatten()
                    .map(|other| other.distance(point) / tolerance)
                    .fold(f64::MAX, f64::min)
            };
            let points: HashSet<_> = faces.iter().flat_map(|face| &face.points).collect();
            let errors: Vec<_> = points.iter().map(|&&point| error(real(point))).collect();
            // A vertex whose weights were mended has no reference.
            let strays = errors.iter().filter(|&&error| error > 1.0).count();
            let is_mended = model.notes.iter().any(|note| note.contains("mended"));
            assert!(
                strays <= if is_mended { errors.len() / 4 } else { 0 },
                "{strays} of {} in {} of {}",
                errors.len(),
                clip.name,
                path.display()
            );
            worst = errors.into_iter().filter(|&error| error <= 1.0).fold(worst, f64::max);
        }
        if !model.clips.is_empty() {
            println!("{:.2}% of its radius: {}", 2.0 * worst, path.display());
            animated += 1;
        }
    }
    assert!(animated > 0);
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_lose_nothing_that_can_be_seen() {
    for path in imported_models().unwrap() {
        // A budget that is never reached leaves a model untrimmed and uncut.
        let models =
            ["", "triangles = 1000000"].map(|keys| Compiled::open_with(&path, keys).unwrap());
        let [trimmed, whole] = models.each_ref().map(|model| {
            let action = model.clips.first().map(|clip| clip.action());
            model.faces(action.as_ref().map(|action| (action, action.length() / 2))).unwrap()
        });
        let ((centre, radius), mut seen, mut holes) = (sphere(&whole), 0, 0);
        for step in 0..4 {
            let turn = DMat3::from_rotation_x(f64::from(step) * 0.5 - 0.6)
                * DMat3::from_rotation_y(f64::from(step) * 1.7 + 0.3)
                * (1000.0 / radius);
            let to_view = DAffine3::from_mat3_translation(turn, DVec3::Z * 4000.0 - turn * centre);
            let [trimmed, whole] = [&trimmed, &whole].map(|faces| {
                let pixels = both_ways(faces, to_view, 450.0, 8).into_iter();
                pixels
                    .map(|both| both.map_or(1e9, |[nearest, _]| nearest.depth))
                    .collect::<Vec<_>>()
            });
            for pixel in (WIDTH + 1..whole.len() - WIDTH - 1).filter(|&pixel| whole[pixel] < 1e9) {
                // New corners are rounded to whole pixels, which moves edges by up to one.
                let mut around = (0..9).map(|at| pixel + at / 3 * WIDTH + at % 3 - WIDTH - 1);
                seen += 1;
                holes += usize::from(around.all(|other| trimmed[other] > whole[pixel] + 20.0));
            }
        }
        println!("{holes} of {seen}: {}", path.display());
        assert!(
            holes * 1000 < seen,
            "{holes} of {seen} pixels are missing from {}",
            path.display()
        );
    }
}
