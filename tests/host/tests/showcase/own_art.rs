//! `ART=`: the showcase opens on the user's own sprites.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clutch_viewer::Prepared;
use emulated_tests::*;

use crate::reference::{Reference, ORDERS};
use crate::{build, ready, screen, shows_text, visited};

/// The most texels that a page shows of a picture.
const PAGE: (usize, usize) = (320, 168);

/// An indexed PNG of noise. Entry 0 is transparent and entry 1 is black.
fn write_art(path: &Path, (width, height): (u32, u32), entries: u32, seed: u32) -> Reference {
    let noise =
        |n: u32| ((n + seed).wrapping_mul(n + 12_345).wrapping_mul(2_654_435_761) >> 19) as u8;
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Indexed);
    let palette = (0..3 * entries).map(|n| if n < 6 { 0 } else { noise(n) });
    encoder.set_palette(palette.collect::<Vec<_>>());
    encoder.set_trns(vec![0]);
    let texels = (0..width * height).map(|n| ((u32::from(noise(n)) + 2) % entries) as u8);
    encoder.write_header().unwrap().write_image_data(&texels.collect::<Vec<_>>()).unwrap();
    Reference::open(path).unwrap()
}

fn open_on(art: &Path) -> Session {
    let mut session = ready(Machine::new(build(art).unwrap()).junk());
    session.run_frames(1).unwrap();
    session
}

/// What the build script says of a file that it cannot show.
fn refusal(path: &Path) -> String {
    Prepared::open(path, usize::MAX).unwrap_err().to_string()
}

/// A picture of each page, turned by the pad.
fn pages(session: &mut Session) -> Vec<Picture> {
    let count = session.text().lines().find_map(|line| line.strip_prefix("page: 1 of "));
    let pictures = (1..=count.unwrap().parse().unwrap()).map(|number: usize| {
        let picture = screen(session);
        picture.save(picture_path(&format!("own-art-{number}"))).unwrap();
        session.tap(Button::Right).unwrap();
        session.run_frames(4).unwrap();
        picture
    });
    pictures.collect()
}

/// Checks that each part of the file is, in each order, on a page that names it.
fn assert_shown(path: &Path, pages: &[Picture]) {
    let name = path.file_name().unwrap().to_str().unwrap();
    let named: Vec<_> =
        pages.iter().filter(|page| shows_text(page, &name[..name.len().min(28)])).collect();
    assert!(!named.is_empty(), "no page names {name}");
    let Some(art) = Reference::open(path) else { return };
    let parts = |length: usize, most: usize| {
        let part = length.div_ceil(length.div_ceil(most));
        (0..length).step_by(part).map(move |start| start..length.min(start + part))
    };
    for order in ORDERS {
        for columns in parts(art.width, PAGE.0) {
            for rows in parts(art.height, PAGE.1) {
                let shows = |page: &&Picture| art.shows(page, order, columns.clone(), rows.clone());
                assert!(named.iter().any(shows), "{name} {order} {columns:?} {rows:?}");
            }
        }
    }
}

#[test]
fn art_that_leaves_no_room_for_the_scenes_is_shown_alone() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..19 {
        write_art(&folder.path().join(format!("{number:02}.png")), (256, 256), 256, number);
    }
    let mut session = open_on(folder.path());
    assert!(shows_text(&screen(&mut session), "00.png"));
    session.tap(Button::Start).unwrap();
    assert!(!shows_text(&screen(&mut session), "Landscape"));
}

#[test]
fn a_sprite_shows_six_times_at_once_follows_its_file_and_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my sprite.png");
    let first = write_art(&path, (33, 21), 16, 1);
    let picture = screen(&mut open_on(&path));
    assert!(ORDERS.iter().all(|order| first.shows_whole(&picture, order)));

    let second = write_art(&path, (53, 40), 200, 2);
    let mut session = open_on(&path);
    session.run_frames(13 * 60).unwrap();
    let picture = screen(&mut session);
    assert!(ORDERS.iter().all(|order| second.shows_whole(&picture, order)));
    assert!(!first.shows_whole(&picture, "RGB"));
    assert_eq!(visited(&session), ["Your art"]);
    assert_eq!(crate::go_down(&mut session, 1), "Planets");
}

#[test]
fn a_folder_of_every_size_shows_in_pages_that_also_turn_by_themselves() {
    let folder = tempfile::tempdir().unwrap();
    let sizes = [(1, 1), (54, 7), (107, 84), (161, 168), (257, 3), (641, 20), (9, 300), (300, 257)];
    let files = sizes.map(|size| {
        let path = folder.path().join(format!("{}x{}.png", size.0, size.1));
        write_art(&path, size, if size.1 % 2 == 0 { 256 } else { 16 }, size.0);
        path
    });
    let mut session = open_on(folder.path());
    let pages = pages(&mut session);
    files.iter().for_each(|file| assert_shown(file, &pages));

    let mut session = open_on(folder.path());
    session.run_until("page: 3 of").unwrap();
    assert!(session.frame() < 7 * 60);
}

#[test]
fn a_file_that_is_not_art_fails_the_build() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.png");
    assert!(refusal(&path).contains("broken.png: No such file"));
    fs::write(&path, b"\x89PNG\r\n\x1a\n").unwrap();
    assert!(refusal(&path).contains("broken.png") && refusal(&path).contains("cut short"));
    assert!(build(&path).is_err());
}

#[test]
#[ignore = "needs CLUTCH_SAMPLES"]
fn samples_show_in_their_exact_colours_or_say_why_not() {
    let samples = PathBuf::from(std::env::var_os("CLUTCH_SAMPLES").unwrap());
    let pages = pages(&mut open_on(&samples));
    let files = ["image", "tim"].map(|folder| fs::read_dir(samples.join(folder)).unwrap());
    let mut checked = 0;
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let is_indexed = Reference::open(&path).is_some();
        let bytes = fs::read(&path).unwrap();
        let lacks_clut = bytes.starts_with(&[16, 0, 0, 0]) && bytes[4] & 15 < 2;
        if lacks_clut {
            assert!(Prepared::open(&path, usize::MAX).unwrap().notes[0].contains("no CLUT"));
        } else {
            assert_shown(&path, &pages);
            checked += usize::from(is_indexed);
        }
    }
    assert!(checked > 0);
}
