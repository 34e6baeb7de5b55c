//! GIF and Aseprite files.

use clutch_assets::{Cache, Image, Pack, Rgba};
use gif::{DisposalMethod, Frame};

use crate::files::*;

#[test]
fn gif_frames_lie_over_what_the_last_one_left() {
    let frame = |pixels: [u8; 2], delay, dispose| Frame {
        delay,
        dispose,
        ..Frame::from_indexed_pixels(2, 1, pixels, Some(3))
    };
    let image = Image::decode(&gif(&[
        frame([0, 3], 5, DisposalMethod::Keep),
        frame([1, 1], 0, DisposalMethod::Previous),
        frame([3, 2], 20, DisposalMethod::Background),
        frame([3, 1], 2, DisposalMethod::Keep),
    ]));
    let image = image.unwrap();
    assert_eq!(indices(&image), [0, 3, 1, 1, 0, 2, 3, 1]);
    assert_eq!(image.palettes, [[RED, GREEN, BLUE, CLEAR]]);
    assert_eq!(image.frames.iter().map(|it| it.millis).collect::<Vec<_>>(), [50, 100, 200, 20]);
}

#[test]
fn a_gif_that_is_cut_is_refused_unless_its_last_frame_is_whole() {
    let frames = [[0, 1], [1, 2]].map(|pixels| Frame::from_indexed_pixels(2, 1, pixels, None));
    let file = gif(&frames);
    let ends = [gif(&frames[..1]).len() - 1, file.len() - 1];
    for length in (4..file.len()).filter(|length| !ends.contains(length)) {
        let offset = format!("offset {length}:");
        assert_says(&refusal(&file[..length], "gif"), &["GIF", "cut short", &offset]);
    }
    let unended = Image::decode(&file[..ends[1]]).unwrap();
    assert_eq!(indices(&unended), [0, 1, 1, 2]);
    assert_says(&unended.notes[0], &["no end marker"]);
}

#[test]
fn a_gif_whose_tables_save_nothing_is_true_colour() {
    let local = Frame::from_palette_pixels(2, 1, [0, 1], [9, 9, 9, 7, 7, 7], Some(1));
    let file = gif(&[Frame::from_indexed_pixels(2, 1, [0, 1], None), local]);
    assert_eq!(*Image::decode(&file).unwrap().rgba(), [RED, GREEN, [9, 9, 9, 255], GREEN]);
}

pub fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

pub fn layer(flags: u16, kind: u16, level: u16, mode: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, mode, 255, 0, 0])])
}

/// A cel of one row, or with no pixels a link to the first frame.
pub fn cel(layer: u16, x: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    let kind = [255, u8::from(width == 0), 0, 0, 0, 0, 0, 0, 0, 0];
    sized(&[&words(&[0x2005, layer, x as u16, 0]), &kind, &words(&[width, 1]), pixels])
}

fn tag(name: u8, direction: u8, repeat: u8) -> Vec<u8> {
    [&words(&[0, 2])[..], &[direction, repeat], &[0; 11], &[1, 0, name]].concat()
}

/// A sprite of 2×1 pixels whose transparent index is 1, and whose frames last 10, 20, 30 ms.
pub fn sprite(bits: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xA5E0, frames.len() as u16, 2, 1, bits, 1, 0, 0, 0, 0, 0, 0, 1]);
    file.resize(128, 0);
    for (chunks, number) in frames.iter().zip(1..) {
        let header = words(&[0xF1FA, chunks.len() as u16, 10 * number, 0, 0, 0]);
        file.extend(sized(&[&header, &chunks.concat()]));
    }
    file
}

pub fn indexed_sprite() -> Vec<u8> {
    let old_palette = sized(&[&words(&[4, 1]), &[0, 3, 255, 0, 0, 0, 255, 0, 0, 0, 255]]);
    let tags = [tag(b'r', 1, 0), tag(b'p', 2, 0), tag(b'q', 3, 2), tag(b'o', 0, 1)].concat();
    let tags = sized(&[&words(&[0x2018, 4, 0, 0, 0, 0]), &tags]);
    let layers = [layer(1, 0, 0, 0), layer(1, 0, 0, 0), layer(0, 1, 0, 0), layer(1, 0, 1, 0)];
    let cels = [cel(0, 0, 1, &[0]), cel(1, 0, 2, &[1, 2]), cel(3, 0, 2, &[2, 2])];
    let first = [&[old_palette, tags][..], &layers, &cels].concat();
    sprite(8, &[first, vec![cel(0, 0, 0, &[])], vec![cel(1, -1, 2, &[0, 2])]])
}

#[test]
fn an_indexed_sprite_keeps_its_indices_and_hides_a_hidden_group() {
    let image = Image::decode(&indexed_sprite()).unwrap();
    assert_eq!(indices(&image), [0, 2, 0, 1, 2, 1]);
    assert_eq!(image.palettes, [[RED, [0, 255, 0, 0], BLUE]]);
    assert_eq!(image.frames.iter().map(|it| it.millis).collect::<Vec<_>>(), [10, 20, 30]);
}

