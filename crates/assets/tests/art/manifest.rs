//! Manifests, packing and galleries. The emulator's tests compile and run what these generate.

use std::fs;
use std::path::Path;

use clutch_assets::{Cache, Pack, Result};
use clutch_core::rect::Rect;
use tempfile::TempDir;

use crate::files::*;

pub fn folder(files: &[(&str, Vec<u8>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn image(width: usize, height: usize, entries: usize) -> Vec<u8> {
    png(width, &vec![0; width * height], &vec![RED; entries])
}

pub fn pack(folder: &Path, manifest: &str) -> Result<Pack> {
    fs::write(folder.join("assets.toml"), manifest).unwrap();
    Pack::new(&folder.join("assets.toml"), Some(&Cache::new(&folder.join(".out"))?), |_, _| {})
}

#[test]
fn each_mistake_has_its_line_and_a_way_out() {
    let folder = folder(&[("a.png", image(4, 4, 2))]);
    let mistakes: [(&str, &[&str]); 20] = [
        ("margin = 1", &[".toml:4", "give the entry a `grid`"]),
        ("grid = [2, 2]\nspacing = [1, 2, 3]", &[".toml:5", "[across, down]"]),
        ("color_key = 'pink'", &[".toml:4", "#RRGGBB"]),
        ("color_key = 256", &[".toml:4", "0 to 255"]),
        ("grid = [2, 2, 1]", &[".toml:4", "write [width, height]"]),
        ("variants = 'grey'", &[".toml:4", "a list in [brackets]"]),
        ("screen_width = 512", &[".toml:4", "to the top"]),
        (r#"palette = "art\new.gpl""#, &[".toml:2", "write paths with /"]),
        ("variants = ['cycle:40-99']", &[".toml:2", "no entry of a palette of 16"]),
        ("frame_ms = 100", &[".toml:2", "still image", "`grid`"]),
        ("frame_ms = 0", &[".toml:4", "1 to 60000"]),
        ("varaints = []", &[".toml:4", "`varaints`", "did you mean `variants`?"]),
        ("zzz = 1", &[".toml:4", "the keys here are"]),
        ("depth = 5", &[".toml:4", "4, 8 or 16"]),
        ("variants = [\n'gray',\n'hew:9']", &[".toml:6", "hew"]),
        ("variants = ['permute']\nspare_rows = 2", &[".toml:5", "5 rows"]),
        ("palette = 'b.gpl'", &[".toml:2", "b.gpl"]),
        ("grid = [3, 2]", &[".toml:2", "4x4", "3x2"]),
        ("depth = 16\nvariants = ['grey']", &[".toml:2", "no palette"]),
        ("[[art]]\nfile = 'a.png'", &[".toml:4", "(line 2)", "constant A"]),
    ];
    for (lines, parts) in mistakes {
        let manifest = format!("version = 1\n[[art]]\nfile = 'a.png'\n{lines}");
        assert_says(&pack(folder.path(), &manifest).unwrap_err().to_string(), parts);
    }
    assert_says(&pack(folder.path(), "").unwrap_err().to_string(), &["version = 1"]);
    assert_says(&pack(folder.path(), "version = 2\nx = 1").unwrap_err().to_string(), &["not 2"]);
}

#[test]
fn a_manifest_saved_on_windows_makes_the_same_code() {
    let folder = folder(&[("art/Héros.PNG", image(4, 4, 2))]);
    let cache = Cache::new(folder.path()).unwrap();
    let code = |manifest| pack(folder.path(), manifest).unwrap().to_rust(&cache);
    let clean = code("version = 1\n[[art]]\nfile = 'art/Héros.PNG'");
    assert_says(&clean, &["pub const HEROS:"]);
    assert_eq!(
        code("\u{FEFF}version\t=\t1\r\n\r\n[[art]]\r\n\tfile = 'art\\Héros.PNG'\r\n"),
        clean
    );
}

#[test]
fn timed_cells_and_files_make_a_clip_and_keep_their_numbers() {
    let folder = folder(&[("a.png", image(8, 4, 2)), ("b.png", image(8, 4, 2))]);
    let steps = "clutch::art::Step::new(0, 120), clutch::art::Step::new(1, 240), ], loops: true";
    for source in ["file = 'a.png'\ngrid = [4, 4]", "files = ['a.png', 'b.png']"] {
        let manifest = format!("version = 1\n[[art]]\nname = 'bat'\nframe_ms = 120\n{source}");
        let pack = pack(folder.path(), &manifest).unwrap();
        let code = pack.to_rust(&Cache::new(folder.path()).unwrap());
        assert_says(&code, &["Sheet<'static, 2>", "const BAT_FRAMES:", steps]);
    }
}

#[test]
fn an_eight_bit_tim_with_few_entries_is_packed_in_four_bits() {
    let folder = folder(&[("a.tim", tim(9, &[block(16, &[1; 16]), block(2, &[0x0100, 0x0F02])]))]);
    let listed = pack(folder.path(), "version = 1\n[[art]]\nfile = 'a.tim'").unwrap();
    assert_eq!(listed.units[0].art().unwrap().bits, 4);
}

#[test]
fn any_file_name_makes_an_identifier() {
    let names = ["d/1up.png", "d/self.png", "d/sub/a {b}.png", "d/~.png", "d/猫.png", "d/x.txt"];
    let folder = folder(&names.map(|name| (name, image(4, 4, 2))));
    let units = pack(folder.path(), "version = 1\n[[art]]\nfolder = 'd'").unwrap().units;
    let names: Vec<_> = units.iter().map(|unit| &unit.name).collect();
    assert_eq!(names, ["_1UP", "SELF", "SUB_A_B", "UNNAMED", "MAO"]);
}

#[cfg(unix)]
#[test]
fn a_folder_follows_links_but_not_loops_and_names_the_pictures_that_it_skips() {
    let folder = folder(&[
        ("d/a.png", image(4, 4, 2)),
        ("d/layers.psd", b"8BPS".into()),
        ("d/download", b"RIFF\0\0\0\0WEBPVP8 ".into()),
        ("d/notes.txt", b"notes".into()),
        ("shared/b.png", image(4, 4, 2)),
    ]);
    let links = [("../shared", "d/more"), ("../d", "shared/back"), ("..", "d/up"), ("x", "d/gone")];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let pack = pack(folder.path(), "version = 1\n[[art]]\nfolder = 'd'").unwrap();
    assert_eq!(Vec::from_iter(pack.units.iter().map(|unit| &unit.name)), ["A", "MORE_B"]);
    let notes = [
        "back: it links",
        "up: it links",
        "download: it is a picture",
        "gone: it links",
        "psd: it is a",
    ];
    assert_eq!(pack.notes.len(), notes.len(), "{:?}", pack.notes);
    assert_says(&pack.notes.concat(), &notes);
}

#[test]
fn a_sheet_takes_a_colour_key_a_margin_and_spacing() {
    let sheet = png(7, &[[0; 7], [0, 1, 0, 0, 0, 1, 0], [0; 7]].concat(), &[GREEN, RED]);
    let folder = folder(&[("a.png", sheet)]);
    let keys = "grid = [2, 1]\nmargin = 1\nspacing = [1, 0]\ncolour_key = '#00ff00'";
    pack(folder.path(), &format!("version = 1\n[[art]]\nfile = 'a.png'\n{keys}")).unwrap();
    let files = fs::read_dir(folder.path().join(".out/clutch-art")).unwrap().flatten();
    let blob = files.map(|file| file.path()).find(|path| clutch_assets::extension(path) == "bin");
    let palette = [&[0, 0x001F][..], &[0; 14]].concat();
    assert_eq!(
        fs::read(blob.unwrap()).unwrap(),
        words(&[&palette[..], &[0x01, 0, 0x10, 0]].concat())
    );
}

#[test]
fn nothing_overlaps_or_crosses_a_texture_page() {
    let names: Vec<_> = (0..60).map(|number| format!("d/{number}.png")).collect();
    let art = |at: usize| image(1 + at * 37 % 300, 1 + at * 53 % 130, [16, 17][at % 2]);
    let files: Vec<_> = names.iter().enumerate().map(|(at, name)| (&**name, art(at))).collect();
    let manifest = "version = 1\nreserve = [[960, 0, 64, 256]]\n[[art]]\nfolder = 'd'";
    let pack = pack(folder(&files).path(), manifest).unwrap();
    let mut taken = vec![Rect::new(0, 0, 320, 240), Rect::new(0, 256, 320, 240)];
    taken.extend([clutch_core::layout::FONT, Rect::new(960, 0, 64, 256)]);
    for unit in pack.units.iter().map(|unit| unit.art().unwrap()) {
        assert_eq!((unit.clut_rect().x % 16, unit.clut_rect().height), (0, 6));
        for rect in unit.texture_rects() {
            assert!((rect.x % 64 + rect.width) * 16 / unit.bits <= 256, "{rect}");
            assert!(rect.y % 256 + rect.height <= 256, "{rect}");
        }
        for rect in unit.texture_rects().chain([unit.clut_rect()]) {
            assert!(rect.is_valid() && !taken.iter().any(|other| other.overlaps(rect)), "{rect}");
            taken.push(rect);
        }
    }
    assert!(taken.len() > 4 + 2 * 60, "some were split");
}

#[test]
fn a_set_that_does_not_fit_gives_the_sizes() {
    let folder = folder(&[("big.png", image(1024, 768, 17))]);
    let error = pack(folder.path(), "version = 1\n[[art]]\nfile = 'big.png'").unwrap_err();
    assert_says(&error.to_string(), &["needs 789504 bytes", "are free", "BIG 789504"]);
}

#[test]
fn a_rebuild_converts_what_changed_and_only_that() {
    let lossy = |width| png(width, &Vec::from_iter(0..width as u8), &[RED; 40]);
    let folder = folder(&[("a.png", lossy(4)), ("b.png", lossy(4))]);
    let manifest =
        "version = 1\n[[art]]\nfile = 'a.png'\ndepth = 4\n[[art]]\nfile = 'b.png'\ndepth = 4";
    // Only a unit that is converted anew has notes.
    let build = || {
        let pack = pack(folder.path(), manifest).unwrap();
        assert!(pack.sources.contains(&folder.path().join("b.png")));
        let state = |unit: &clutch_assets::Unit| {
            (unit.art().unwrap().sizes().next().unwrap().0, unit.notes.len())
        };
        pack.units.iter().map(state).collect::<Vec<_>>()
    };
    assert_eq!(build(), [(4, 1), (4, 1)]);
    assert_eq!(build(), [(4, 0), (4, 0)]);
    fs::write(folder.path().join("b.png"), lossy(9)).unwrap();
    assert_eq!(build(), [(4, 0), (9, 1)]);

    let path = folder.path().join("a.png");
    let date = fs::metadata(&path).unwrap().modified().unwrap();
    fs::write(&path, png(4, &[0, 1, 2, 3], &[BLUE; 40])).unwrap();
    fs::File::options().write(true).open(path).unwrap().set_modified(date).unwrap();
    assert_eq!(build(), [(4, 1), (9, 0)], "other art of the same length and date");
}
