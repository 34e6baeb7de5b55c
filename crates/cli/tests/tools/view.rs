//! `clutch view`, in a folder that has no project.

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;

use clutch_assets::{Image, Rgba};
use clutch_toolchain::Toolchain;

use crate::{fails_with, succeeds, Home};

const WIDTH: usize = 320;

/// Every test has the same cache, so the viewer is compiled once.
pub fn view(home: &Home, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
    command.arg("view").args(line.split_whitespace()).current_dir(home.0.path());
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.env("CLUTCH_TOOLCHAIN", Toolchain::find_or_install().unwrap().root());
    command.env("CLUTCH_MEDNAFEN", clutch_emulator::Emulator::Mednafen.find().unwrap());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The 5-bit channels of each pixel of a picture.
fn pixels(path: &Path) -> Vec<[u8; 3]> {
    let levels = |&[red, green, blue, _]: &Rgba| [red >> 3, green >> 3, blue >> 3];
    Image::open(path).unwrap().rgba().iter().map(levels).collect()
}

fn screenshot(home: &Home, line: &str) -> Vec<[u8; 3]> {
    succeeds(&mut view(home, &format!("{line} --screenshot seen.png")));
    pixels(&home.path("seen.png"))
}

/// Whether each of the six orders of `row`'s channels stands somewhere in `screen`.
fn shows_looks(screen: &[[u8; 3]], row: &[[u8; 3]]) -> bool {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    orders.into_iter().all(|order| {
        let look: Vec<_> = row.iter().map(|color| order.map(|from| color[from])).collect();
        screen.windows(row.len()).any(|seen| seen == look)
    })
}

#[test]
fn an_animation_plays_in_its_six_looks_and_its_frames_own_colours() {
    let (home, rows) = (Home::new(), [[[31, 9, 2], [3, 20, 11]], [[5, 1, 28], [17, 30, 6]]]);
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[]).unwrap();
    for row in rows {
        let table: Vec<_> = row.as_flattened().iter().map(|level| level << 3).collect();
        let frame = gif::Frame::from_palette_pixels(2, 1, [0, 1], table, None);
        encoder.write_frame(&gif::Frame { delay: 100, ..frame }).unwrap();
    }
    home.write("it's\"{1}.gif", encoder.into_inner().unwrap());
    let first = screenshot(&home, "it's\"{1}.gif --frames 40 --junk");
    assert!(shows_looks(&first, &rows[0]) && !shows_looks(&first, &rows[1]));
    let enlarged = rows[0].map(|color| [color; 8]).concat();
    assert!(shows_looks(&first, &enlarged));

    let bare = screenshot(&home, "it's\"{1}.gif --frames 100 --bare");
    assert!(shows_looks(&bare, &rows[1]));
    assert_eq!(bare.iter().filter(|&&pixel| pixel != bare[0]).count(), 12, "it has no captions");
}

#[test]
fn a_palette_shows_as_swatches_and_its_screenshot_needs_no_name() {
    let home = Home::new();
    home.write("two.hex", "f84810\n18a058\n");
    assert!(succeeds(&mut view(&home, "two.hex")).contains("clutch: ready"));
    assert!(shows_looks(&pixels(&home.path("two-view.png")), &[[31, 9, 2], [3, 20, 11]]));
}

#[test]
fn a_bare_model_fills_the_picture_and_plays_its_action() {
    let home = Home::new();
    home.write("plane.glb", include_bytes!("../../../../assets/aeroplane.glb"));
    let screen = screenshot(&home, "plane.glb --bare --frames 20");
    let drawn = (0..screen.len()).filter(|&at| screen[at] != screen[0]);
    let (columns, rows): (HashSet<_>, HashSet<_>) =
        drawn.map(|at| (at % WIDTH, at / WIDTH)).unzip();
    assert!(columns.len() > 240 || rows.len() > 180, "{}x{}", columns.len(), rows.len());
    let touches = |lines: &HashSet<usize>, last| lines.contains(&0) || lines.contains(&last);
    assert!(!touches(&columns, WIDTH - 1) && !touches(&rows, 239));
    assert_ne!(screen, screenshot(&home, "plane.glb --bare --frames 27"));
}

