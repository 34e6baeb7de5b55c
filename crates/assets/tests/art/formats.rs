//! The many forms in which tools save a picture.

use clutch_assets::{Format, Image, Rgba};

use crate::files::*;

const WHITE: Rgba = [255; 4];

#[track_caller]
fn colors(file: &[u8], extension: &str) -> Vec<Rgba> {
    Image::decode_as(file, extension).unwrap().rgba().into_owned()
}

/// A BMP of 2×2 pixels with a header of `size` bytes, whose fields past the first 40 are `more`.
fn bmp_with(size: u32, (bits, coding): (u32, u32), more: &[u8], rows: &[u8]) -> Vec<u8> {
    let mut header = [size, 2, 2, 1 | bits << 16, coding].map(u32::to_le_bytes).concat();
    header.resize(40.min(size as usize), 0);
    header.extend(more);
    header.resize(header.len().max(size as usize), 0);
    let table: &[u8] = if bits <= 8 { &[0, 0, 255, 0, 255, 0, 0, 0] } else { &[] };
    let start = (14 + header.len() + table.len()) as u32;
    [&b"BM\0\0\0\0\0\0\0\0"[..], &start.to_le_bytes(), &header, table, rows].concat()
}

#[test]
fn every_kind_of_indexed_bmp_keeps_its_indices() {
    let rows = [0, 1, 0, 0, 1, 1, 0, 0];
    let usual = bmp([2, 2], 8, &[RED, BLUE], &rows);
    let mut files: Vec<_> =
        [16, 24, 40, 52, 56, 64, 108, 124].map(|size| bmp_with(size, (8, 0), &[], &rows)).into();
    let core = [12, 0, 2, 2, 1, 8];
    files.push(
        [&usual[..10], &[32, 0, 0, 0], &words(&core), &[0, 0, 255, 255, 0, 0], &rows].concat(),
    );
    files.push(bmp_with(40, (2, 0), &[], &[0x10, 0, 0, 0, 0x50]));
    files.push(bmp_with(40, (1, 0), &[], &[0x40, 0, 0, 0, 0xC0, 0, 0, 0]));
    // Runs: with the padding coded, with a pixel passed over, in nibbles, and with no end mark.
    files.push(bmp_with(40, (8, 1), &[], &[0, 3, 0, 1, 0, 0, 0, 0, 4, 1, 0, 1]));
    files.push(bmp_with(124, (8, 1), &[], &[0, 2, 1, 0, 1, 1, 0, 0, 2, 1, 0, 1]));
    files.push(bmp_with(64, (4, 2), &[], &[2, 0x01, 0, 0, 2, 0x11]));
    let mut top_down_runs = bmp([2, -2], 8, &[RED, BLUE], &[2, 1, 0, 0, 1, 0, 1, 1, 0, 1]);
    top_down_runs[30] = 1;
    let (mut no_offset, mut gap) = (usual.clone(), [&usual[..62], &[9; 3], &rows].concat());
    (no_offset[10], gap[10]) = (0, 65);
    let mut array = [&b"BA"[..], &[0; 12], &usual].concat();
    array[24] += 14;
    files.extend([top_down_runs, no_offset, gap, array]);
    for (number, file) in files.iter().enumerate() {
        let image = Image::decode(file).unwrap();
        assert_eq!(indices(&image), [1, 1, 0, 1], "file {number}");
        assert_eq!(image.palettes, [[RED, BLUE]], "file {number}");
    }
}

