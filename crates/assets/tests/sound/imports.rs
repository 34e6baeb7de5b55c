//! Other people's files.

use std::path::PathBuf;

use test_support::sound::judge::{encoded_fidelity, BASELINES};

use super::*;

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("CLUTCH_IMPORTS").expect("set CLUTCH_IMPORTS")).join("sound")
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_all_convert_and_have_the_lengths_that_other_programs_find() {
    let list = std::fs::read_to_string(folder().join("manifest.tsv")).unwrap();
    for line in list.lines().skip(1) {
        let name = line.split('\t').next().unwrap();
        let file = SoundFile::open(folder().join(name)).unwrap();
        let facts = file.describe().unwrap();
        if facts["kind"] == "module" {
            // libopenmpt rounds each tick down to whole samples, so its lengths are a little short.
            let (_, time) = line.rsplit_once("lasts ").or(line.split_once("duration ")).unwrap();
            let known =
                60.0 * time[..2].parse::<f64>().unwrap() + time[3..9].parse::<f64>().unwrap();
            assert!((facts["seconds"].as_f64().unwrap() / known - 1.0).abs() < 0.001, "{facts}");
        } else {
            let known = format!(
                "{} Hz, {} ch, {} frames",
                facts["rate"], facts["channels"], facts["frames"]
            );
            // Other programs read a VAG on past the block that ends its sound.
            let known = if name.ends_with(".vag") { &known[..8] } else { &known };
            assert!(line.contains(known), "{name}: {known}");
        }
        let settings = file.audition();
        assert!(!file.compile(&settings).unwrap().data.is_empty());
    }
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_are_encoded_better_than_by_psxavenc() {
    let decibels = BASELINES.map(|(name, theirs)| {
        let ours = encoded_fidelity(&folder().join(name));
        assert!(ours > theirs, "{name}: {ours}");
        ours
    });
    println!("{decibels:.2?}");
    assert!(decibels.iter().sum::<f64>() / 8.0 >= 36.0);
}
