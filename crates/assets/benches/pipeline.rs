//! Builds manifests: 1,000 sprites beside 100, and again after one image changes.

use std::fs;
use std::path::Path;

use clutch_assets::model::Compiled;
use clutch_assets::{Cache, Pack};
use tempfile::TempDir;
use test_support::benchmark::{landscape, quickest};
use test_support::model::depth::{imported_models, wrong_pixels};

/// A manifest of `count` true-colour images of mixed sizes from `least`, each to be 4-bit.
fn project(count: usize, least: usize) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut manifest = String::from("version = 1\n");
    for number in 0..count {
        let image = landscape(least + number * 7 % 25, least + number * 11 % 25, number);
        fs::write(folder.path().join(format!("{number}.png")), image).unwrap();
        manifest += &format!("[[art]]\nfile = '{number}.png'\ndepth = 4\n");
    }
    fs::write(folder.path().join("assets.toml"), manifest).unwrap();
    folder
}

/// Does what a build script does, and returns how many images were converted.
fn build(folder: &Path, out: &Path) -> usize {
    let cache = Cache::new(out).unwrap();
    let pack = Pack::new(&folder.join("assets.toml"), Some(&cache), |_, _| {}).unwrap();
    fs::write(out.join("assets.rs"), pack.to_rust(&cache)).unwrap();
    assert!(pack
        .units
        .iter()
        .flat_map(|unit| unit.art())
        .all(|art| art.texture_rects().all(|rect| rect.is_valid())));
    pack.units.iter().filter(|unit| !unit.notes.is_empty()).count()
}

fn clean_build(folder: &Path, count: usize) -> f64 {
    let mut run = 0;
    quickest(|| {
        run += 1;
        assert_eq!(build(folder, &folder.join(format!("out{run}"))), count);
    })
}

fn main() {
    let [few, many] = [100, 1000].map(|count| clean_build(project(count, 8).path(), count));
    println!("bench pack_1000 {many:.1} ms");
    println!("bench pack_1000_time_ratio {:.2} x", many / few);

    let folder = project(50, 96);
    let clean = clean_build(folder.path(), 50);
    let mut edits = (0..9).map(|edit| landscape(100, 100 + edit, edit)).collect::<Vec<_>>();
    let rebuild = quickest(|| {
        fs::write(folder.path().join("7.png"), edits.pop().unwrap()).unwrap();
        assert_eq!(build(folder.path(), &folder.path().join("out1")), 1);
    });
    println!("bench rebuild_one_of_50 {rebuild:.1} ms");
    println!("bench rebuild_time_ratio {:.3} x", rebuild / clean);
    match imported_models() {
        Some(paths) => {
            let worst = paths
                .iter()
                .map(|path| wrong_pixels(&Compiled::open(path).unwrap()))
                .fold(0.0, f64::max);
            println!("bench kit_wrong_pixels {worst:.2} percent");
        }
        None => eprintln!("note: kit_wrong_pixels needs CLUTCH_IMPORTS"),
    }
}
