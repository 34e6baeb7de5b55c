//! What is written, as independent readers see it.

use std::collections::BTreeMap;
use std::fs;

use clutch_disc::{Disc, Region};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use test_support::disc::readers::{bad_sectors, cd_info, files, RAW_BYTES};
use test_support::disc::{executable, noise, Workshop};

fn track(workshop: &Workshop, disc: &Disc) -> Vec<u8> {
    fs::read(disc.write(workshop.path("out/game.cue"), |_| {}).unwrap().bin).unwrap()
}

fn data(track: &[u8], sector: usize) -> &[u8] {
    &track[sector * RAW_BYTES + 24..][..2048]
}

/// Writes a disc of `inputs`, and checks every sector and every file of it.
fn round_trip(inputs: BTreeMap<String, Vec<u8>>) {
    let workshop = Workshop::new();
    for (name, bytes) in &inputs {
        workshop.put(&format!("files/{name}"), bytes);
    }
    assert_eq!(bad_sectors(&track(&workshop, &workshop.disc().unwrap())), [0_u32; 0]);
    let mut found = files(&workshop.path("out/game.cue"));
    assert_eq!(found.remove("slus_000.00"), Some(executable(0x8001_0000, 4096)));
    assert!(found.remove("system.cnf").is_some());
    assert!(found.keys().eq(inputs.keys()), "{:?}", found.keys());
    assert!(found == inputs);
}

#[test]
fn files_of_every_awkward_length_come_back() {
    let lengths = [0, 1, 2047, 2048, 2049, 128 * 2048, 700_001];
    round_trip(lengths.map(|n| (format!("f{n}.bin"), noise(n, n as u64))).into());
}

#[test]
fn long_directories_and_deep_folders_come_back() {
    let mut inputs: BTreeMap<_, _> =
        (0..150).map(|n| (format!("many/folder{:02x}/{n}.tim", n), noise(9, n))).collect();
    inputs.insert("a/b/c/d/e/f/g/deepest".to_owned(), noise(10, 0));
    round_trip(inputs);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2352), ..ProptestConfig::with_cases(12) })]

    #[test]
    fn any_tree_comes_back(
        tree in prop::collection::btree_map("([ab_]/){0,3}[c-z0-9]{1,8}(\\.[a-z]{1,3})?", 0..9000usize, 0..25),
    ) {
        round_trip(tree.into_iter().map(|(name, n)| (name, noise(n, n as u64))).collect());
    }
}

#[test]
fn damage_to_any_part_of_a_sector_is_noticed() {
    let workshop = Workshop::new();
    let track = track(&workshop, &workshop.disc().unwrap());
    // Sync, address, mode, subheader, data, EDC, and each parity.
    for at in [3, 13, 15, 18, 1000, 2073, 2100, 2351] {
        let mut damaged = track[..30 * RAW_BYTES].to_vec();
        damaged[25 * RAW_BYTES + at] ^= 4;
        assert_eq!(bad_sectors(&damaged), [25], "byte {at}");
    }
}

#[test]
fn the_volume_is_a_playstation_xa_disc_that_names_its_boot_file() {
    let workshop = Workshop::new();
    let cue = workshop.path("out/game.cue");
    let regions = [(Region::America, 'U'), (Region::Europe, 'E'), (Region::Japan, 'P')];
    for (region, letter) in regions {
        track(&workshop, workshop.disc().unwrap().region(region).label("Space_2").unwrap());
        let boot = format!("BOOT = cdrom:\\SL{letter}S_000.00;1\r\n");
        assert!(files(&cue)["system.cnf"].starts_with(boot.as_bytes()));
        assert!(files(&cue).contains_key(&format!("sl{letter}s_000.00").to_lowercase()));
    }
    let report = cd_info(&cue);
    for fact in ["System     : PLAYSTATION", "Volume     : SPACE_2", "XA sectors"] {
        assert!(report.contains(fact), "{fact} is not in {report}");
    }
}

