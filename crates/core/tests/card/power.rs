//! The power fails after each sector that is written, and inside each.

use clutch_core::card::{block_on, CardError, Memory, Sector, Sectors, Volume};
use test_support::card::{bios_files, holding, pattern, put_file, reseal};

use crate::{load, name, store, volume, NAME};

/// What is left of the sector that was being written.
#[derive(Clone, Copy, Debug)]
enum Tear {
    /// So many new bytes, and then the old ones.
    After(usize),
    /// So many new bytes, and then erased flash.
    ErasedAfter(usize),
    Zeros,
    Junk,
}

fn tears() -> impl Iterator<Item = Tear> {
    // Entries and headers lie in the first 32 bytes.
    let partial = (1..=32).chain([64, 127, 128]).map(Tear::After);
    partial.chain([0, 11].map(Tear::ErasedAfter)).chain([Tear::Zeros, Tear::Junk])
}

/// A card that loses its power during one write.
struct Failing<'a> {
    card: &'a mut [u8],
    writes_left: usize,
    tear: Tear,
    /// A sector that is worn out, so that it has to be moved.
    worn: Option<u16>,
}

impl Sectors for Failing<'_> {
    async fn greet(&mut self, scratch: &mut Sector) -> Result<bool, CardError> {
        self.read(63, scratch).await?;
        self.write(63, scratch).await.map(|()| true)
    }

    async fn read(&mut self, number: u16, sector: &mut Sector) -> Result<(), CardError> {
        sector.copy_from_slice(&self.card[usize::from(number) * 128..][..128]);
        Ok(())
    }

    async fn write(&mut self, number: u16, sector: &Sector) -> Result<(), CardError> {
        if self.worn == Some(number) {
            return Ok(());
        }
        let place = &mut self.card[usize::from(number) * 128..][..128];
        if self.writes_left > 0 {
            self.writes_left -= 1;
            place.copy_from_slice(sector);
            return Ok(());
        }
        match self.tear {
            Tear::After(count) => place[..count].copy_from_slice(&sector[..count]),
            Tear::ErasedAfter(count) => {
                place.fill(0xFF);
                place[..count].copy_from_slice(&sector[..count]);
            }
            Tear::Zeros => place.fill(0),
            Tear::Junk => place.copy_from_slice(&pattern(number.into(), 128)),
        }
        Err(CardError::NoCard)
    }

    async fn pause(&mut self) {}
}

/// Runs `work` on copies of `card` with every cut, has `check` look at each, and counts the writes.
fn cut_everywhere(
    card: &[u8],
    worn: Option<u16>,
    work: impl Fn(&mut Volume<Failing>) -> Result<(), CardError>,
    mut check: impl FnMut(&mut [u8], &str),
) -> usize {
    for writes in 0.. {
        for tear in tears() {
            let mut cut = card.to_vec();
            let failing = Failing { card: &mut cut, writes_left: writes, tear, worn };
            match work(&mut Volume::new(failing, Memory::NEW)) {
                Ok(()) => return writes,
                Err(error) => assert_eq!(error, CardError::NoCard),
            }
            let place = format!("after {writes} writes, {tear:?}");
            // No entry or block of another file has been touched, even before anything is mended.
            let directory = block_on(volume(&mut card.to_vec()).list()).unwrap();
            for file in directory.files().filter(|file| file.name() != name(NAME)) {
                for (start, length) in
                    file.places().flat_map(|it| [(it << 7, 128), (it << 13, 8192)])
                {
                    assert!(cut[start..][..length] == card[start..][..length], "{place}");
                }
            }
            check(&mut cut, &place);
        }
    }
    unreachable!()
}

/// Cuts a store of `new` everywhere, and checks the promise and that the card is as good as before.
fn assert_survives(card: &[u8], blocks: u8, new: &[u8], worn: Option<u16>) -> usize {
    let old = load(&mut volume(&mut card.to_vec()));
    let (mut others, mut seen) = (bios_files(card), [false; 2]);
    others.remove(NAME);
    let writes = cut_everywhere(
        card,
        worn,
        |volume| store(volume, blocks, new),
        |cut, place| {
            let mut volume = volume(cut);
            let found = load(&mut volume);
            assert!(found == old || found.as_deref() == Ok(new), "{place}: {:?}", found.err());
            seen[usize::from(found == old)] = true;
            assert_eq!(store(&mut volume, blocks, b"later"), Ok(()), "{place}");
            assert_eq!(load(&mut volume).unwrap(), b"later");
            let mut files = bios_files(cut);
            assert!(files.remove(NAME).unwrap().starts_with(b"SC\x12"), "{place}");
            assert!(files == others, "{place}");
        },
    );
    assert_eq!(seen, [true; 2]);
    writes
}

