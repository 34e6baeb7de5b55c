//! Small files, put together without the code under test.

use clutch_assets::{Converted, Image, Options, Pixels, Rgba};

pub const RED: Rgba = [255, 0, 0, 255];
pub const GREEN: Rgba = [0, 255, 0, 255];
pub const BLUE: Rgba = [0, 0, 255, 255];
pub const BLACK: Rgba = [0, 0, 0, 255];
pub const CLEAR: Rgba = [0; 4];

pub fn png(width: usize, indices: &[u8], palette: &[Rgba]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, (indices.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.iter().flat_map(|color| color[..3].to_vec()).collect::<Vec<_>>());
    encoder.set_trns(palette.iter().map(|color| color[3]).collect::<Vec<_>>());
    encoder.write_header().unwrap().write_image_data(indices).unwrap();
    file
}

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A TIM block at (16, 32).
pub fn block(width: usize, cells: &[u16]) -> Vec<u8> {
    let (length, height) = (12 + 2 * cells.len(), cells.len().checked_div(width).unwrap_or(0));
    let header = [length, length >> 16, 16, 32, width, height].map(|field| field as u16);
    [words(&header), words(cells)].concat()
}

pub fn tim(flags: u16, blocks: &[Vec<u8>]) -> Vec<u8> {
    [words(&[0x10, 0, flags, 0]), blocks.concat()].concat()
}

/// An uncompressed BMP with the given rows, bottom first and already padded.
pub fn bmp(size: [i32; 2], bits: i32, table: &[Rgba], rows: &[u8]) -> Vec<u8> {
    let (start, count) = (54 + 4 * table.len() as i32, table.len() as i32);
    let fields = [0, 0, start, 40, size[0], size[1], 1 | bits << 16, 0, 0, 0, 0, count, 0];
    let table: Vec<_> = table.iter().flat_map(|&[r, g, b, _]| [b, g, r, 0]).collect();
    [b"BM", &fields.map(i32::to_le_bytes).concat()[..], &table, rows].concat()
}

/// A GIF of 2×1 pixels under red, green, blue and black.
pub fn gif(frames: &[gif::Frame]) -> Vec<u8> {
    let table = [RED, GREEN, BLUE, BLACK].map(|color| color[..3].to_vec()).concat();
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &table).unwrap();
    frames.iter().for_each(|frame| encoder.write_frame(frame).unwrap());
    encoder.into_inner().unwrap()
}

pub fn convert(file: &[u8], options: &Options) -> Converted {
    Converted::new(Image::decode(file).unwrap(), options).unwrap()
}

pub fn plain(file: &[u8]) -> Converted {
    convert(file, &Options::default())
}

pub fn refusal(file: &[u8], extension: &str) -> String {
    Image::decode_as(file, extension).unwrap_err().to_string()
}

pub fn palette(art: &Converted, row: usize) -> Vec<u16> {
    art.palettes()[row].iter().map(|color| color.0).collect()
}

pub fn indices(image: &Image) -> &[u8] {
    let Pixels::Indexed(indices) = &image.pixels else { panic!("it is not indexed") };
    indices
}

/// The word that each pixel shows under a palette.
pub fn shown(art: &Converted, row: usize) -> Vec<u16> {
    let palette = palette(art, row);
    indices(&art.image).iter().map(|&index| palette[usize::from(index)]).collect()
}

#[track_caller]
pub fn assert_says(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "{message:?} does not say {part:?}");
    }
}
