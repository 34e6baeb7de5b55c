//! `ART=` with a model: the showcase opens on it, scaled to fit and turning, in six tints.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use clutch_assets::model::convert;
use emulated_tests::*;

use crate::{build, ready, screen, shows_text, visited};

/// For each of the six copies, the pixels of its 96×96 cell that differ from the backdrop.
fn copies(picture: &Picture) -> Vec<Vec<(usize, usize, u16)>> {
    let cell = |copy: usize| {
        let (left, top) = (16 + copy % 3 * 96, 24 + copy / 3 * 96);
        let all = (0..96).flat_map(|y| (0..96).map(move |x| (x, y)));
        // The backdrop's dither repeats every four pixels, and shows at the screen's edge.
        let shown = all.map(|(x, y)| (x, y, picture.word(left + x, top + y)));
        shown.filter(|&(x, y, word)| word != picture.word(x % 4, top + y)).collect()
    };
    (0..6).map(cell).collect()
}

fn assert_is_shown(art: &Path, caption: &str) {
    let mut session = ready(Machine::new(build(art).unwrap()).junk());
    session.run_frames(10).unwrap();
    let picture = screen(&mut session);
    picture.save(picture_path("model")).unwrap();
    assert_eq!(visited(&session), ["Your model"]);
    assert!(shows_text(&picture, caption));

    let first = copies(&picture);
    for copy in &first {
        let across = copy.iter().map(|pixel| pixel.0);
        let (left, right) = (across.clone().min().unwrap(), across.max().unwrap());
        assert!(left > 0 && right < 95 && right - left > 36, "{left} to {right}");
    }
    let mean = |copy: &Vec<(_, _, u16)>| {
        let sum = |shift: u16| copy.iter().map(|pixel| usize::from(pixel.2 >> shift & 31)).sum();
        [0, 5, 10].map(sum).map(|sum: usize| sum / copy.len() / 2)
    };
    assert_eq!(first.iter().map(mean).collect::<HashSet<_>>().len(), 6);
    session.run_frames(60).unwrap();
    assert_ne!(copies(&screen(&mut session))[0], first[0]);
}

#[test]
fn a_tmd_of_any_size_is_shown_with_the_tim_and_tods_beside_it() {
    for scale in [64.0, 20_000.0] {
        let folder = tempfile::tempdir().unwrap();
        let tmd = folder.path().join("hero.tmd");
        let gltf = root().join("assets/crowd/top.glb");
        for (path, bytes) in convert(&gltf, &tmd, Some(scale)).unwrap().files {
            fs::write(path, bytes).unwrap();
        }
        assert_is_shown(&tmd, "hero.tmd hero-jump");
    }
}

#[test]
fn a_gltf_with_no_white_faces_is_tinted_all_the_same() {
    assert_is_shown(&root().join("assets/aeroplane.glb"), "aeroplane.glb fly");
}

#[test]
fn a_damaged_model_fails_the_build() {
    let folder = tempfile::tempdir().unwrap();
    let tmd = folder.path().join("cut.tmd");
    fs::write(&tmd, &fs::read(root().join("assets/crowd/square.tmd")).unwrap()[..900]).unwrap();
    assert!(build(&tmd).is_err());
}
