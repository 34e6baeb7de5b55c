//! TIM files as they are really written.

use clutch_assets::{Image, Options};
use clutch_core::tim::Mode;

use crate::files::*;

const COLORS: [u16; 16] = [0, 0x8000, 0x801F, 0x0400, 0x7FFF, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0, 1];

fn clean() -> Vec<u8> {
    tim(8, &[block(16, &COLORS), block(2, &[0x3210, 0x7654])])
}

#[test]
fn wrong_lengths_junk_flags_and_stray_bytes_change_nothing() {
    for (at, bytes) in [(4, &[0xF8, 0xF6, 0x28][..]), (8, &[0]), (8, &[46]), (52, &[200])] {
        let mut file = clean();
        file[at..at + bytes.len()].copy_from_slice(bytes);
        file.extend([0xAA; 16]);
        assert_eq!(plain(&file).to_tim().unwrap(), clean(), "{bytes:?} at {at}");
    }
}

#[test]
fn a_short_clut_is_padded_whether_or_not_its_block_was() {
    let (bare, pixels) = (block(3, &[1, 2, 3]), block(2, &[0x0210, 0]));
    let mut padded = [bare.clone(), vec![0, 0]].concat();
    padded[0] += 2;
    for clut in [bare, padded] {
        let art = plain(&tim(8, &[clut, pixels.clone()]));
        assert_eq!(palette(&art, 0), [&[1, 2, 3], &[0; 13][..]].concat());
        assert_eq!(shown(&art, 0)[..3], [1, 2, 3]);
    }
}

#[test]
fn an_eight_bit_tim_with_few_entries_keeps_its_depth_and_pixels() {
    let pixels = block(2, &[0x0100, 0x0F02]);
    let art = plain(&tim(9, &[block(16, &COLORS), pixels.clone()]));
    let padded = tim(9, &[block(256, &[&COLORS[..], &[0; 240]].concat()), pixels]);
    assert_eq!(art.to_tim().unwrap(), padded);
    assert_eq!(plain(&art.to_png().unwrap()).to_tim().unwrap(), padded);
}

#[test]
fn a_place_past_the_edge_is_refused_if_chosen_and_otherwise_avoided() {
    let colors: Vec<u16> = (1..=64).collect();
    let side_by_side = plain(&tim(8, &[block(64, &colors), block(2, &[0x0210, 0])]));
    assert!(side_by_side.to_tim_at((1022, 511), (960, 511)).is_ok());
    let refusal = |pixels, clut| side_by_side.to_tim_at(pixels, clut).unwrap_err().to_string();
    assert_says(&refusal((1023, 0), (0, 0)), &["pixels take 2x1", "from 1023,0"]);
    assert_says(&refusal((0, 0), (976, 0)), &["palettes take 64x1", "from 976,0"]);

    let direct = Options { mode: Some(Mode::Sixteen), ..Options::default() };
    let wide = convert(&png(1000, &[0; 1000], &[RED]), &direct);
    assert_eq!(wide.to_tim().unwrap()[12..20], words(&[24, 0, 1000, 1]));
    assert_eq!(wide.tim_notes(), [""; 0]);
    assert_says(&convert(&png(1025, &[0; 1025], &[RED]), &direct).tim_notes()[0], &["1025x1"]);
}

#[test]
fn a_wide_clut_holds_several_palettes_and_a_square_one_holds_one() {
    let colors: Vec<u16> = (1..=256).collect();
    let wide = tim(8, &[block(256, &colors), block(2, &[0x0210, 0])]);
    assert_eq!(palette(&plain(&wide), 2)[0], 33);
    let square = tim(9, &[block(16, &colors), block(2, &[0xFF00, 0])]);
    assert_eq!(shown(&plain(&square), 0)[..2], [1, 256]);
    for file in [wide, square] {
        assert_eq!(plain(&file).to_tim().unwrap(), file);
    }
}

#[test]
fn pixels_and_palettes_in_two_files_load_as_a_pair() {
    let pixels = tim(0, &[block(2, &[0x3210, 0x7654])]);
    let colors = tim(8, &[block(16, &[COLORS, COLORS.map(|word| !word)].concat()), block(0, &[])]);
    let options = Options { palette: Some(Image::decode(&colors).unwrap()), ..Options::default() };
    let art = convert(&pixels, &options);
    assert_eq!(shown(&art, 0), COLORS[..8]);
    assert_eq!(shown(&art, 1), COLORS.map(|word| !word)[..8]);
    for file in [pixels, colors] {
        assert_eq!(plain(&plain(&file).to_png().unwrap()).to_tim().unwrap(), file);
    }
}

#[test]
fn blend_bits_survive_a_png_whose_text_was_stripped() {
    let image = Image { tim: None, ..Image::decode(&clean()).unwrap() };
    let png = clutch_assets::Converted { image, mode: Mode::Four }.to_png().unwrap();
    assert_eq!(palette(&plain(&png), 0), COLORS);
}

#[test]
fn variants_go_beneath_each_palette() {
    let mut art = plain(&tim(8, &[block(2, &[0, 0x8C41, 0x8000, 0x7FFF]), block(1, &[0x10])]));
    art.add_variants(&["permute".parse().unwrap(), "invert".parse().unwrap()]).unwrap();
    let second: Vec<_> = (0..14).map(|row| palette(&art, row)[1]).collect();
    assert_eq!(second[..7], [0x8C41, 0x8861, 0x8C22, 0x8462, 0x8823, 0x8443, 0xF3BE]);
    assert_eq!(second[7..], [0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x7FFF, 0x0400]);
    assert_eq!((palette(&art, 6)[0], palette(&art, 13)[0]), (0, 0xFFFF));
}

#[test]
fn a_fault_has_its_offset() {
    assert_says(&refusal(&clean()[..66], "tim"), &["offset 52", "ends at 66"]);
    assert_says(&refusal(&tim(4, &[block(1, &[0])]), "tim"), &["offset 4", "depth"]);
    assert_says(&refusal(&tim(2, &[words(&[0, 0, 0, 0, !0, !0])]), "tim"), &["offset 8"]);
}
