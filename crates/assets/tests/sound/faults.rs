//! Damaged files, wild settings and sets that are too large.

use std::fs;

use clutch_assets::Pack;
use proptest::prelude::*;
use test_support::sound::files::*;

use super::*;

fn sound_files() -> Vec<(&'static str, Vec<u8>)> {
    let plain = wav(22_050, &[chirp(900, 1)], Some(100..=800));
    let encoded = read("a.wav", &plain).unwrap().to_vag(&Default::default(), "").unwrap();
    let small = wav(22_050, &[chirp(900, 1)], None);
    let mut tune = scale();
    (tune[42], tune[43]) = (4, 0);
    tune.resize(tune.len() + 1988, 1);
    let own = [
        ("a.wav", small),
        ("b.wav", plain),
        ("a.vag", encoded),
        ("a.mod", tune),
        ("a.xm", THEME.into()),
    ];
    let s3m = ("a.s3m", modules::s3m(&[0xE0, 0x50, 1, 30, 8, 0x44, 0]));
    own.into_iter().chain([s3m]).chain(TONES.map(|(name, bytes)| (name, bytes.into()))).collect()
}

#[test]
fn an_empty_or_cut_file_of_any_format_is_refused() {
    for (name, bytes) in sound_files() {
        assert!(read(name, &bytes).is_ok(), "{name}");
        assert_refused(read(name, &[]), "the file is empty");
        for kept in [20, bytes.len() / 2, bytes.len() * 9 / 10] {
            let error =
                read(name, &bytes[..kept]).err().unwrap_or_else(|| panic!("{kept} of {name}"));
            assert!(error.to_string().contains("cut short"), "{kept} of {name}: {error}");
        }
    }
}

#[test]
fn a_wild_rate_a_loop_outside_and_a_wild_length_are_named() {
    for rate in [0, 7, 4_000_000_000] {
        let file = riff(&[format_chunk(1, 1, rate, 16), chunk("data", &[0; 8])]);
        assert_refused(read("a.wav", &file), &format!("a rate of {rate} Hz"));
    }
    let trimmed = |repeat| {
        let file = read("a.wav", &wav(8000, &[vec![0; 50]], Some(10..=90)))?;
        file.compile(&Settings { repeat, ..Default::default() })
    };
    assert_refused(
        trimmed(clutch_assets::sound::Repeat::Usual),
        "samples 10 to 90, is outside its 50",
    );
    trimmed(clutch_assets::sound::Repeat::Never).unwrap();
    assert_refused(read("a.mod", &module(99, &[])), "99 channels");
    // Each later song holds a note, and jumps into the first, of 65,472 ticks.
    let mut cells = vec![(0, 0, 0, 0, 0xF1F), (32, 63, 0, 0, 0xB00)];
    cells.extend((33..40).map(|pattern| (pattern, 0, 1, 428, 0xB00)));
    assert_refused(music("a.mod", &module(4, &cells)), "songs together last longer");
    let mut crowded = wav(8000, &[vec![0; 50]], None);
    crowded[23] = 0xF8;
    assert_refused(read("a.wav", &crowded), "63489 channels of 16 bits");
    assert_refused(read("a.wav", &wav(8000, &[vec![]], None)), "no sound in it");
    assert_refused(read("a.wav", b"<html>not found</html>"), "does not start as one does");
    let mut flac = TONES[0].1.to_vec();
    flac[21] |= 15;
    assert_refused(read("a.flac", &flac), "past the limit of 134217728");
    let loops = (0..4).map(|channel| (0, 60 + channel, channel, 0, 0xE6F));
    assert_refused(music("a.mod", &module(4, &Vec::from_iter(loops))), "longer than the limit");
}

#[test]
fn a_manifest_names_the_line_the_file_and_the_sizes() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    put("long.wav", &wav(44_100, &[vec![0; 500_000]], None));
    put("a.mod", &scale());
    put("other.toml", b"version = 1\n[[sound]]\nname = 'other'\nfile = 'long.wav'");
    let pack = |text: &str| {
        put("a.toml", format!("version = 1\n{text}").as_bytes());
        Pack::new(&folder.path().join("a.toml"), None, |_, _| {})
    };
    assert_eq!(
        pack("[[sound]]\nfile = 'long.wav'\n[[music]]\nfile = 'long.wav'\nname = 'x'")
            .unwrap()
            .sound
            .bytes(),
        285_760 + 131_072
    );
    for (text, cause) in [
        (
            "beside = ['other.toml']\n[[sound]]\nfile = 'long.wav'",
            "need 571520 bytes and 520064 are free (largest, in bytes: LONG 285760, OTHER 285760)",
        ),
        (
            "beside = ['other.toml']\n[[sound]]\nname = 'other'\nfile = 'long.wav'",
            "need 571520 bytes",
        ),
        (
            "[[sound]]\nfile = 'long.wav'\nloop = [5, 600000]",
            "long.wav: the loop, samples 5 to 600000, is outside",
        ),
        ("[[sound]]\nfile = 'long.wav'\nloop = [9, 5]", "a.toml:4: this is not a loop"),
        ("[[sound]]\nfile = 'long.wav'\nrate = 22", "a.toml:2: a rate of 22 Hz"),
        ("[[sound]]\nfile = 'long.wav'\nvolume = 80", "write 0.5 for half"),
        ("[[sound]]\nfile = 'long.wav'\nlop = true", "did you mean `loop`"),
        ("[[sound]]\nfile = 'a.mod'", "list it under [[music]]"),
        ("[[music]]\nfile = 'long.wav'\ntrack = 1", "numbered from 2 to 99"),
        ("[[music]]\nfile = 'a.mod'\ntrack = 2", "a module is notes"),
    ] {
        assert_refused(pack(text), cause);
    }
    // Each of these names all that came before it, and the sound is still counted once.
    let mut earlier = vec!["other.toml".to_owned()];
    for number in 0..40 {
        put(&format!("{number}.toml"), format!("version = 1\nbeside = {earlier:?}").as_bytes());
        earlier.push(format!("{number}.toml"));
    }
    assert_eq!(pack(&format!("beside = {earlier:?}")).unwrap().sound.bytes(), 285_760);
    put("unread.it", b"IMPM");
    let names = Vec::from_iter(
        pack("[[music]]\nfolder = '.'").unwrap().units.into_iter().map(|it| it.name),
    );
    assert_eq!(names, ["A", "LONG"]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn damage_never_panics(which in 0..6_usize, changes in prop::collection::vec((any::<u16>(), any::<u8>(), 0..8_u32), 1..12)) {
        let (name, mut bytes) = sound_files().swap_remove(which);
        for (place, value, nearness) in changes {
            let length = bytes.len();
            bytes[usize::from(place >> (2 * nearness)) % length] = value;
        }
        if let Ok(file) = read(name, &bytes) {
            let settings = file.audition();
            prop_assert!(file.compile(&settings).map_or(true, |compiled| compiled.data.len() % 4 == 0));
        }
    }
}
