//! Real files by other people, in the folder that `CLUTCH_SAMPLES` names.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use clutch_assets::{Converted, Image, Options};
use clutch_core::tim::{Mode, Tim};

use crate::files::plain;

fn folder() -> PathBuf {
    std::env::var_os("CLUTCH_SAMPLES").expect("CLUTCH_SAMPLES names the folder").into()
}

/// The rows of its `manifest.tsv`, by column.
fn listed(kind: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(folder().join("manifest.tsv")).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows = lines.map(|line| header.clone().zip(line).collect::<HashMap<_, _>>());
    let rows: Vec<_> = rows.filter(|row| row["kind"] == kind).collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs CLUTCH_SAMPLES"]
fn samples_read_as_their_manifest_says() {
    for row in ["tim", "image", "palette"].into_iter().flat_map(listed) {
        let image = Image::open(folder().join(&row["file"])).unwrap();
        let mut facts = vec![("width", image.width()), ("height", image.height())];
        facts.push(("colors", image.palettes.first().map_or(0, Vec::len)));
        if let Some(tim) = image.tim {
            facts.extend([("bpp", tim.bits.into()), ("palettes", image.palettes.len())]);
        }
        for (column, value) in facts {
            assert_eq!(value, row[column].parse().unwrap_or(0), "{column} of {}", row["file"]);
        }
    }
}

#[test]
#[ignore = "needs CLUTCH_SAMPLES"]
fn samples_of_tim_survive_a_trip_through_tim_and_png() {
    for row in listed("tim") {
        let file = fs::read(folder().join(&row["file"])).unwrap();
        let (art, original) = (plain(&file), Tim { rest: &[], ..Tim::parse(&file).unwrap() });
        for again in [&art, &plain(&art.to_png().unwrap())].map(|art| art.to_tim().unwrap()) {
            assert!(
                Tim { rest: &[], ..Tim::parse(&again).unwrap() } == original,
                "{}",
                row["file"]
            );
        }
    }
}

#[test]
#[ignore = "needs CLUTCH_SAMPLES"]
fn samples_of_source_images_give_the_colours_of_their_tims() {
    let words = |file: &str| {
        let direct = Options { mode: Some(Mode::Sixteen), ..Options::default() };
        let art = Converted::new(Image::open(folder().join(file)).unwrap(), &direct).unwrap();
        art.cells(0, 0, art.image.width(), art.image.height())
    };
    let mut pairs = 0;
    for row in listed("tim") {
        let Some(source) = row["note"].split([' ', ';']).find(|it| it.starts_with("image/")) else {
            continue;
        };
        let (ours, theirs) = (words(source), words(&row["file"]));
        assert_eq!(ours.len(), theirs.len());
        // A 24-bit TIM has no transparency, so it shows the colour that lay under it.
        let compared =
            ours.into_iter().zip(theirs).filter(|&(ours, _)| ours != 0 || row["bpp"] != "24");
        for (ours, theirs) in compared {
            assert_eq!(ours & 0x7FFF, theirs & 0x7FFF, "{source} and {}", row["file"]);
        }
        pairs += 1;
    }
    assert!(pairs >= 7);
}