#[test]
fn what_cannot_be_shown_is_named_and_an_input_is_never_replaced() {
    let home = Home::new();
    fails_with(&mut view(&home, "missing.png"), "missing.png: No such file");
    home.write("notes.txt", "words");
    fails_with(&mut view(&home, "notes.txt"), "notes.txt: offset 0: not an image");
    let file = include_bytes!("../../template/assets/hero.png");
    let path = home.write("hero.png", file);
    fails_with(&mut view(&home, "hero.png --frames 1 --screenshot ./hero.png"), "is an input");
    assert_eq!(std::fs::read(path).unwrap(), file);
}

#[test]
fn many_cluts_and_lit_art_show_on_the_console_as_convert_and_preview_show_them() {
    let home = Home::new();
    home.write("marbles.png", include_bytes!("../../../../assets/marbles.png"));
    home.write("sun.png", include_bytes!("../../../../assets/sun.png"));
    home.write("map.png", include_bytes!("../../../../assets/sun-normal.png"));
    let clutch = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_clutch"));
        command.args(line.split(' ')).current_dir(home.0.path());
        command
    };
    succeeds(&mut clutch(
        "convert marbles.png -o shown.png --depth 4 --cell 16 --cluts 9 --dither",
    ));
    let shown = pixels(&home.path("shown.png"));
    assert!((17..=9 * 16).contains(&shown.iter().collect::<HashSet<_>>().len()));
    let screen = screenshot(&home, "marbles.png --cell 16 --cluts 9 --dither --bare --frames 3");
    assert!(shown.chunks(96).zip(screen.chunks(WIDTH)).all(|(row, seen)| *row == seen[..96]));
    succeeds(&mut clutch("preview marbles.png --cell 16 --cluts 9 --dither -o looks.png"));
    assert!(shows_looks(&pixels(&home.path("looks.png")), &shown[100 * 96..][..96]));
    fails_with(&mut clutch("convert marbles.png -o a.tim --cell 16"), "only a PNG");
    fails_with(&mut clutch("convert marbles.png -o a.png --cell 0"), "must be 4 to 256");

    // The viewer's light starts on the right, and is on the left two seconds later.
    let cheeks =
        |pixels: &[[u8; 3]], middle: usize| pixels[middle + 28][0].cmp(&pixels[middle - 28][0]);
    let lit = |frames| screenshot(&home, &format!("sun.png --normals map.png --frames {frames}"));
    assert!(
        cheeks(&lit(3), 120 * WIDTH + 160).is_gt() && cheeks(&lit(120), 120 * WIDTH + 160).is_lt()
    );
    succeeds(&mut clutch("convert sun.png --normals map.png --variant light:-1,0,1 -o lit.png"));
    assert!(cheeks(&pixels(&home.path("lit.png")), 80 * 160 + 80).is_lt());
}

#[test]
fn a_font_is_viewed_inspected_and_packed() {
    let home = Home::new();
    home.write("a.ttf", include_bytes!("../../../../examples/text/assets/clutch-pixel.ttf"));
    let screen = screenshot(&home, "a.ttf --bare --frames 3");
    let count = |color| screen.iter().filter(|&&pixel| pixel == color).count();
    assert!(count([31; 3]) > 2000 && count([31, 26, 12]) > 150 && count([16, 27, 31]) > 40);
    // The sample starts with a T, 3 pixels down its line.
    assert_eq!(
        screen[15 * WIDTH + 15..][..7],
        [&[screen[0]][..], &[[31, 26, 12]; 5], &[screen[0]]].concat()
    );

    let facts = succeeds(&mut home.clutch("inspect a.ttf --json"));
    assert!(facts.contains(r#""kind":"font""#) && facts.contains(r#""exact_size":8,"#), "{facts}");
    home.write(
        "assets.toml",
        "version = 1\n[[font]]\nfile = 'a.ttf'\ncolors = ['white', '#f00', '#0f0']",
    );
    let table = succeeds(&mut home.clutch("pack"));
    let row: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!([row[1], row[2], row[4]], ["A", "4", "3"], "{table}");
    home.write("cut.ttf", &std::fs::read(home.path("a.ttf")).unwrap()[..4000]);
    fails_with(
        &mut home.clutch("inspect cut.ttf"),
        "cut.ttf: cannot read this font: it is cut short",
    );
}