#[test]
fn a_true_colour_bmp_has_its_channels_where_its_masks_say() {
    let masks =
        |masks: &[u32]| masks.iter().flat_map(|mask| mask.to_le_bytes()).collect::<Vec<_>>();
    let (rgb_565, abgr) =
        (masks(&[0xF800, 0x7E0, 0x1F]), masks(&[0xFF, 0xFF00, 0xFF << 16, 0xFF << 24]));
    let rgba = [BLUE, WHITE, RED, GREEN].concat();
    let wide = [[8192, 0, 0, 8192], [8192; 4], [0, 0, 8192, 8192], [0, 8192, 0, 8192]];
    let files = [
        bmp_with(40, (16, 0), &[], &words(&[0x1F, 0xFFFF, 0x7C00, 0x3E0])),
        bmp_with(40, (16, 3), &rgb_565, &words(&[0x1F, 0xFFFF, 0xF800, 0x7E0])),
        bmp_with(52, (16, 3), &rgb_565, &words(&[0x1F, 0xFFFF, 0xF800, 0x7E0])),
        bmp_with(40, (32, 6), &abgr, &rgba),
        bmp_with(108, (32, 3), &abgr, &rgba),
        bmp_with(
            56,
            (32, 3),
            &abgr,
            &[0xFF_0000, 0xFF_FFFF, 0xFF, 0xFF00].map(u32::to_le_bytes).concat(),
        ),
        bmp_with(40, (32, 0), &[], &[255, 0, 0, 9, 255, 255, 255, 0, 0, 0, 255, 7, 0, 255, 0, 0]),
        bmp_with(
            64,
            (24, 4),
            &[],
            &[1, 255, 0, 0, 1, 255, 255, 255, 0, 0, 1, 0, 0, 255, 1, 0, 255, 0],
        ),
        bmp_with(40, (64, 0), &[], &words(wide.as_flattened())),
        bmp_with(124, (0, 5), &[], &png(2, &[0, 1, 2, 3], &[RED, GREEN, BLUE, WHITE])),
    ];
    for (number, file) in files.iter().enumerate() {
        assert_eq!(colors(file, "bmp"), [RED, GREEN, BLUE, WHITE], "file {number}");
    }
    let cut_out = [CLEAR, GREEN, [0, 255, 0, 128], WHITE];
    for file in [bmp_with(124, (32, 3), &abgr, &[]), bmp_with(40, (32, 0), &[], &[])] {
        let file = [&file[..], cut_out.as_flattened()].concat();
        assert_eq!(colors(&file, "bmp"), [cut_out[2], WHITE, CLEAR, GREEN]);
    }
}

/// A TGA of 2×2 pixels, with a map of `map` at 24 bits if it has any.
pub fn tga(kind: u8, (bits, descriptor): (u8, u8), map: &[u8], data: &[u8]) -> Vec<u8> {
    let (has_map, entries) = (u8::from(!map.is_empty()), map.len() as u8 / 3);
    let header = [2, has_map, kind, 0, 0, entries, 0, 24 * has_map, 0, 0, 0, 0, 2, 0, 2, 0];
    [&header[..], &[bits, descriptor], b"id", map, data].concat()
}

#[test]
fn an_indexed_tga_keeps_its_palette_from_any_corner() {
    let map = [255, 0, 0, 0, 0, 255, 255, 0, 0, 0, 255, 0];
    let files = [
        tga(1, (8, 0x00), &map, &[2, 2, 0, 1]),
        tga(1, (8, 0x10), &map, &[2, 2, 1, 0]),
        tga(1, (8, 0x20), &map, &[0, 1, 2, 2]),
        tga(9, (8, 0x30), &map, &[1, 1, 0, 0x81, 2]),
        tga(9, (8, 0x00), &map, &[0x80, 2, 2, 2, 0, 1]),
    ];
    for (file, extension) in files.iter().zip(["tga", "", "png", "tga", "tga"]) {
        let image = Image::decode_as(file, extension).unwrap();
        assert_eq!((image.format, indices(&image)), (Format::Tga, &[0, 1, 2, 2][..]));
        assert_eq!(image.palettes, [[BLUE, RED, BLUE, GREEN]]);
    }
}

#[test]
fn a_tga_has_alpha_only_if_it_uses_it() {
    let first = |bits, pixel: &[u8]| colors(&tga(10, bits, &[], &[&[0x83], pixel].concat()), "")[0];
    assert_eq!(first((24, 0), &[1, 2, 3]), [3, 2, 1, 255]);
    assert_eq!(first((32, 8), &[1, 2, 3, 4]), [3, 2, 1, 4]);
    assert_eq!(first((32, 8), &[1, 2, 3, 0]), [3, 2, 1, 255]);
    let pixels = words(&[0xFC00, 0x1F, 0, 0]);
    assert_eq!(colors(&tga(2, (16, 0x20), &[], &pixels), "")[..2], [RED, BLUE]);
    assert_eq!(colors(&tga(2, (16, 0x21), &[], &pixels), "")[..2], [RED, [0, 0, 255, 0]]);
    assert_eq!(colors(&tga(11, (16, 8), &[], &[0x83, 7, 9]), "")[0], [7, 7, 7, 9]);
}

