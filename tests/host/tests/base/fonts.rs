//! Text in a manifest's fonts.
//!
//! The example's TrueType font has the built-in font's letters, each as wide as its ink and one pixel more. Its
//! capitals start 3 pixels down a line of 12, its space is 4, and a small letter tucks 1 under a T.

use std::collections::HashMap;

use clutch_assets::Image;
use clutch_core::font::{EXTRA_GLYPHS, GLYPHS};
use emulated_tests::{assert_picture, machine, picture_path, root, Button, Picture};

const WHITE: u16 = 0x7FFF;
const RED: u16 = 31;
const GREEN: u16 = 31 << 5;

type Screen = HashMap<(i32, i32), u16>;

fn ink(rows: [u8; 8]) -> impl Iterator<Item = (i32, i32)> + Clone {
    let all = (0..8).flat_map(|y| (0..6).map(move |x| (x, y)));
    all.filter(move |&(x, y)| rows[y as usize] >> x & 1 == 1)
}

fn ascii(letter: char) -> [u8; 8] {
    GLYPHS[letter as usize - 32]
}

/// The pixels of each letter of a line, and its width.
fn set(line: &str) -> (Vec<Vec<(i32, i32)>>, i32) {
    let (mut letters, mut pen) = (Vec::new(), 0);
    for letter in line.chars() {
        let columns = ink(ascii(letter)).map(|(x, _)| x);
        let (first, last) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(2));
        letters.push(ink(ascii(letter)).map(|(x, y)| (pen + x - first, 3 + y)).collect());
        pen += last - first + 2 - i32::from(letter == 'T');
    }
    (letters, pen)
}

fn paragraph(
    screen: &mut Screen,
    (left, top): (i32, i32),
    halves: i32,
    color: u16,
    mut shown: usize,
) {
    for (number, line) in (0..).zip(["Ta banana", "mango-", "papaya", "sundaes"]) {
        let (letters, width) = set(line);
        let (left, top) = (left + 60 * halves / 2 - width * halves / 2, top + 12 * number);
        for (at, pixels) in letters.into_iter().enumerate().take(shown) {
            let color = if number == 0 && at >= 3 { RED } else { color };
            screen.extend(pixels.into_iter().map(|(x, y)| ((left + x, top + y), color)));
        }
        shown = shown.saturating_sub(line.len() + usize::from(!line.ends_with('-')));
    }
}

/// Cell `number` of the landscape, without its commonest colour.
fn tile(screen: &mut Screen, number: usize, (left, top): (i32, i32)) {
    let image = Image::open(root().join("assets/landscape.tim")).unwrap();
    let (pixels, mut counts) = (image.rgba(), HashMap::<_, usize>::new());
    pixels.iter().for_each(|&pixel| *counts.entry(pixel).or_default() += 1);
    let paper = counts.into_iter().max_by_key(|&(_, count)| count).unwrap().0;
    for (x, y) in (0..60).flat_map(|y| (0..80).map(move |x| (x, y))) {
        let pixel = pixels[(number / 4 * 60 + y) * 320 + number % 4 * 80 + x];
        let word = pixel[..3].iter().rfold(0, |word, &level| word << 5 | u16::from(level >> 3));
        screen.extend((pixel != paper).then_some(((left + x as i32, top + y as i32), word)));
    }
}

#[test]
fn text_wraps_aligns_changes_colour_and_is_revealed_pixel_for_pixel() {
    let mut screen = Screen::new();
    for (halves, left) in (0..).zip([10, 100, 190]) {
        paragraph(&mut screen, (left, 0), halves, WHITE, usize::MAX);
        paragraph(&mut screen, (left, 60), halves, GREEN, 19);
    }
    paragraph(&mut screen, (270, -24), 0, WHITE, usize::MAX);
    for pixels in set("Hey").0 {
        for (reach, color) in [(0..=2, 16 << 5), (-1..=1, 31 << 10), (0..=0, WHITE)] {
            for (right, down) in reach.clone().flat_map(|y| reach.clone().map(move |x| (x, y))) {
                screen
                    .extend(pixels.iter().map(|&(x, y)| ((10 + x + right, 130 + y + down), color)));
            }
        }
    }
    for (number, at) in [(15, (60, 130)), (0, (140, 130)), (15, (220, 130)), (0, (0, 230))] {
        tile(&mut screen, number, at);
    }
    let [acute, hook, ligature, dots, euro] = [1, 6, 15, 21, 22].map(|at| EXTRA_GLYPHS[at]);
    let built_in = [
        (dots, 0, 0),
        (ascii('\''), 1, 0),
        (ligature, 2, 0),
        (euro, 3, 0),
        (ascii('e'), 4, 0),
        (acute, 4, -1),
        (ascii('C'), 5, 0),
        (hook, 5, 7),
    ];
    for (rows, column, down) in built_in {
        screen.extend(ink(rows).map(|(x, y)| ((10 + 6 * column + x, 200 + down + y), WHITE)));
    }

    let mut session = machine("art-programs", "fonts").junk().start().unwrap();
    session.finish().unwrap();
    let words = (0..320 * 240).map(|at| screen.get(&(at % 320, at / 320)).copied().unwrap_or(0));
    let shown = session.snapshot().unwrap().picture();
    shown.save(picture_path("fonts")).unwrap();
    assert_picture("fonts", &shown, &Picture::from_words(320, &Vec::from_iter(words)));
}

#[test]
fn the_example_adds_letters_without_moving_those_before_and_turns_its_page() {
    let mut session = machine("text", "text").start().unwrap();
    let mut after = |frames, button: Option<Button>| {
        button.into_iter().for_each(|button| session.tap(button).unwrap());
        session.run_frames(frames).unwrap();
        session.snapshot().unwrap().picture()
    };
    let [part, whole, next] = [after(120, None), after(150, None), after(150, Some(Button::Cross))];
    whole.save(picture_path("text")).unwrap();
    let white = |picture: &Picture| {
        let places = (172..216).flat_map(|y| (20..300).map(move |x| (x, y)));
        Vec::from_iter(places.filter(|&(x, y)| picture.word(x, y) == WHITE))
    };
    let [part, whole, next] = [part, whole, next].map(|picture| white(&picture));
    assert!(part.len() > 200 && part.len() + 200 < whole.len());
    assert!(part.iter().all(|place| whole.contains(place)));
    assert!(!next.iter().all(|place| whole.contains(place)));
}
