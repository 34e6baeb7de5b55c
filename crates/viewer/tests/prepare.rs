//! What the viewer takes, leaves out and refuses. The tests of `clutch view` look at its pictures.

use std::fs;
use std::path::{Path, PathBuf};

use clutch_assets::{Converted, Image, Options};
use clutch_viewer::Prepared;

const PACKETS: usize = 2 * 64 * 1024;

/// A 4-bit TIM of 64×64 texels, which with its CLUT takes 2,080 bytes.
fn tim(color: u8) -> Vec<u8> {
    let indices = (0..64 * 64).map(|at| (at % usize::from(color) % 2) as u8).collect();
    let image = Image::from_indices(64, 64, indices, vec![[color, 0, 0, 255], [0; 4]]);
    Converted::new(image, &Options::default()).unwrap().to_tim().unwrap()
}

fn refusal(path: &Path, ram: usize) -> String {
    Prepared::open(path, ram).unwrap_err().to_string()
}

#[test]
fn a_folder_skips_what_is_not_a_picture_and_refuses_what_is_too_much() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let no_clut = [&[16, 0, 0, 0, 0, 0, 0, 0, 14][..], &[0; 7], &[1, 0, 1, 0, 0, 0]].concat();
    fs::write(path("b.tim"), no_clut).unwrap();
    fs::write(path("c.hex"), "010203").unwrap();
    fs::write(path("d.txt"), "notes").unwrap();
    assert!(refusal(folder.path(), usize::MAX).contains("no art in this folder"));
    fs::create_dir(path("e")).unwrap();
    fs::write(path("a.tim"), tim(101)).unwrap();
    fs::write(path("e/f.tim"), tim(201)).unwrap();

    let prepared = Prepared::open(folder.path(), PACKETS + 4160).unwrap();
    assert_eq!(prepared.ram_bytes(), PACKETS + 4160);
    assert_eq!(prepared.sources[2..], [path("a.tim"), path("e/f.tim")]);
    assert_eq!(prepared.notes.len(), 3);
    for (note, cause) in prepared.notes.iter().zip(["no CLUT", "no pixels", "not an image"]) {
        assert!(note.starts_with("skipped") && note.contains(cause), "{note}");
    }
    assert!(refusal(folder.path(), PACKETS + 4159).contains("f.tim: showing it takes"));
    assert!(refusal(&path("a.tim"), 99).contains("a.tim: showing it takes"));
    assert!(Prepared::open(&path("b.tim"), usize::MAX).unwrap().notes[0].contains("in greys"));
}

fn samples(kind: &str) -> Vec<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("CLUTCH_SAMPLES").unwrap()).join(kind);
    clutch_assets::Listing::of(&folder).unwrap().files
}

#[test]
#[ignore = "needs CLUTCH_SAMPLES"]
fn samples_can_each_be_viewed() {
    for file in ["image", "palette", "tim"].map(samples).concat() {
        assert!(Prepared::open(&file, 1 << 20).unwrap().ram_bytes() > PACKETS);
    }
}
