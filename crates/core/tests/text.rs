//! The typesetter, against one that lays out whole words.

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::packet::{DrawMode, TexturedRectangle};
use clutch_core::point::Point;
use clutch_core::text::{Glyph, Glyphs, Output, Page, Paint, Style, Typesetter};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const SPACE: i32 = 3;
const LINE: i32 = 9;

fn advance(letter: char) -> i32 {
    2 + letter as i32 % 5
}

/// Each glyph's texel is its character, and `b` tucks under `a`.
#[derive(Clone, Copy)]
struct Letters;

impl Glyphs for Letters {
    fn find(&self, letter: u32) -> Option<Glyph> {
        let own = char::from_u32(letter).filter(|it| !it.is_control())?;
        let (first_class, second_class) = ((own == 'a').into(), (own == 'b').into());
        Some(Glyph {
            texel: letter,
            size: 1,
            advance: advance(own),
            first_class,
            second_class,
            ..Glyph::default()
        })
    }

    fn find_ascii(&self, letter: u8) -> Option<Glyph> {
        self.find(letter.into()).filter(|_| letter != b'c')
    }

    fn find_other(&self, letter: u32) -> Option<Glyph> {
        self.find(letter)
    }

    fn kerning(&self, first: u32, second: u32) -> i32 {
        -((first * second) as i32)
    }
}

struct Recorder(Vec<TexturedRectangle>);

impl Output for Recorder {
    type Mark = usize;

    fn take(&mut self) -> Self {
        Self(std::mem::take(&mut self.0))
    }

    fn push(&mut self, rectangle: TexturedRectangle, _: bool) {
        self.0.push(rectangle);
    }

    fn try_push(&mut self, rectangle: TexturedRectangle, _: bool) -> bool {
        self.0.push(rectangle);
        true
    }

    fn set_mode(&mut self, _: DrawMode) {}

    fn mark(&self) -> usize {
        self.0.len()
    }

    fn reposition(&mut self, from: usize, to: usize, change: impl Fn(u32) -> u32) {
        self.0[from..to].iter_mut().for_each(|it| it.position = change(it.position));
    }
}

type Placed = (char, i32, i32);

fn is_on_screen(&(_, x, y): &Placed) -> bool {
    (0..320).contains(&x) && (0..240).contains(&y)
}

/// The letters that the GPU would put on the screen, with the row of each.
fn typeset(pieces: &[&str], style: &Style, at: (i32, i32)) -> Vec<(Placed, u32)> {
    let paint = Paint::new(Page::default(), Clut::new(0, 0, Depth::Four, 9).unwrap());
    let window = [Point::ZERO, Point::new(319, 239)];
    let mut setter = Typesetter::new(Recorder(Vec::new()), (style, &paint), 0, at, window);
    pieces.iter().for_each(|piece| setter.set(&Letters, piece.as_bytes()));
    setter.finish();
    let place = |it: &TexturedRectangle| {
        let [x, y] = [21, 5].map(|shift| (it.position << shift) as i32 >> 21);
        ((char::from_u32(it.texel & 0xFFFF).unwrap(), x, y), it.texel >> 22)
    };
    setter.output().0.iter().map(place).filter(|(placed, _)| is_on_screen(placed)).collect()
}

fn width(text: &str) -> i32 {
    let advances = text.chars().map(|it| if it == ' ' { SPACE } else { advance(it) });
    advances.sum::<i32>() - text.matches("ab").count() as i32
}

/// Fills each line with as many words as fit. No word is wider than the box.
fn reference(text: &str, style: &Style, (left, top): (i32, i32)) -> Vec<Placed> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        for word in paragraph.split_inclusive([' ', '-']) {
            if word != " " && width(&format!("{line}{}", word.trim_end())) > style.width {
                lines.push((std::mem::take(&mut line), true));
            }
            line += word;
        }
        lines.push((line, false));
    }
    let (mut placed, mut count) = (Vec::new(), 0);
    for (number, (line, has_wrapped)) in (0..).zip(lines) {
        let room = if style.width == Style::UNWRAPPED { 0 } else { style.width };
        let used = width(if has_wrapped { line.trim_end() } else { &line });
        let left = left + room * style.halves_left / 2 - used * style.halves_left / 2;
        for (at, letter) in line.char_indices() {
            count += 1;
            if letter != ' ' && count <= style.revealed {
                let x = width(&line[..at + letter.len_utf8()]) - advance(letter);
                placed.push((letter, left + x, top + LINE * number));
            }
        }
    }
    placed.into_iter().filter(is_on_screen).collect()
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn text_in_any_pieces_lands_where_whole_words_would(
        text in "([abcé’€]{1,6}( |  |-|\n|\n\n)){0,60}",
        width in prop_oneof![Just(Style::UNWRAPPED), 48..400, 400..3000],
        halves_left in 0..3,
        revealed in prop_oneof![Just(i32::MAX), 0..200],
        at in prop_oneof![(-60..340, -60..200), (-3000..3000, -100..100)],
        cut in 0..400_usize,
    ) {
        let style = Style { width, halves_left, revealed, ..Style::new(LINE, SPACE, 8) };
        let (first, second) = text.split_at(text.char_indices().nth(cut).map_or(0, |(at, _)| at));
        let placed: Vec<_> = typeset(&[first, second], &style, at).into_iter().map(|it| it.0).collect();
        prop_assert_eq!(placed, reference(&text, &style, at));
    }
}

/// The text of each line in a box, without its spaces.
fn lines(text: &str, width: i32) -> Vec<String> {
    let placed = typeset(&[text], &Style { width, ..Style::new(LINE, SPACE, 8) }, (0, 0));
    let lines = placed.chunk_by(|a, b| a.0 .2 == b.0 .2);
    lines.map(|line| line.iter().map(|it| it.0 .0).collect()).collect()
}

#[test]
fn lines_break_only_where_they_may_unless_they_must() {
    assert_eq!(lines("d ddddddd d", 6), ["d", "ddd", "ddd", "d", "d"]);
    assert_eq!(lines("ee", 0), ["e", "e"]);
    assert_eq!(lines("dd -dd", 11), ["dd", "-dd"]);
    assert_eq!(lines("d d\u{A0}dd", 11), ["d", "d\u{A0}dd"]);
    assert_eq!(lines("dd\u{200B}dd", 6), ["dd", "dd"]);
    assert_eq!(lines("日本語日本", width("日本語")), ["日本語", "日本"]);
    assert_eq!(lines("日本語。", width("日本語")), ["日本", "語。"]);
    assert_eq!(lines("日本「語」", width("日本「語")), ["日本", "「語」"]);
}

#[test]
fn colour_codes_take_no_room_and_may_be_split_between_pieces() {
    let style = Style { has_color_codes: true, ..Style::new(LINE, SPACE, 8) };
    let coded = typeset(&["d^", "2d^^^0d^d^ d"], &style, (0, 0));
    let plain = typeset(&["dd^d^d^ d"], &Style::new(LINE, SPACE, 8), (0, 0));
    assert!(coded.iter().map(|it| it.0).eq(plain.iter().map(|it| it.0)));
    assert_eq!(Vec::from_iter(coded.iter().map(|it| it.1)), [0, 2, 2, 0, 0, 0, 0, 0]);
}