/// An empty, a fragmented and a nearly full card, each with room for two blocks.
fn cards() -> [Vec<u8>; 3] {
    let mut fragmented = holding(&[&[14, 1, 7], &[3], &[5, 4], &[9, 12, 10]]);
    // A deleted file, and a block that a crash of another game has left with no file.
    put_file(&mut fragmented, "DELETED", &[13, 6]);
    put_file(&mut fragmented, "LOST", &[15, 2]);
    for (block, state) in [(13, 0xA1), (6, 0xA3), (15, 0xA0)] {
        fragmented[block * 128] = state;
        reseal(&mut fragmented, block);
    }
    [holding(&[]), fragmented, holding(&[&[1, 2, 3, 4, 5, 6], &[8, 9, 10, 11, 12, 13], &[14]])]
}

#[test]
fn a_first_save_is_whole_or_absent() {
    for (card, blocks) in cards().iter().zip([1, 2, 2]) {
        assert!(assert_survives(card, blocks, &pattern(1, 300), None) >= 12);
    }
}

#[test]
fn an_update_leaves_the_old_save_or_the_new() {
    for mut card in cards() {
        // The first update fills the second copy, and the next overwrites the first.
        for seed in 1..3 {
            store(&mut volume(&mut card), 2, &pattern(seed, 700)).unwrap();
            assert_eq!(assert_survives(&card, 2, &pattern(9, 500), None), 1 + 5);
        }
    }
}

#[test]
fn a_cut_does_not_make_the_next_update_overwrite_the_only_whole_copy() {
    let mut card = holding(&[]);
    store(&mut volume(&mut card), 1, &pattern(1, 400)).unwrap();
    // The second copy has the newer header, and only a part of its data.
    let failing = Failing { card: &mut card, writes_left: 3, tear: Tear::Junk, worn: None };
    store(&mut Volume::new(failing, Memory::NEW), 1, &pattern(2, 400)).unwrap_err();
    assert_eq!(load(&mut volume(&mut card)), Ok(pattern(1, 400)));
    assert_survives(&card, 1, &pattern(3, 400), None);
}

#[test]
fn a_save_that_outgrows_its_file_or_wears_out_a_sector_survives_too() {
    let mut card = holding(&[&[2]]);
    store(&mut volume(&mut card), 1, &pattern(1, 200)).unwrap();
    assert!(assert_survives(&card, 2, &pattern(2, 3817), None) > 31 + 12);
    assert!(assert_survives(&card, 1, &pattern(2, 200), Some(64 + 35)) > 1 + 4);
}

#[test]
fn a_deleted_file_is_whole_or_gone() {
    let mut card = holding(&[&[2], &[4, 6]]);
    put_file(&mut card, NAME, &[5, 1, 3]);
    let before = bios_files(&card);
    let delete = |volume: &mut Volume<Failing>| block_on(volume.delete(name(NAME)));
    let writes = cut_everywhere(&card, None, delete, |cut, place| {
        let free = block_on(volume(cut).list()).unwrap().free_blocks();
        let mut expected = before.clone();
        expected.retain(|name, _| free == 9 || name != NAME);
        assert!([9, 12].contains(&free) && bios_files(cut) == expected, "{place}");
    });
    assert_eq!(writes, 1 + 2 + 3);
}

#[test]
fn a_card_whose_formatting_is_cut_off_is_unformatted() {
    for writes_left in 1..36 {
        let mut card = holding(&[&[2], &[4, 6]]);
        let failing = Failing { card: &mut card, writes_left, tear: Tear::Zeros, worn: None };
        assert!(block_on(Volume::new(failing, Memory::NEW).format()).is_err());
        assert_eq!(block_on(volume(&mut card).list()).err(), Some(CardError::Unformatted));
    }
}

/// The entry of this file has the checksum of a free one if it is cut off after the `p`.
#[test]
fn a_torn_entry_that_looks_whole_is_freed_but_a_file_that_another_tool_put_there_is_not() {
    let write = |volume: &mut Volume<Failing>| block_on(volume.write(name("pq"), &[7; 4 * 8192]));
    let cut = |writes_left| {
        let mut card = holding(&[]);
        let failing = Failing { card: &mut card, writes_left, tear: Tear::After(11), worn: None };
        write(&mut Volume::new(failing, Memory::NEW)).unwrap_err();
        card
    };
    // The greeting, the data, the note and three later entries come before it.
    let mut card = cut(1 + 256 + 1 + 3);
    assert!(bios_files(&card).contains_key("p"));
    assert_eq!(block_on(volume(&mut card).list()).unwrap().free_blocks(), 15);
    assert!(bios_files(&card).is_empty());

    let mut card = cut(1 + 256 + 1 + 3);
    put_file(&mut card, "IMPORTED", &[1, 2, 3, 4]);
    card[8192..][..2].copy_from_slice(b"SC");
    assert!(block_on(volume(&mut card).list()).unwrap().find("IMPORTED").is_some());
}
