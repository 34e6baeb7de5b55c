//! The import rules, and the faults that other converters are known for.

use clutch_assets::{Converted, Image, Options};
use clutch_core::tim::Mode;

use crate::files::*;

#[test]
fn indexed_art_keeps_its_order_its_twins_and_its_unused_entries() {
    let art = plain(&png(4, &[3, 0, 3, 4], &[BLUE, GREEN, [135, 7, 64, 255], RED, BLUE]));
    assert_eq!(art.mode, Mode::Four, "the file declares 8 bits");
    assert_eq!(palette(&art, 0)[..6], [0x7C00, 0x03E0, 0x2010, 0x001F, 0x7C00, 0]);
    assert_eq!(art.cells(0, 0, 4, 1), [0x4303]);
}

#[test]
fn seventeen_entries_take_eight_bits_even_if_one_is_used() {
    let art = plain(&png(2, &[0, 0], &[RED; 17]));
    assert_eq!((art.mode, palette(&art, 0).len()), (Mode::Eight, 256));
}

#[test]
fn alpha_decides_transparency_and_the_blend_flag() {
    let colors = [0, 31, 32, 223, 224, 255].map(|alpha| [255, 0, 0, alpha]);
    let art = plain(&png(6, &[0, 1, 2, 3, 4, 5], &colors));
    assert_eq!(shown(&art, 0), [0, 0, 0x801F, 0x801F, 0x001F, 0x001F]);
}

#[test]
fn opaque_black_stays_visible_and_never_blends_by_accident() {
    let colors = [BLACK, [7, 7, 7, 255], CLEAR, [0, 0, 0, 128]];
    assert_eq!(shown(&plain(&png(3, &[0, 1, 2], &colors)), 0), [0x8000, 0x8000, 0]);
    assert_eq!(shown(&plain(&png(4, &[0, 1, 2, 3], &colors)), 0), [0x400, 0x400, 0, 0x8000]);
    let direct = Options { mode: Some(Mode::Sixteen), ..Options::default() };
    let art = Converted::new(Image::from_rgba(4, 1, colors.into()), &direct).unwrap();
    assert_eq!(art.cells(0, 0, 4, 1), [0x400, 0x400, 0, 0x8000]);
}

#[test]
fn an_odd_width_is_padded_with_transparency_and_the_file_to_a_word() {
    let file = plain(&png(3, &[0, 1, 0], &[RED, GREEN])).to_tim_at((16, 32), (16, 32)).unwrap();
    let mut colors = [0; 16];
    colors[..2].copy_from_slice(&[0x001F, 0x03E0]);
    let pixels = words(&[16, 0, 16, 32, 1, 1, 0x2010, 0]);
    assert_eq!(file, tim(8, &[block(16, &colors), pixels]));
}

#[test]
fn a_narrower_depth_keeps_the_order_of_the_entries_in_use() {
    let colors: Vec<_> = (0..32).map(|level| [level * 8, 0, 8, 255]).collect();
    let four = Options { mode: Some(Mode::Four), ..Options::default() };
    let art = convert(&png(3, &[30, 2, 17], &colors), &four);
    assert_eq!(palette(&art, 0)[..4], [0x0402, 0x0411, 0x041E, 0]);
    assert_eq!(indices(&art.image), [2, 0, 1]);
    assert_says(&art.image.notes[0], &["3 entries of 32"]);
}

#[test]
fn a_bmp_keeps_its_indices_either_way_up() {
    let rows = [0x21, 0x00, 0, 0, 0x02, 0x10, 0, 0];
    let image = Image::decode(&bmp([3, 2], 4, &[RED, RED, BLUE], &rows)).unwrap();
    assert_eq!(image.palettes, [[RED, RED, BLUE]]);
    assert_eq!(indices(&image), [0, 2, 1, 2, 1, 0]);
    let image = Image::decode(&bmp([3, -2], 4, &[RED, RED, BLUE], &rows)).unwrap();
    assert_eq!(indices(&image), [2, 1, 0, 0, 2, 1]);
}

#[test]
fn a_cut_jpeg_is_refused_though_its_thumbnail_is_whole() {
    let (mut plain, pixels) = (Vec::new(), Vec::from_iter((0..64 * 64).map(|at| (at * 7) as u8)));
    let encoder = jpeg_encoder::Encoder::new(&mut plain, 75);
    encoder.encode(&pixels, 64, 64, jpeg_encoder::ColorType::Luma).unwrap();
    let length = (plain.len() as u16 + 2).to_be_bytes();
    let file = [&plain[..2], &[0xFF, 0xE5], &length, &plain, &plain[2..], b"a trailer"].concat();
    assert_eq!(Image::decode(&file).unwrap(), Image::decode(&plain).unwrap());
    let cut = file.len() - 200;
    assert_says(&refusal(&file[..cut], "jpg"), &[&format!("offset {cut}"), "cut short"]);
}

#[test]
fn an_index_past_the_palette_names_its_pixel() {
    assert_says(&refusal(&png(2, &[0, 1, 0, 2], &[RED, BLUE]), "png"), &["pixel (1, 1)"]);
    assert_says(&refusal(&bmp([2, 1], 8, &[RED], &[0, 5, 0, 0]), "bmp"), &["pixel (1, 0)"]);
}

#[test]
fn a_huge_declared_size_is_refused_before_any_pixel_is_read() {
    assert_says(&refusal(&bmp([16_000, 16_000], 24, &[], &[]), "bmp"), &["16000x16000", "limit"]);
    let mut file = gif(&[gif::Frame::from_indexed_pixels(2, 1, [0, 1], None)]);
    file[6..10].fill(0xFF);
    assert_says(&refusal(&file, "gif"), &["65535x65535", "limit"]);
}

#[test]
fn what_is_not_art_is_named_for_what_it_is() {
    assert_says(&refusal(b"", "png"), &["empty"]);
    assert_says(&refusal(b"glTF\x02\0\0\0", "png"), &["a model"]);
    assert_says(&refusal(b"v 1 2 3", "obj"), &["a model"]);
    assert_says(&refusal(b"Kaydara FBX Binary", "fbx"), &["export it as glTF"]);
    assert_says(&refusal(b"version https://git-lfs.github.com/spec/v1", "png"), &["git lfs pull"]);
    assert_says(&refusal(&png(1, &[0], &[RED])[..40], "png"), &["offset", "PNG"]);
}
