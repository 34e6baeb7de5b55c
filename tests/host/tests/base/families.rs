use emulated_tests::Snapshot;

use crate::reference::{noise, reordered, word};
use crate::{machine, next_shown};

fn assert_family(vram: &Snapshot, x: usize, y: usize, original: &[u16]) {
    for row in 0..6 {
        let expected: Vec<u16> = original.iter().map(|&color| reordered(color, row)).collect();
        assert_eq!(vram.vram_rect(x, y + row, original.len(), 1), expected, "({x}, {y}) row {row}");
    }
}

#[test]
fn every_colour_word_is_permuted_and_nothing_else_is_touched() {
    let mut session = machine("every_word").start().unwrap();
    let before = session.snapshot().unwrap();
    session.finish().unwrap();
    let after = session.snapshot().unwrap();
    for clut in 0..256 {
        let words: Vec<u16> = (0..256).map(|entry| (256 * clut + entry) as u16).collect();
        assert_family(&after, clut % 4 * 256, clut / 4 * 6, &words);
    }
    for (row, count) in [13, 23, 24, 25, 26, 31, 47, 63, 64].into_iter().enumerate() {
        let (y, width) = (384 + 6 * row, 16 * count);
        assert_family(&after, 0, y, &(0..width).map(|i| noise(3, i)).collect::<Vec<_>>());
        let beside = |vram: &Snapshot| vram.vram_rect(width, y + 1, 1024 - width, 5);
        assert_eq!(beside(&after), beside(&before));
    }
    assert_eq!(after.vram_rect(0, 438, 1024, 68), before.vram_rect(0, 438, 1024, 68));
    for column in 0..64 {
        let x = 16 * column;
        if matches!(column, 0..=2 | 4 | 6 | 8..=24 | 63) {
            assert_family(&after, x, 506, &(x..x + 16).map(|i| noise(3, i)).collect::<Vec<_>>());
        } else {
            assert_eq!(after.vram_rect(x, 507, 16, 5), before.vram_rect(x, 507, 16, 5));
        }
    }
}

#[test]
fn a_clut_that_the_gpu_drew_is_read_back_whatever_the_mask_setting() {
    let mut session = machine("drawn_clut").start().unwrap();
    session.finish().unwrap();
    let after = session.snapshot().unwrap();
    let (wide, narrow) = (after.vram_rect(512, 100, 256, 1), after.vram_rect(768, 100, 16, 1));
    assert!(wide[0] % 32 >= 30 && wide[255] >> 10 >= 30 && wide.iter().all(|&c| c < 0x8000));
    assert!(narrow[0] != narrow[15] && narrow.iter().all(|&c| c > 0x8000));
    assert_family(&after, 512, 100, &wide);
    assert_family(&after, 768, 100, &narrow);
    // The rows hold what was there when they were adopted: the calls that failed wrote nothing.
    assert_eq!(after.vram_rect(800, 101, 32, 4), [0x4321; 128]);
}

#[test]
fn a_rewritten_clut_is_never_drawn_stale() {
    let mut session = machine("caches").start().unwrap();
    for (name, color) in [
        ("first", [1, 2, 3]),
        ("rewritten", [4, 5, 6]),
        ("swapped", [3, 2, 1]),
        ("permuted again", [6, 5, 4]),
    ] {
        assert_eq!(next_shown(&mut session, name).word(0, 0), word(color), "{name}");
    }
}
