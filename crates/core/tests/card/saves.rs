//! The two copies of a save, and its stored format.

use clutch_core::card::{block_on, capacity, CardError, Label, Stored};
use test_support::card::{bios_files, blank, holding, pattern};

use crate::{label, load, name, store, volume, NAME};

/// CRC-32, bit by bit.
fn crc(bytes: &[u8]) -> [u8; 4] {
    let bit = |sum: u32, _| (sum >> 1) ^ (0xEDB8_8320 * (sum & 1));
    (!bytes.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), bit))).to_le_bytes()
}

/// A copy, as the manual describes it.
fn copy(layout: u8, version: u8, counter: u8, data: &[u8]) -> Vec<u8> {
    let numbers = [layout, 0, version, 0, counter, 0, 0, 0];
    let header = [b"CLSV", &numbers[..], &(data.len() as u32).to_le_bytes(), &crc(data)].concat();
    [&header, &crc(&header)[..], data].concat()
}

#[test]
fn the_file_is_laid_out_as_the_manual_says() {
    let mut card = holding(&[&[2]]);
    for (version, data) in [(7, pattern(1, 5000)), (8, pattern(2, 10))] {
        block_on(volume(&mut card).store(&label(2), version, &data)).unwrap();
    }
    let file = &bios_files(&card)[NAME];
    assert_eq!(file[..0x60], [&b"SC\x12\x02\x82\x60\x82\x61"[..], &[0; 0x58]].concat());
    assert_eq!(file[0x60..0x180], [[0x1F, 0x7C].repeat(16), vec![0x21; 256]].concat());
    assert!(file[512..].starts_with(&copy(1, 7, 1, &pattern(1, 5000))));
    assert!(file[512 + 7936..].starts_with(&copy(1, 8, 2, &pattern(2, 10))));
    let stored = block_on(volume(&mut card).load(name(NAME), &mut []));
    assert_eq!(stored, Ok(Stored { version: 8, length: 10 }));
}

#[test]
fn every_length_up_to_the_capacity_is_kept_on_a_full_card() {
    let mut card = holding(&[&[1, 2, 3, 4, 5, 6, 7], &[9, 10, 11, 12, 13, 14, 15]]);
    store(&mut volume(&mut card), 1, b"first").unwrap();
    let directory = card[..8192].to_vec();
    for length in [0, 1, 103, 104, 105, 232, 233, 3815, 3816] {
        let data = pattern(length as u64, length);
        store(&mut volume(&mut card), 1, &data).unwrap();
        assert_eq!(load(&mut volume(&mut card)), Ok(data));
    }
    assert_eq!(card[..8192], directory);
    assert_eq!([capacity(1), capacity(15)], [3816, 3816 + 14 * 4096]);
    assert_eq!(store(&mut volume(&mut card), 1, &[0; 3817]), Err(CardError::TooLarge));
    let full = CardError::Full { needed: 2, free: 0 };
    assert_eq!(store(&mut volume(&mut card), 2, &[0; 3817]), Err(full));
    assert_eq!(load(&mut volume(&mut card)), Ok(pattern(3816, 3816)));
}

#[test]
fn a_damaged_copy_gives_way_to_the_other_and_two_are_an_error() {
    let mut card = blank();
    for data in [b"older", b"newer"] {
        store(&mut volume(&mut card), 1, data).unwrap();
    }
    let [first, second] = [8192 + 512, 8192 + 512 + 3840];
    for bit in 0..29 * 8 {
        let mut card = card.clone();
        card[second + bit / 8] ^= 1 << (bit % 8);
        assert_eq!(load(&mut volume(&mut card)).unwrap(), b"older");
        card[first + bit / 8] ^= 1 << (bit % 8);
        assert_eq!(load(&mut volume(&mut card)), Err(CardError::DamagedSave));
        store(&mut volume(&mut card), 1, b"again").unwrap();
        assert_eq!(load(&mut volume(&mut card)).unwrap(), b"again");
    }
}

#[test]
fn a_deleted_save_does_not_come_back_in_the_next() {
    let mut card = blank();
    for _ in 0..4 {
        store(&mut volume(&mut card), 1, b"deleted").unwrap();
    }
    block_on(volume(&mut card).delete(name(NAME))).unwrap();
    assert_eq!(load(&mut volume(&mut card)), Err(CardError::NotFound));
    store(&mut volume(&mut card), 1, b"new").unwrap();
    assert_eq!(load(&mut volume(&mut card)).unwrap(), b"new");
}

#[test]
fn a_later_layout_is_neither_read_nor_overwritten() {
    let mut card = blank();
    store(&mut volume(&mut card), 1, b"now").unwrap();
    card[8192 + 512..][..29].copy_from_slice(&copy(2, 1, 2, b"later"));
    let before = card.clone();
    assert_eq!(load(&mut volume(&mut card)), Err(CardError::UnknownVersion));
    assert_eq!(store(&mut volume(&mut card), 1, b"now"), Err(CardError::UnknownVersion));
    assert!(card == before);
}

#[test]
fn an_update_renews_the_title_and_the_icon() {
    let mut card = blank();
    store(&mut volume(&mut card), 1, b"one").unwrap();
    let later = Label { title: b"\x82\x62", icon: &[7; 384], ..label(3) };
    block_on(volume(&mut card).store(&later, 1, b"two")).unwrap();
    let file = &bios_files(&card)[NAME];
    assert_eq!(Label::title_of(file), Some((&b"\x82\x62"[..], 3)));
    assert_eq!((file.len(), file[3], &file[128..512]), (8192, 1, &[7; 384][..]));
}