#[test]
fn both_path_tables_list_folders_level_by_level() {
    let workshop = Workshop::new();
    workshop.put("files/b/x/file", b"1");
    workshop.put("files/ab/y/file", b"2");
    let track = track(&workshop, &workshop.disc().unwrap());
    // After the top folder come SYSTEM.CNF and the executable's three sectors.
    let folders = [("\0", 22u32, 1u16), ("AB", 27, 1), ("B", 28, 1), ("Y", 29, 2), ("X", 30, 3)];
    for (at, (name, sector, parent)) in folders.into_iter().enumerate() {
        let padded = format!("{name:\0<2}");
        let entry = |numbers: &[&[u8]]| {
            [&[name.len() as u8, 0], &*numbers.concat(), padded.as_bytes()].concat()
        };
        let (little, big) = (&data(&track, 18)[at * 10..], &data(&track, 20)[at * 10..]);
        assert_eq!(little[..10], entry(&[&sector.to_le_bytes(), &parent.to_le_bytes()]));
        assert_eq!(big[..10], entry(&[&sector.to_be_bytes(), &parent.to_be_bytes()]));
        assert_eq!(data(&track, sector as usize)[2..6], sector.to_le_bytes());
    }
}

#[test]
fn the_track_lasts_four_seconds_and_runs_two_past_the_last_file() {
    let workshop = Workshop::new();
    assert_eq!(track(&workshop, &workshop.disc().unwrap()).len(), 300 * RAW_BYTES);
    workshop.put("files/last", &[7; 200 * 2048]);
    let track = track(&workshop, &workshop.disc().unwrap());
    let last = track.len() / RAW_BYTES - 151;
    assert_eq!((data(&track, last), track[last * RAW_BYTES + 18]), (&[7; 2048][..], 0x89));
    assert!((last + 1..last + 151).all(|sector| data(&track, sector) == [0; 2048]));
}

#[test]
fn order_case_dates_and_litter_do_not_change_the_bytes() {
    let (first, second) = (Workshop::new(), Workshop::new());
    for name in ["files/a.tim", "files/lv/b.tim"] {
        first.put(name, b"art");
    }
    for name in ["LV/B.Tim", "LV/.DS_Store", "LV/Thumbs.db", "LV/.git/HEAD", "A.TIM"] {
        let file = fs::File::options().write(true).open(second.put(name, b"art")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    let mut disc = second.disc().unwrap();
    disc.add(second.path("LV/")).unwrap().add(second.path("A.TIM")).unwrap();
    assert!(track(&first, &first.disc().unwrap()) == track(&second, &disc));
}

#[test]
fn a_licence_in_any_form_fills_twelve_sectors_and_sets_the_region() {
    let mut licence = noise(12 * 2048, 4);
    licence[4 * 2048..][..80].copy_from_slice(format!("{:^80}", "Licensed in Europe").as_bytes());
    let workshop = Workshop::new();
    for (before, after) in [(0, 0), (8, 280), (24, 280)] {
        let wrap = |data: &[u8]| [&vec![0; before][..], data, &vec![0; after]].concat();
        let file = licence.chunks(2048).flat_map(wrap).collect::<Vec<_>>();
        let mut disc = workshop.disc().unwrap();
        let track = track(&workshop, disc.licence(workshop.put("own.dat", &file)).unwrap());
        assert!((0..12).flat_map(|sector| data(&track, sector)).eq(&licence));
        assert_eq!(bad_sectors(&track), [0_u32; 0]);
        assert!(files(&workshop.path("out/game.cue")).contains_key("sles_000.00"));
        let error = disc.region(Region::Japan).write(workshop.path("x.cue"), |_| {}).unwrap_err();
        assert!(error.to_string().contains("is for Europe, but the region is Japan"));
    }
}

#[test]
fn progress_climbs_to_the_length_of_the_track() {
    let workshop = Workshop::new();
    let mut seen = Vec::new();
    let image = workshop.disc().unwrap().write(workshop.path("my game"), |now| seen.push(now));
    let image = image.unwrap();
    let length = fs::metadata(image.bin).unwrap().len();
    assert!(seen.len() > 1 && seen.is_sorted_by(|a, b| a.done < b.done));
    assert_eq!(seen.last().map(|last| (last.done, last.total)), Some((length, length)));
    assert!(fs::read_to_string(image.cue).unwrap().starts_with("FILE \"my game.bin\" BINARY\n"));
}
