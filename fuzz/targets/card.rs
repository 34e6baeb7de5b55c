//! Any image is refused or listed, and storing a save on it leaves every other file as it was.

#![no_main]

use clutch_core::card::{block_on, unpack, Label, Name, Volume, BLOCK_BYTES, CARD_BYTES};
use clutch_core::color::Color;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut card = Box::new([0; CARD_BYTES]);
    if unpack(bytes, &mut card).is_err() {
        // A fuzzer seldom finds a checksum, so each ten bytes start a frame of a formatted card instead.
        card.fill(0);
        block_on(Volume::of_image(&mut card).format()).unwrap();
        for (frame, start) in card.chunks_mut(128).skip(1).take(35).zip(bytes.chunks(10)) {
            frame[..start.len()].copy_from_slice(start);
            frame[127] = frame[..127].iter().fold(0, |sum, byte| sum ^ byte);
        }
    }
    let (mut before, name) = (card.clone(), Name::new(b"FUZZ").unwrap());
    let listed = block_on(Volume::of_image(&mut before).list());
    let label = Label { name, blocks: 2, title: b"", palette: [Color::WHITE; 16], icon: &[] };
    let stored = block_on(Volume::of_image(&mut card).store(&label, 1, b"data"));
    let (Ok(directory), Ok(())) = (listed, stored) else { return };

    let (mut volume, mut data) = (Volume::of_image(&mut card), [0; 4]);
    block_on(volume.load(name, &mut data)).unwrap();
    assert_eq!(&data, b"data");
    let after = block_on(volume.list()).unwrap();
    for file in directory.files().filter(|file| file.name() != name) {
        assert!(after.files().any(|it| it == file));
        let block = |card: &[u8], place: usize| card[place * BLOCK_BYTES..][..BLOCK_BYTES].to_vec();
        assert!(file.places().all(|place| block(&card[..], place) == block(&before[..], place)));
    }
});
