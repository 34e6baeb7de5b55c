//! Making and reading whole cards.

use std::collections::BTreeMap;

/// Bytes that differ with `seed`, and from one sector to the next.
pub fn pattern(seed: u64, length: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..length).map(|_| random.u8(..)).collect()
}

/// Mends the checksum of a frame of the first block.
pub fn reseal(card: &mut [u8], frame: usize) {
    let frame = &mut card[frame * 128..][..128];
    frame[127] = frame[..127].iter().fold(0, |sum, byte| sum ^ byte);
}

/// A formatted card, whose free blocks hold junk.
pub fn blank() -> Vec<u8> {
    let mut card = [vec![0; 8192], pattern(0, 15 * 8192)].concat();
    for frame in (0..36).chain([63]) {
        let start: &[u8] = match frame {
            1..=15 => &[0xA0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF],
            16..=35 => &[0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0, 0xFF, 0xFF],
            _ => b"MC",
        };
        card[frame * 128..][..start.len()].copy_from_slice(start);
        reseal(&mut card, frame);
    }
    card
}

/// Enters a file in the directory. Its contents are what those blocks, counted from 1, hold already.
pub fn put_file(card: &mut [u8], name: &str, blocks: &[usize]) {
    for (index, &block) in blocks.iter().enumerate() {
        let (frame, next) = (&mut card[block * 128..][..128], blocks.get(index + 1));
        frame.fill(0);
        frame[0] = if next.is_some() { 0x52 } else { 0x53 };
        frame[8..10].copy_from_slice(&next.map_or(0xFFFF, |next| *next as u16 - 1).to_le_bytes());
        if index == 0 {
            frame[0] = 0x51;
            frame[4..8].copy_from_slice(&(blocks.len() as u32 * 8192).to_le_bytes());
            frame[10..][..name.len()].copy_from_slice(name.as_bytes());
        }
        reseal(card, block);
    }
}

/// A card with a file `OTHER0`, `OTHER1` and so on in each list of blocks.
pub fn holding(files: &[&[usize]]) -> Vec<u8> {
    let mut card = blank();
    for (number, blocks) in files.iter().enumerate() {
        put_file(&mut card, &format!("OTHER{number}"), blocks);
    }
    card
}

/// Each file's contents. Panics for a card that the BIOS would refuse, or with two files of a name.
#[track_caller]
pub fn bios_files(card: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let sector = |number: usize| &card[number * 128..][..128];
    let word = |number, at: usize| {
        u32::from_le_bytes(sector(number)[at..at + 4].try_into().unwrap()) as usize
    };
    assert!(card.starts_with(b"MC"));
    for frame in 0..36 {
        assert_eq!(sector(frame).iter().fold(0, |sum, byte| sum ^ byte), 0, "frame {frame}");
    }
    let worn: Vec<_> = (16..36).map(|frame| word(frame, 0)).collect();
    let mut files = BTreeMap::new();
    for first in (1..=15).filter(|&block| word(block, 0) == 0x51) {
        let (mut bytes, mut block) = (Vec::new(), first);
        for left in (0..word(first, 4) / 8192).rev() {
            assert!(block == first || word(block, 0) == if left > 0 { 0x52 } else { 0x53 });
            for own in block * 64..(block + 1) * 64 {
                let spare = worn.iter().position(|&worn| worn == own);
                bytes.extend_from_slice(sector(spare.map_or(own, |spare| 36 + spare)));
            }
            block = (word(block, 8) & 0xFFFF) + 1;
        }
        assert_eq!(block, 0x10000);
        let name = sector(first)[10..31].split(|&byte| byte == 0).next().unwrap();
        assert!(files.insert(String::from_utf8_lossy(name).into(), bytes).is_none());
    }
    files
}
