//! The commands that take a map.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{json, Value};
use test_support::map::sampler::{self, csv, SIZE};
use test_support::map::tiled::rasterize;
use test_support::map::{imported, ldtk, Shot};

use crate::view::view;
use crate::{fails_with, succeeds, Home};

const SCREEN: (i32, i32) = (320, 240);

fn clutch(home: &Home, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
    command.args(line.split(' ')).current_dir(home.0.path());
    command
}

/// Scrolls a map in the viewer, which moves three pixels a frame, for so many frames each way. The
/// screen must then be what `expected` gives of the whole level, for one of the `times`.
fn check_scroll(
    map: &Path,
    (right, down): (i32, i32),
    times: &[u32],
    expected: impl Fn(u32, (i32, i32)) -> Shot,
) {
    let (home, camera) = (Home::new(), (3 * right, 3 * down));
    let script = format!("41-{}:right 41-{}:down", 40 + right, 40 + down);
    let mut command = view(
        &home,
        &format!("--bare --junk --screenshot seen.png --frames {}", 50 + right.max(down)),
    );
    succeeds(command.arg(map).args(["--pad", &script]));
    let (seen, middle) = (Shot::open(home.path("seen.png")), (camera.0 + 160, camera.1 + 120));
    let wrong = |shot: &Shot| {
        shot.pixels
            .iter()
            .zip(&seen.pixels)
            .filter(|(a, b)| (0..3).any(|it| a[it] >> 3 != b[it] >> 3))
            .count()
    };
    let shots =
        times.iter().map(|&millis| expected(millis, middle).crop(camera, SCREEN).on_black());
    seen.assert_matches(&shots.min_by_key(wrong).unwrap(), &map.display().to_string());
}

#[test]
fn maps_of_everything_scroll_on_the_console_as_their_editors_show_them() {
    let home = Home::new();
    let path = sampler::tiled(home.0.path(), "right-up", csv);
    // The time of the screenshot is not known, so the animation stops at its first frame.
    let tileset = fs::read_to_string(home.path("odd.tsx")).unwrap();
    home.write("odd.tsx", tileset.replace("duration=\"100\"", "duration=\"0\""));
    check_scroll(&path, (37, 21), &[0], |millis, middle| {
        rasterize(&path, SIZE, millis, Some(middle))
    });
    let path = sampler::ldtk(home.0.path());
    check_scroll(&path, (11, 25), &[0], |_, _| ldtk::paint(&path, 0));
}

#[test]
#[ignore = "it needs CLUTCH_IMPORTS"]
fn imports_scroll_on_the_console_as_their_editors_show_them() {
    for (name, size, frames) in
        [("orthogonal-outside", (720, 496), (121, 55)), ("forest", (640, 256), (25, 3))]
    {
        let path = imported(&format!("tiled/{name}.tmx"));
        check_scroll(&path, frames, &[0, 200], |millis, middle| {
            rasterize(&path, size, millis, Some(middle))
        });
    }
    let path = imported("ldtk/platformer.ldtk");
    check_scroll(&path, (87, 19), &[0], |_, _| ldtk::paint(&path, 0));
}

#[test]
fn a_map_is_inspected_previewed_and_packed() {
    let home = Home::new();
    let path = sampler::ldtk(home.0.path());
    let facts: Value =
        serde_json::from_str(&succeeds(&mut clutch(&home, "inspect sampler.ldtk --json"))).unwrap();
    assert_eq!(
        ["kind", "width", "height"].map(|key| &facts[key]),
        [&json!("map"), &json!(SIZE.0), &json!(SIZE.1)]
    );
    for (option, level) in [("", 0), (" --level 1", 1)] {
        succeeds(&mut clutch(&home, &format!("preview sampler.ldtk -o out.png{option}")));
        Shot::open(home.path("out.png")).assert_matches(&ldtk::paint(&path, level), "preview");
    }
    fails_with(&mut clutch(&home, "preview sampler.ldtk --level 2"), "its levels are 0 to 1");
    fails_with(&mut clutch(&home, "preview sampler.ldtk --variant grey"), "give it only --level");
    fails_with(&mut clutch(&home, "preview sampler.ldtk -o tiles.png"), "is an input");

    let tile = |x, y| if (x + y) % 3 == 0 { [8 * (x / 8) as u8, 99, 99, 255] } else { [255; 4] };
    Shot::from_fn((48, 8), |x, y| tile(x % 8 + x / 8 * 24, y)).save(home.path("six.png"));
    let tileset =
        "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='six.png'/></tileset>";
    let layer = format!("<layer width='3' height='1'>{}</layer>", csv(&[1, 2, 6]));
    home.write(
        "six.tmx",
        format!("<map width='3' height='1' tilewidth='8' tileheight='8'>{tileset}{layer}</map>"),
    );
    home.write("assets.toml", "version = 1\n[[map]]\nfile = 'six.tmx'");
    let table = succeeds(&mut clutch(&home, "pack"));
    assert!(table.contains("SIX: 3 tiles are in use, with 3 CLUTs"), "{table}");
    assert!(table.contains("2 share the texels of others, which saves 64 bytes"), "{table}");
}
