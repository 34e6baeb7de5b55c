//! Kerning by classes: characters that kern alike share a row or a column of one table.

use std::collections::{BTreeMap, HashMap};

use clutch_core::text::Glyph;

/// A class's number is a byte, and 0 is the class that is never kerned.
const MOST_CLASSES: usize = 255;

pub struct Kerning {
    /// A row has `1 << class_bits` bytes.
    pub class_bits: u32,
    pub pixels: Vec<i8>,
    /// How many pairs it has, and how many were left out for want of classes.
    pub pairs: usize,
    pub lost: usize,
}

/// Gives `glyphs` their classes.
pub fn classify(
    pairs: &BTreeMap<(char, char), i32>,
    glyphs: &mut BTreeMap<char, Glyph>,
) -> Kerning {
    let is_kerned = |letter: &char| glyphs.contains_key(letter) && !letter.is_whitespace();
    let pairs = pairs
        .iter()
        .filter(|((first, second), &pixels)| pixels != 0 && is_kerned(first) && is_kerned(second));
    let pairs: Vec<_> = pairs
        .map(|(&(first, second), &pixels)| (first, second, pixels.clamp(-127, 127) as i8))
        .collect();
    let firsts = classes(pairs.iter().copied());
    let seconds = classes(pairs.iter().map(|&(first, second, pixels)| (second, first, pixels)));
    let count = |classes: &HashMap<char, usize>| classes.values().max().map_or(1, |last| last + 1);
    let columns = count(&seconds).next_power_of_two();
    let (mut pixels, mut lost) = (vec![0; count(&firsts) * columns], 0);
    for (first, second, own) in &pairs {
        match firsts.get(first).zip(seconds.get(second)) {
            Some((row, column)) => pixels[row * columns + column] = *own,
            None => lost += 1,
        }
    }
    for (letter, glyph) in glyphs {
        let class =
            |classes: &HashMap<char, usize>| classes.get(letter).map_or(0, |&class| class as u32);
        (glyph.first_class, glyph.second_class) = (class(&firsts), class(&seconds));
    }
    Kerning { class_bits: columns.ilog2(), pixels, pairs: pairs.len() - lost, lost }
}

/// The class of each character that comes first in `pairs`. The lowest characters have the first claim.
fn classes(pairs: impl Iterator<Item = (char, char, i8)>) -> HashMap<char, usize> {
    let mut rows = BTreeMap::<char, Vec<(char, i8)>>::new();
    pairs.for_each(|(own, other, pixels)| rows.entry(own).or_default().push((other, pixels)));
    let mut numbers = HashMap::new();
    let number = |(letter, row)| {
        let next = numbers.len() + 1;
        (letter, *numbers.entry(row).or_insert(next))
    };
    rows.into_iter().map(number).filter(|&(_, class)| class <= MOST_CLASSES).collect()
}
