//! Cards as files on a computer.

use std::collections::BTreeMap;

use clutch_core::card::{block_on, unpack, Container, ImageError, CARD_BYTES};
use test_support::card::{bios_files, holding};

use crate::{name, volume};

fn unpacked(file: &[u8]) -> Result<(Container, BTreeMap<String, Vec<u8>>), ImageError> {
    let mut card = [0xEE; CARD_BYTES];
    unpack(file, &mut card).map(|container| (container, bios_files(&card)))
}

fn headed(mark: &[u8], header: usize, body: &[u8]) -> Vec<u8> {
    [mark, &vec![0; header - mark.len()], body].concat()
}

#[test]
fn every_container_gives_the_same_files() {
    let card = holding(&[&[1, 2]]);
    let containers = [
        (card.clone(), Container::Raw),
        (headed(b"123-456-STD", 3904, &card), Container::DexDrive),
        (headed(b"123-456-STD", 3904, &card[..3 * 8192]), Container::DexDrive),
        (headed(b"", 3904, &card), Container::DexDrive),
        (headed(b"\0PMV", 128, &card), Container::Psp),
        ([&card[128..256], &card[8192..3 * 8192]].concat(), Container::SingleSave),
    ];
    for (file, container) in containers {
        assert!(unpacked(&file) == Ok((container, bios_files(&card))), "{container:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_too_long_is_refused() {
    let card = holding(&[&[1, 2]]);
    let single = [&card[128..256], &card[8192..3 * 8192]].concat();
    let gme = headed(b"123-456-STD", 3904, &card[..3 * 8192]);
    for whole in [&card, &single, &gme] {
        for length in [0, 3, 12, 127, 128, 3904, 8192, 8320, 12_096, whole.len() - 1] {
            assert!(unpacked(&whole[..length]).is_err(), "{length} of {}", whole.len());
        }
    }
    let length = ImageError::Length { found: CARD_BYTES + 1, expected: CARD_BYTES };
    assert_eq!(unpacked(&[&card[..], &[0]].concat()).err(), Some(length));
    assert_eq!(unpacked(&headed(b"Q", 128, &[0; 8192])).err(), Some(ImageError::Entry));
}

#[test]
#[ignore = "needs CLUTCH_IMPORTS"]
fn imports_a_card_that_openbios_wrote() {
    let folder = std::env::var("CLUTCH_IMPORTS").expect("CLUTCH_IMPORTS");
    let mut card = std::fs::read(format!("{folder}/card/openbios.mcr")).unwrap();
    let mut volume = volume(&mut card);
    let directory = block_on(volume.list()).unwrap();
    assert_eq!((directory.files().count(), directory.free_blocks()), (2, 11));
    for (file, blocks, factor) in [("BASLUS-00000THREE", 3, 7), ("BASLUS-00000ONE", 1, 5)] {
        let mut bytes = vec![0; blocks * 8192];
        assert_eq!(block_on(volume.read(name(file), &mut bytes)), Ok(bytes.len()));
        assert!((256..bytes.len()).all(|at| bytes[at] == ((at * factor) >> 3) as u8));
    }
}
