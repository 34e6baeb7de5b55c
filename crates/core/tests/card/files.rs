//! Files, and directories that are damaged.

use clutch_core::card::{block_on, CardError, Flaw};
use proptest::prelude::*;
use test_support::card::{bios_files, blank, holding, pattern, put_file, reseal};

use crate::{load, name, store, volume};

#[test]
fn files_are_written_listed_read_replaced_and_deleted() {
    let mut card = holding(&[&[9, 2, 4], &[3]]);
    let mut expected = bios_files(&card);
    for (length, places) in [(9000, vec![1, 5]), (1, vec![6]), (0, vec![1])] {
        let mut bytes = pattern(5, length);
        block_on(volume(&mut card).write(name("MINE"), &bytes)).unwrap();
        bytes.resize(places.len() * 8192, 0);
        expected.insert("MINE".into(), bytes);
        assert!(bios_files(&card) == expected);
        let directory = block_on(volume(&mut card).list()).unwrap();
        assert_eq!(directory.free_blocks(), 11 - places.len());
        assert_eq!(Vec::from_iter(directory.find("MINE").unwrap().places()), places);
    }

    let (mut volume, mut buffer) = (volume(&mut card), vec![0; 30_000]);
    assert_eq!(block_on(volume.read(name("OTHER0"), &mut buffer)), Ok(3 * 8192));
    assert!(buffer[..3 * 8192] == expected["OTHER0"]);
    assert_eq!(
        block_on(volume.read(name("OTHER0"), &mut buffer[..8192])),
        Err(CardError::TooLarge)
    );
    for (offset, length) in [(8100, 300), (24_500, 76), (usize::MAX, 0)] {
        let read = block_on(volume.read_at(name("OTHER0"), offset, &mut buffer[..300]));
        assert_eq!(read, Ok(length));
        assert_eq!(buffer[..length], expected["OTHER0"][offset.min(24_576)..][..length]);
    }
    let full = CardError::Full { needed: 11, free: 10 };
    assert_eq!(block_on(volume.write(name("BIG"), &[0; 11 * 8192])), Err(full));
    assert_eq!(block_on(volume.delete(name("mine"))), Err(CardError::NotFound));
    block_on(volume.delete(name("OTHER0"))).unwrap();
    expected.remove("OTHER0");
    assert!(bios_files(&card) == expected);
}

#[test]
fn nothing_is_formatted_unless_that_is_asked_for() {
    for before in [vec![0; 1 << 17], vec![0xFF; 1 << 17], pattern(3, 1 << 17)] {
        let mut card = before.clone();
        assert_eq!(store(&mut volume(&mut card), 1, b"x"), Err(CardError::Unformatted));
        assert_eq!(load(&mut volume(&mut card)), Err(CardError::Unformatted));
        assert!(card == before);
        block_on(volume(&mut card).format()).unwrap();
        assert_eq!(card[..36 * 128], blank()[..36 * 128]);
    }
}

#[test]
fn a_damaged_directory_is_named_and_left_alone_while_whole_saves_still_work() {
    let other = name("OTHER0");
    let damages = [
        (4, 8, 1, Flaw::Cycle(other)),
        (3, 8, 2, Flaw::Cycle(other)),
        (3, 8, 9, Flaw::Broken(other)),
        (3, 8, 0, Flaw::Broken(other)),
        (3, 8, 200, Flaw::Broken(other)),
        (2, 5, 0x8000, Flaw::Broken(other)),
        (5, 8, 3, Flaw::Shared(other)),
        (3, 0, 0x77, Flaw::Entry(3)),
        (5, 126, 0x1234, Flaw::Entry(5)),
    ];
    for (block, at, value, flaw) in damages {
        let mut card = holding(&[&[2, 3, 4], &[5]]);
        store(&mut volume(&mut card), 1, b"old").unwrap();
        card[block * 128 + at..][..2].copy_from_slice(&u16::to_le_bytes(value));
        if at < 126 {
            reseal(&mut card, block);
        }
        let before = card.clone();
        let mut volume = volume(&mut card);
        assert_eq!(block_on(volume.list()).err(), Some(CardError::DamagedCard));
        assert_eq!(volume.directory().flaw(), Some(flaw));
        assert_eq!(block_on(volume.write(name("NEW"), b"x")), Err(CardError::DamagedCard));
        assert_eq!(block_on(volume.delete(other)), Err(CardError::DamagedCard));
        assert_eq!(store(&mut volume, 1, b"new"), Ok(()));
        assert_eq!(load(&mut volume).unwrap(), b"new");
        assert!(card[..8192] == before[..8192] && card[16_384..] == before[16_384..]);
    }
}

/// The BIOS frees every block that a deleted file leads to.
#[test]
fn no_deleted_file_is_left_leading_into_a_new_one() {
    let mut card = blank();
    put_file(&mut card, "DELETED", &[7, 1]);
    for (block, state) in [(7, 0xA1), (1, 0xA3)] {
        card[block * 128] = state;
        reseal(&mut card, block);
    }
    store(&mut volume(&mut card), 1, b"x").unwrap();
    assert_eq!((card[128], card[7 * 128]), (0x51, 0xA0));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: proptest::test_runner::RngSeed::Fixed(14),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_directory_is_refused_or_keeps_its_files(
        changes in prop::collection::vec((1..16usize, 0..3usize, 0..20usize), 0..4),
    ) {
        let mut card = holding(&[&[2, 3, 4], &[9], &[12, 6]]);
        for (block, field, value) in changes {
            let state = [0x51, 0x52, 0x53, 0xA0, 0xA1][value % 5];
            let (at, bytes) = [(0, [state, 0]), (5, [(value as u8) << 5, 0]), (8, [value as u8, 0])][field];
            card[block * 128 + at..][..2].copy_from_slice(&bytes);
            reseal(&mut card, block);
        }
        let before = card.clone();
        let listed = block_on(volume(&mut card).list());
        let stored = store(&mut volume(&mut card), 2, b"data");
        let Ok(directory) = listed else {
            prop_assert!(stored == Err(CardError::DamagedCard) && card == before);
            return Ok(());
        };
        prop_assert_eq!(load(&mut volume(&mut card)), Ok(b"data".to_vec()));
        let after = block_on(volume(&mut card).list()).unwrap();
        for file in directory.files() {
            prop_assert!(after.files().any(|it| it == file));
            prop_assert!(file.places().all(|it| card[it << 13..][..8192] == before[it << 13..][..8192]));
        }
    }
}
