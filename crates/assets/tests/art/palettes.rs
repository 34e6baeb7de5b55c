//! Palette files, and putting them on art.

use clutch_assets::{Converted, Image, Options, Rgba};

use crate::files::*;

const COLORS: [Rgba; 2] = [[1, 128, 255, 255], [171, 205, 239, 255]];
const FILES: [(&str, &str); 4] = [
    ("pal", "JASC-PAL\n0100\n2\n1 128 255\n171 205 239\n"),
    ("gpl", "GIMP Palette\nName: Été\nColumns: 4\n#\n  1 128 255 No. #1\n171 205 239 7\n"),
    ("hex", "0180ff\n#ABCDEF\n"),
    ("txt", ";paint.net Palette File\nFF0180FF\nffabcdef\n"),
];

#[track_caller]
fn read(file: impl AsRef<[u8]>, extension: &str) -> Vec<Rgba> {
    Image::decode_as(file.as_ref(), extension).unwrap().palettes.concat()
}

#[test]
fn text_as_people_save_it_reads_as_clean_text() {
    for (extension, text) in FILES {
        let utf16 = words(&format!("\u{FEFF}{text}").encode_utf16().collect::<Vec<_>>());
        let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
        let forms = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{FEFF}{text}"),
            text.replace(' ', "\t"),
            format!("\n{}", text.replace('\n', " \n\n")),
            text.trim_end().into(),
        ];
        for file in forms.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
            assert_eq!(read(&file, extension), COLORS, "{:?}", String::from_utf8_lossy(&file));
        }
        assert_eq!(read(text, "dat"), COLORS, "content tells the format");
    }
}

#[test]
fn each_format_has_its_own_place_for_alpha() {
    let half = [[1, 2, 3, 128]];
    assert_eq!(read("JASC-PAL\n0100\n1\n1 2 3 128", "pal"), half);
    assert_eq!(read("GIMP Palette\nChannels: RGBA\n1 2 3 128 name", "gpl"), half);
    assert_eq!(read("01020380", "hex"), half);
    assert_eq!(read("80010203", "txt"), half);
}

#[test]
fn binary_palettes_have_counts_and_flags() {
    // It starts as a TIM does.
    let mut act = [&[16, 0, 0, 0, 5, 6][..], &[9; 762]].concat();
    assert_eq!(read(&act, "act").len(), 256);
    act.extend([0, 2, 0, 1]);
    assert_eq!(read(&act, "act"), [[16, 0, 0, 255], [0, 5, 6, 0]]);
    let riff = b"RIFF\0\0\0\0PAL note\x01\0\0\0x\0data\x08\0\0\0\0\x03\x01\0\x01\x02\x03\0";
    assert_eq!(read(riff, "pal"), [[1, 2, 3, 255]]);
    assert_says(&refusal(&riff[..36], "pal"), &["offset 32", "counts 1"]);
}

#[test]
fn a_fault_has_its_line() {
    assert_says(&refusal(b"JASC-PAL\n0100\n1\n\n1 256 3", "pal"), &["line 5", "0 to 255"]);
    assert_says(&refusal(b"JASC-PAL\n0100\n3\n1 2 3", "pal"), &["line 3", "lists 1"]);
    assert_says(&refusal(b"GIMP Palette\r\n1 2 3\r\n4 5", "gpl"), &["line 3", "\"4 5\""]);
    assert_says(&refusal(b"010203\n0102g3", "hex"), &["line 2", "RRGGBB"]);
}

fn palette_of(colors: &[Rgba]) -> Image {
    Image::from_palette(colors.into())
}

#[test]
fn another_palette_keeps_the_holes_and_whatever_it_lacks() {
    let options = Options {
        palette: Some(palette_of(&[RED, BLUE, BLACK])),
        palettes: vec![palette_of(&[RED, RED]), Image::from_rgba(3, 1, vec![BLUE, GREEN, RED])],
        ..Options::default()
    };
    let art = convert(&png(3, &[0, 1, 2], &[CLEAR, GREEN, GREEN]), &options);
    let rows = [[0, 0x7C00, 0x8000], [0, 0x001F, 0x8000], [0, 0x03E0, 0x001F]];
    assert_eq!([0, 1, 2].map(|row| shown(&art, row)), rows);
    assert_says(&art.image.notes[0], &["only 2 colours"]);
}

#[test]
fn true_colour_art_takes_the_nearest_entries_of_a_palette() {
    let options = Options { palette: Some(palette_of(&[BLUE, GREEN, RED])), ..Options::default() };
    let image = Image::from_rgba(3, 1, vec![[200, 30, 0, 255], CLEAR, BLUE]);
    let art = Converted::new(image, &options).unwrap();
    assert_eq!(indices(&art.image), [2, 3, 0]);
    assert_eq!(palette(&art, 0)[..4], [0x7C00, 0x03E0, 0x001F, 0]);
}
