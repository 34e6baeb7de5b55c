//! A TIM that goes to PNG, through an editor, and back.

use clutch_assets::{Converted, Image, Rgba};

use crate::files::*;

const WHITE: Rgba = [255; 4];

/// Three rows of red, green and blue; then 1, 2 and 3; then 4, 5 and 6 with the blend flag.
fn original() -> Vec<u8> {
    let rows = [0x001F, 0x03E0, 0x7C00, 1, 2, 3, 0x8004, 0x8005, 0x8006];
    plain(&tim(8, &[block(3, &rows), block(1, &[0x0210])])).to_png().unwrap()
}

/// `file` with the text chunk of the original, as an editor keeps it.
fn with_chunk(mut file: Vec<u8>, text: Option<&str>) -> Converted {
    let reader = png::Decoder::new(std::io::Cursor::new(original())).read_info().unwrap();
    let mut chunk = reader.info().uncompressed_latin1_text[0].clone();
    chunk.text = text.map_or(chunk.text, Into::into);
    let mut bytes = Vec::new();
    png::text_metadata::EncodableTextChunk::encode(&chunk, &mut bytes).unwrap();
    file.splice(33..33, bytes);
    plain(&file)
}

fn rows(art: &Converted) -> Vec<Vec<u16>> {
    (0..art.image.palettes.len()).map(|row| shown(art, row)).collect()
}

const OTHERS: [[u16; 4]; 2] = [[1, 2, 3, 1], [0x8004, 0x8005, 0x8006, 0x8004]];

#[test]
fn an_edited_colour_changes_the_first_row_alone() {
    let padded = [&[RED, WHITE, BLUE][..], &[BLACK; 253]].concat();
    for palette in [&padded[..3], &padded] {
        let art = with_chunk(png(4, &[0, 1, 2, 0], palette), None);
        assert_eq!(rows(&art), [[0x001F, 0x7FFF, 0x7C00, 0x001F], OTHERS[0], OTHERS[1]]);
        assert_eq!((art.mode.bits(), art.image.tim.unwrap().position), (4, (16, 32)));
        assert_says(&art.image.notes[0], &["edited", "2 others keep"]);
    }
    let swapped = with_chunk(png(4, &[0, 1, 2, 0], &[GREEN, RED, BLUE]), None);
    assert_eq!(rows(&swapped), [[0x03E0, 0x001F, 0x7C00, 0x03E0], OTHERS[0], OTHERS[1]]);
}

#[test]
fn the_other_rows_follow_a_sorted_palette_and_take_its_new_entries() {
    let art = with_chunk(png(4, &[2, 1, 0, 3], &[BLUE, GREEN, RED, WHITE]), None);
    let expected =
        [[0x001F, 0x03E0, 0x7C00, 0x7FFF], [1, 2, 3, 0x7FFF], [0x8004, 0x8005, 0x8006, 0x7FFF]];
    assert_eq!(rows(&art), expected);
}

#[test]
fn a_chunk_with_no_checksum_opens_whole_edited_or_not() {
    let text = r#"{"tim":{"bits":4,"position":[16,32],"clut_position":[16,32],"clut_size":[3,2]},
        "has_pixels":true,"shown":[31,992,31744],"palettes":[[31,992,31744],[1,2,3]]}"#;
    for (color, word) in [(GREEN, 0x03E0), (WHITE, 0x7FFF)] {
        let art = with_chunk(png(3, &[0, 1, 2], &[RED, color, BLUE]), Some(text));
        assert_eq!(rows(&art), [[0x001F, word, 0x7C00], [1, 2, 3]]);
    }
}

#[test]
fn rows_that_true_colour_cannot_keep_are_noted() {
    let image = Image::from_rgba(1, 1, vec![RED]);
    let file = Converted { image, mode: clutch_core::tim::Mode::TwentyFour }.to_png().unwrap();
    assert_says(&with_chunk(file, None).image.notes[0], &["2 other palettes are lost"]);
}
