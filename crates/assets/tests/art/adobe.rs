//! Adobe's swatches, and palettes with no header.

use clutch_assets::{Image, Rgba};

use crate::files::*;

#[track_caller]
fn read(file: &[u8], extension: &str) -> Vec<Rgba> {
    Image::decode_as(file, extension).unwrap().palettes.concat()
}

fn big_endian(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

pub fn aco() -> Vec<u8> {
    let swatches = [
        [0, 0xFF00, 0x8080, 0x0100, 0],
        [1, 0xAAAA, 0xFFFF, 0xFFFF, 0],
        [2, 0, 0xFFFF, 0, 0xFFFF],
        // The CSS Color specification gives this for #7d2329.
        [7, 2923, 3938, 2007, 0],
        [8, 10000, 0, 0, 0],
    ];
    let named = swatches.map(|swatch| [&swatch[..], &[0, 2, u16::from(b'x'), 0]].concat());
    big_endian(&[&[1, 5], swatches.as_flattened(), &[2, 5], &named.concat()].concat())
}

pub fn ase() -> Vec<u8> {
    let color = |space: &[u8], parts: &[f32]| {
        let parts: Vec<_> = parts.iter().flat_map(|part| part.to_be_bytes()).collect();
        let length = 12 + parts.len() as u16;
        [&big_endian(&[1, 0, length, 2, b'x'.into(), 0])[..], space, &parts, &[0, 2]].concat()
    };
    let blocks = [
        big_endian(&[0xC001, 0, 4, 1, 0]),
        color(b"RGB ", &[1.0, 128.0 / 255.0, 1.0 / 255.0]),
        color(b"RGB ", &[0.0, 0.0, 1.0]),
        big_endian(&[0xC002, 0, 0]),
        color(b"CMYK", &[1.0, 0.0, 1.0, 0.0]),
        color(b"LAB ", &[0.2923, 39.38, 20.07]),
        color(b"Gray", &[0.0]),
    ];
    [&b"ASEF\0\x01\0\0\0\0\0\x07"[..], &blocks.concat()].concat()
}

const SWATCHES: [Rgba; 5] = [[255, 128, 1, 255], BLUE, GREEN, [0x7D, 0x23, 0x29, 255], BLACK];

#[test]
fn swatches_of_every_space_keep_their_order() {
    let (aco, ase) = (aco(), ase());
    let (first_version, second_version) = aco.split_at(54);
    for (file, extension) in
        [(&aco[..], ""), (first_version, "dat"), (second_version, "aco"), (&ase, "ase")]
    {
        assert_eq!(read(file, extension), SWATCHES);
    }
    assert_says(&refusal(&aco[..30], "aco"), &["offset 30", "cut short"]);
    assert_says(&refusal(&ase[..60], "ase"), &["offset 60", "cut short"]);
    assert_says(&refusal(&big_endian(&[1, 1, 3, 0, 0, 0, 0]), "aco"), &["offset 4", "not RGB"]);
}

#[test]
fn a_raw_palette_may_be_short_and_start_as_an_image_does() {
    for extension in ["act", "pal"] {
        for start in [[1, 2, 3], [16, 0, 0], [b'B', b'M', 0], [0xFF, 0xD8, 0xFF]] {
            for count in [2, 16, 255] {
                let colors = read(&[&start[..], &vec![0; 3 * count - 3]].concat(), extension);
                assert_eq!((colors.len(), &colors[0][..3], colors[1]), (count, &start[..], BLACK));
            }
        }
    }
    for length in [47, 767, 771] {
        assert_says(&refusal(&vec![9; length], "act"), &[&format!("offset {length}"), "cut short"]);
    }
    assert_says(&refusal(&[200; 64], "pal"), &["64 bytes"]);
}

#[test]
fn a_raw_clut_is_words() {
    let mut clut = [0; 16];
    clut[1] = 0x7C00;
    assert_eq!(read(&words(&clut), "pal")[..2], [BLACK, BLUE]);
    clut[2] = 0x8000;
    assert_eq!(read(&words(&clut), "pal")[..3], [CLEAR, BLUE, BLACK]);
}
