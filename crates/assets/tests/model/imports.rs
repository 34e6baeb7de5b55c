//! Other people's models, from the folder that `CLUTCH_IMPORTS` names.

use std::collections::{HashMap, HashSet};

use clutch_assets::model::Compiled;
use glam::DVec3;
use test_support::model::depth::{imported_models, real, sphere, wrong_pixels};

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
    assert!(worst <= 2.0, "{worst}% of a model's pixels show the wrong face");
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_are_skinned_as_floating_point_would_skin_them() {
    let mut animated = 0;
    for path in imported_models().unwrap().iter().filter(|path| path.extension().unwrap() == "glb")
    {
        let (model, glb, mut worst) = (Compiled::open(path).unwrap(), Glb::open(path), 0.0f64);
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
