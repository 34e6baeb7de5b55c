use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

struct Image(Vec<Sector>);

fn record(name: &str, sector: u32, bytes: u32, flags: u8) -> Vec<u8> {
    let mut record = vec![0; (34 + name.len()) & !1];
    record[0] = record.len() as u8;
    record[2..6].copy_from_slice(&sector.to_le_bytes());
    record[10..14].copy_from_slice(&bytes.to_le_bytes());
    record[25] = flags;
    record[32] = name.len() as u8;
    record[33..][..name.len()].copy_from_slice(name.as_bytes());
    record
}

/// A top folder in sector 17, and in it `LEVELS`, which takes sectors 18 and 19.
fn image() -> Image {
    let mut sectors = vec![[0; SECTOR_BYTES]; 20];
    let mut put = |sector: usize, at: usize, bytes: &[u8]| {
        sectors[sector][at..][..bytes.len()].copy_from_slice(bytes);
    };
    put(16, 0, b"\x01CD001");
    put(16, 156, &record("\0", 17, 2048, 2));
    put(17, 0, &[record("LEVELS", 18, 4096, 2), record("README.;1", 30, 5, 0)].concat());
    put(18, 0, &record("ONE.TIM;1", 31, 2049, 0));
    put(19, 0, &record("TWO.TIM;1", 33, 0, 0));
    Image(sectors)
}

fn look_up(image: &mut Image, path: &str) -> Result<Option<(u32, u32)>, Malformed> {
    let mut search = Search::new();
    loop {
        let sector = image.0.get(search.wanted().1 as usize).ok_or(Malformed)?;
        match search.look_in(sector, path.as_bytes())? {
            Lookup::Unfinished => {}
            Lookup::Found(file) => return Ok(Some((file.sector, file.bytes))),
            Lookup::Missing => return Ok(None),
        }
    }
}

#[test]
fn addresses_are_packed_decimal_from_two_seconds() {
    assert_eq!(address(0), [0x00, 0x02, 0x00]);
    assert_eq!(address(16), [0x00, 0x02, 0x16]);
    assert_eq!(address(4349), [0x00, 0x59, 0x74]);
    assert_eq!(address(359_849), [0x79, 0x59, 0x74]);
    assert!((0..449_850).all(|sector| sector_at(address(sector)) == Some(sector)));
    for invalid in [[0, 1, 0x74], [0, 0x60, 0], [0, 2, 0x75], [0, 0x0A, 0], [0xA0, 0, 0]] {
        assert_eq!(sector_at(invalid), None, "{invalid:x?}");
    }
}

#[test]
fn a_path_is_found_however_it_is_spelt() {
    for path in ["LEVELS/ONE.TIM", "levels/one.tim", "\\LEVELS\\ONE.TIM;1", "./Levels//One.Tim"] {
        assert_eq!(look_up(&mut image(), path), Ok(Some((31, 2049))), "{path}");
    }
    assert_eq!(look_up(&mut image(), "readme"), Ok(Some((30, 5))));
    assert_eq!(look_up(&mut image(), "levels/two.tim"), Ok(Some((33, 0))));
}

#[test]
fn folders_and_parts_of_names_are_not_files() {
    for path in ["", "levels", "one.tim", "levels/one", "levels/one.tim2", "readme/one.tim"] {
        assert_eq!(look_up(&mut image(), path), Ok(None), "{path}");
    }
}

#[test]
fn damage_is_reported_as_damage() {
    // The signature, a record's length, its name's length, its sector, and an emptied directory.
    for (sector, at, byte) in [(16, 1, b'X'), (17, 0, 20), (17, 32, 99), (18, 5, 1), (18, 0, 0)] {
        let mut image = image();
        image.0[sector][at] = byte;
        assert_eq!(look_up(&mut image, "levels/one.tim"), Err(Malformed), "{sector}:{at}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9660), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn whatever_is_found_on_a_damaged_disc_has_an_address(
        damage in prop::collection::vec((16..20usize, 0..192usize, any::<u8>()), 1..40),
        path in "levels/one.tim|levels/two.tim|readme|\\PC{0,20}",
    ) {
        let mut image = image();
        for (sector, at, byte) in damage {
            image.0[sector][at] = byte;
        }
        if let Ok(Some((sector, bytes))) = look_up(&mut image, &path) {
            prop_assert!(u64::from(sector) + u64::from(bytes).div_ceil(2048) <= 449_850);
        }
    }
}
