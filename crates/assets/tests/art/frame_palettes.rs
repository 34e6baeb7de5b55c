//! Animations whose frames have palettes of their own.

use clutch_assets::{preview, Converted, Image, Options, Rgba};
use clutch_core::tim::Mode;
use gif::Frame;

use crate::animation::{cel, layer, sized, sprite};
use crate::files::*;

const YELLOW: Rgba = [255, 255, 0, 255];
const WHITE: Rgba = [255; 4];
/// What the four frames of each file show: a turn of the cycle, a new colour, and the first again.
const SHOWN: [Rgba; 8] = [RED, BLUE, BLUE, RED, YELLOW, RED, RED, BLUE];

fn table(frame: usize) -> Vec<u8> {
    [SHOWN[2 * frame], GREEN, SHOWN[2 * frame + 1]]
        .iter()
        .flat_map(|it| &it[..3])
        .copied()
        .collect()
}

fn aseprite() -> Vec<u8> {
    let frame =
        |number| vec![sized(&[&words(&[4, 1]), &[0, 3], &table(number)]), cel(0, 0, 2, &[0, 2])];
    let mut frames: Vec<_> = (0..4).map(frame).collect();
    frames[0].insert(0, layer(1, 0, 0, 0));
    sprite(8, &frames)
}

fn local_gif() -> Vec<u8> {
    gif(&[0, 1, 2, 3].map(|number| Frame::from_palette_pixels(2, 1, [0, 2], table(number), None)))
}

#[test]
fn frames_keep_their_indices_and_each_shows_its_own_palette() {
    for file in [aseprite(), local_gif()] {
        let image = plain(&file).image;
        assert_eq!((indices(&image), image.palettes.len()), (&[0, 2].repeat(4)[..], 3));
        assert_eq!(*image.rgba(), SHOWN);
        let third = Converted::new(image.clone().into_frame(2).unwrap(), &Options::default());
        assert_eq!(shown(&plain(&third.unwrap().to_tim().unwrap()), 0)[..2], [0x03FF, 0x001F]);
        assert_eq!(*image.into_strip().rgba(), SHOWN);
        let direct = convert(&file, &Options { mode: Some(Mode::Sixteen), ..Options::default() });
        assert_eq!(*direct.image.rgba(), SHOWN);
    }
}

#[test]
fn a_preview_plays_each_frame_in_its_own_colours() {
    let played = |specs: &[_]| {
        let file = preview::animation(&plain(&aseprite()), specs, 1, |_, _| {}).unwrap();
        let pixels = Image::decode(&file).unwrap().rgba().into_owned();
        let mut frames: Vec<_> = pixels.chunks(2).map(<[_]>::to_vec).collect();
        frames.dedup();
        frames.concat()
    };
    assert_eq!(played(&[]), SHOWN);
    let inverted = SHOWN.map(|[red, green, blue, _]| [!red, !green, !blue, 255]);
    assert_eq!(played(&["invert".parse().unwrap()]), [SHOWN, inverted].concat());
}

#[test]
fn another_palette_follows_the_colours_of_the_first_frame() {
    let other = Image::from_palette(vec![WHITE, BLACK, GREEN]);
    let recolored = [WHITE, GREEN, GREEN, WHITE, YELLOW, WHITE, WHITE, GREEN];
    let replaced = Options { palette: Some(other.clone()), ..Options::default() };
    assert_eq!(*convert(&aseprite(), &replaced).image.rgba(), recolored);
    let mut added = convert(&aseprite(), &Options { palettes: vec![other], ..Options::default() });
    assert_eq!(*added.image.rgba(), SHOWN);
    added.image.palettes.drain(..3);
    assert_eq!(*added.image.rgba(), recolored);
}

#[test]
fn a_recoloured_copy_and_a_group_keep_every_frame_right() {
    let original = Image::decode(&aseprite()).unwrap();
    let mut still = original.clone();
    still.frames.iter_mut().for_each(|frame| frame.palette = 0);
    still.palettes.truncate(1);
    let group = Image::group(&[original.clone(), still.clone()]);
    assert_eq!(*group.rgba(), [&SHOWN[..], &[RED, BLUE].repeat(4)].concat());
    for (mut art, copy) in [(original.clone(), still.clone()), (still, original)] {
        let own = art.rgba().into_owned();
        art.add_recolor(&copy, None).unwrap();
        assert_eq!(*art.rgba(), own);
        art.palettes.remove(0);
        assert_eq!(art.rgba(), copy.rgba());
    }
}

#[test]
fn a_gif_of_more_than_256_colours_loses_none() {
    let color = |number: usize| [(number % 32 * 8) as u8, (number / 32 * 8) as u8, 8];
    let frame = |first: usize, width: u16| {
        let table: Vec<_> = (first..first + 200).flat_map(color).collect();
        Frame::from_palette_pixels(width, 1, Vec::from_iter(0..width as u8), table, None)
    };
    // The second frame leaves the last 20 pixels of the first showing.
    let art = plain(&gif(&[frame(0, 200), frame(200, 180)]));
    let expected = (0..380).chain(180..200).map(color).map(|[r, g, b]| [r, g, b, 255]);
    assert_eq!(*art.image.rgba(), expected.collect::<Vec<_>>());
    assert!(art.image.notes.is_empty());
}
