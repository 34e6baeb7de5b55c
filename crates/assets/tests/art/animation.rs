//! GIF and Aseprite files.

use clutch_assets::{Image, Rgba};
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
fn a_gif_that_is_cut_anywhere_is_refused() {
    let frames = [[0, 1], [1, 2]].map(|pixels| Frame::from_indexed_pixels(2, 1, pixels, None));
    let file = gif(&frames);
    for length in 4..file.len() {
        let offset = format!("offset {length}:");
        assert_says(&refusal(&file[..length], "gif"), &["GIF", "cut short", &offset]);
    }
}

#[test]
fn a_gif_with_a_palette_for_each_frame_is_true_colour() {
    let local = Frame::from_palette_pixels(2, 1, [0, 1], [9, 9, 9, 7, 7, 7], Some(1));
    let file = gif(&[Frame::from_indexed_pixels(2, 1, [0, 1], None), local]);
    assert_eq!(*Image::decode(&file).unwrap().rgba(), [RED, GREEN, [9, 9, 9, 255], GREEN]);
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn layer(flags: u16, kind: u16, level: u16, mode: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, mode, 255, 0, 0])])
}

/// A cel of one row, or with no pixels a link to the first frame.
fn cel(layer: u16, x: i16, width: u16, pixels: &[u8]) -> Vec<u8> {
    let kind = [255, u8::from(width == 0), 0, 0, 0, 0, 0, 0, 0, 0];
    sized(&[&words(&[0x2005, layer, x as u16, 0]), &kind, &words(&[width, 1]), pixels])
}

fn tag(name: u8, direction: u8, repeat: u8) -> Vec<u8> {
    [&words(&[0, 2])[..], &[direction, repeat], &[0; 11], &[1, 0, name]].concat()
}

/// A sprite of 2×1 pixels whose transparent index is 1, and whose frames last 10, 20, 30 ms.
fn sprite(bits: u16, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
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