#[test]
fn tags_are_written_out_in_their_direction() {
    let tags = Image::decode(&indexed_sprite()).unwrap().tags;
    let played: Vec<_> = tags.iter().map(|it| (&*it.name, &it.frames[..], it.loops)).collect();
    let expected: [(_, &[usize], _); 4] = [
        ("r", &[2, 1, 0], true),
        ("p", &[0, 1, 2, 1], true),
        ("q", &[2, 1, 0, 1, 2], false),
        ("o", &[0, 1, 2], false),
    ];
    assert_eq!(played, expected);
}

#[test]
fn true_colour_layers_blend() {
    const MULTIPLY: u16 = 1;
    const COLOR: u16 = 14;
    const HUE: u16 = 12;
    const SATURATION: u16 = 13;
    let blended = |mode, back: Rgba, front: Rgba| {
        let chunks =
            [layer(1, 0, 0, 0), layer(1, 0, 0, mode), cel(0, 0, 1, &back), cel(1, 0, 1, &front)];
        Image::decode(&sprite(32, &[chunks.into()])).unwrap().rgba()[0]
    };
    assert_eq!(blended(MULTIPLY, [255, 100, 51, 255], [90, 0, 100, 255]), [90, 0, 20, 255]);
    assert_eq!(blended(COLOR, [30, 30, 30, 255], RED), [100, 0, 0, 255]);
    // Equal channels stay equal, which they did not in older releases of Aseprite.
    assert_eq!(blended(HUE, [200, 100, 100, 255], BLUE), [119, 119, 219, 255]);
    assert_eq!(blended(SATURATION, [110, 110, 120, 255], [110, 10, 60, 255]), [100, 100, 200, 255]);
}

#[test]
fn a_cut_sprite_has_an_offset() {
    assert_says(&refusal(&indexed_sprite()[..200], "aseprite"), &["offset 128", "cut short"]);
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn what_frames_share_counts_once_against_the_limits() {
    // 2,100 times 65,536 pixels is past the limit for all the cels of a file.
    let (frames, mut pixels) = (2100, vec![0; 65_536]);
    pixels[2..4].copy_from_slice(&[2, 0]);
    let data = deflated(&pixels);
    let tileset = words(&[0x2023, 0, 0, 2, 0, 32_768, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    let tileset = sized(&[&tileset, &(data.len() as u32).to_le_bytes(), &data]);
    let tile_layer = sized(&[&words(&[0x2004, 1, 2, 0, 0, 0, 0, 255, 0, 0, 0, 0])]);
    let masks = [0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29].map(u32::to_le_bytes).concat();
    let start = [&words(&[0x2005, 0, 0, 0])[..], &[255, 3], &[0; 8], &words(&[1, 1, 32])].concat();
    let map = sized(&[&start, &masks, &[0; 10], &deflated(&[1, 0, 0, 0])]);
    let wide =
        [&words(&[0x2005, 0, -2_i16 as u16, 0])[..], &[255, 2], &[0; 8], &words(&[256, 256])];
    let wide = sized(&[&wide.concat(), &data]);
    let sprites = [
        (vec![tileset, tile_layer, map.clone()], map),
        (vec![layer(1, 0, 0, 0), wide], cel(0, -2, 0, &[])),
    ];
    for (first, later) in sprites {
        let mut chunks = vec![vec![later]; frames];
        chunks[0] = first;
        assert_eq!(indices(&Image::decode(&sprite(8, &chunks)).unwrap()), [2, 0].repeat(frames));
    }
}

#[test]
fn tags_that_share_a_name_are_numbered() {
    let named = |name: &str, frame: u16| {
        [&words(&[frame, frame])[..], &[0; 13], &words(&[name.len() as u16]), name.as_bytes()]
            .concat()
    };
    let tags = [named("walk", 0), named("Walk!", 1), named("walk 2", 2), named("walk", 2)];
    let tags = sized(&[&words(&[0x2018, 4, 0, 0, 0, 0]), &tags.concat()]);
    let mut frames: Vec<_> = (0..3).map(|index| vec![cel(0, 0, 2, &[index, 0])]).collect();
    frames[0].splice(..0, [layer(1, 0, 0, 0), tags]);
    let source = generated(&[("a.ase", sprite(8, &frames))], "file = 'a.ase'");
    for (name, texture) in [("WALK", 0), ("WALK_3", 1), ("WALK_2", 2), ("WALK_4", 2)] {
        let line = source.lines().find(|line| line.contains(&format!(" A_{name}:"))).unwrap();
        assert_says(line, &[&format!("Step::new({texture},")]);
    }
}

/// The Rust source for a manifest of one `[[art]]`.
pub fn generated(files: &[(&str, Vec<u8>)], entry: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let manifest = ("assets.toml", format!("version = 1\n[[art]]\n{entry}").into_bytes());
    for (name, bytes) in files.iter().chain([&manifest]) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let cache = Cache::new(folder.path()).unwrap();
    Pack::new(&folder.path().join(manifest.0), Some(&cache), |_, _| {}).unwrap().to_rust(&cache)
}