#[test]
fn a_picture_that_is_cut_inside_its_pixels_is_refused() {
    let files = [
        ("bmp", bmp_with(40, (8, 1), &[], &[2, 0, 0, 0, 2, 1])),
        ("bmp", bmp_with(108, (16, 0), &[], &[0; 8])),
        ("tga", tga(9, (8, 0), &[0; 3], &[0x81, 0, 1, 0, 0])),
    ];
    for (extension, file) in files {
        assert_eq!(colors(&file, extension).len(), 4);
        for length in 18..file.len() {
            let offset = format!("offset {length}:");
            assert_says(&refusal(&file[..length], extension), &["cut short", &offset]);
        }
    }
}

fn jpeg(width: u32, pixels: &[u8]) -> Vec<u8> {
    let (mut file, height) = (Vec::new(), pixels.len() as u32 / width);
    let encoder = jpeg_encoder::Encoder::new(&mut file, 100);
    encoder.encode(pixels, width as u16, height as u16, jpeg_encoder::ColorType::Luma).unwrap();
    file
}

#[test]
fn a_file_that_lacks_only_its_end_marker_is_whole() {
    let noise = Vec::from_iter((0..32 * 32).map(|at| (at * at % 251) as u8));
    let still = gif(&[gif::Frame::from_indexed_pixels(2, 1, [0, 1], None)]);
    for (file, marker) in [(png(2, &[0, 1], &[RED, BLUE]), 12), (still, 1), (jpeg(32, &noise), 2)] {
        for missing in 1..=marker {
            assert_eq!(Image::decode(&file[..file.len() - missing]), Image::decode(&file));
        }
        assert_says(&refusal(&file[..file.len() - marker - 6], ""), &["cut short"]);
    }
}

#[test]
fn a_rotation_tag_is_obeyed_in_a_png_and_a_jpeg() {
    let file = png(3, &[0, 1, 2, 3, 4, 5], &[RED; 6]);
    let shown = [
        (3, [0, 1, 2, 3, 4, 5]),
        (3, [2, 1, 0, 5, 4, 3]),
        (3, [5, 4, 3, 2, 1, 0]),
        (3, [3, 4, 5, 0, 1, 2]),
        (2, [0, 3, 1, 4, 2, 5]),
        (2, [3, 0, 4, 1, 5, 2]),
        (2, [5, 2, 4, 1, 3, 0]),
        (2, [2, 5, 1, 4, 0, 3]),
    ];
    for ((width, expected), tag) in shown.into_iter().zip(1..) {
        for at in [33, file.len() - 12] {
            let turned = [&file[..at], &png_chunk(b"eXIf", &exif(tag)), &file[at..]].concat();
            let image = Image::decode(&turned).unwrap();
            assert_eq!((image.width(), indices(&image)), (width, &expected[..]), "tag {tag}");
        }
    }
    let file = jpeg(16, &[[0; 8], [255; 8]].concat().repeat(8));
    let segment = [&[0xFF, 0xE1, 0, 34][..], b"Exif\0\0", &exif(8)].concat();
    let image = Image::decode(&[&file[..2], &segment, &file[2..]].concat()).unwrap();
    assert_eq!((image.width(), image.rgba()[0], image.rgba()[127]), (8, WHITE, BLACK));
}

fn exif(tag: u8) -> Vec<u8> {
    [&b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[tag, 0, 0, 0, 0, 0, 0]].concat()
}

fn png_chunk(name: &[u8], body: &[u8]) -> Vec<u8> {
    let (mut crc, checked) = (flate2::Crc::new(), [name, body].concat());
    crc.update(&checked);
    [&(body.len() as u32).to_be_bytes()[..], &checked, &crc.sum().to_be_bytes()].concat()
}
