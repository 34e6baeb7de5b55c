//! Putting a palette on true-colour art, whose pixels each take the nearest entry.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use clutch_core::tim::Mode;

use super::palettes::shorten;
use super::{entries, reduce};
use crate::color::{is_clear, Rgba, CLEAR};
use crate::quantize::{key, Histogram, Mapper};
use crate::source::{Image, Pixels};
use crate::Result;

/// Gives `image` the palettes of `source`, and each pixel the nearest entry of the first. If that
/// is too long for `mode` and its entries had to move, it returns where they were.
pub fn remap(
    image: &mut Image,
    source: &Image,
    mode: Option<Mode>,
    dither: bool,
) -> Result<Option<Vec<usize>>> {
    let (entries, mut rows) = (entries(mode), source.as_palettes(256)?);
    let histogram = Histogram::new(&image.rgba());
    let has_clear = |colors: &[Rgba]| colors.iter().any(|&color| is_clear(color));
    if has_clear(&histogram.colors) && !has_clear(&rows[0]) {
        let hole = rows[0].len();
        rows.iter_mut().for_each(|row| row.insert(hole.min(row.len()), CLEAR));
    }
    let had = rows[0].len();
    let kept = (had > entries).then(|| choose(&rows[0], &histogram, entries));
    let kept = kept.filter(|kept| kept.last() >= Some(&entries));
    if let Some(count) = kept.as_ref().map(Vec::len) {
        image
            .notes
            .push(format!("kept the {count} of a palette's {had} entries that it needs, in order"));
    }
    rows.iter_mut().for_each(|row| shorten(row, kept.as_deref(), entries, &mut image.notes));

    let keys: BTreeSet<_> = rows[0].iter().map(|&color| key(color)).collect();
    let missing = histogram.colors.iter().filter(|&&color| !keys.contains(&key(color))).count();
    if missing > 0 {
        image.notes.push(format!("{missing} colours took the nearest entry of the palette"));
    }
    let drawn = (keys.len() < rows[0].len()).then(|| image.rgba().into_owned());
    reduce::map(image, Mapper::new(rows[0].clone()), dither && missing > 0);
    if let (Some(drawn), Pixels::Indexed(indices)) = (drawn, &mut image.pixels) {
        tell_twins_apart(&drawn, &rows[0], indices);
    }
    image.palettes = rows;
    Ok(kept)
}

/// The entries of `palette`, at most `entries` and in order, that show the art best.
fn choose(palette: &[Rgba], art: &Histogram, entries: usize) -> Vec<usize> {
    // A long palette may repeat itself, and only the first of each colour need be searched.
    let firsts: BTreeMap<_, _> =
        palette.iter().enumerate().rev().map(|(at, &it)| (key(it), at)).collect();
    let places: Vec<usize> = firsts.values().copied().collect();
    let mapper = Mapper::new(places.iter().map(|&at| palette[at]).collect());
    let nearest = |color: Rgba| match firsts.get(&key(color)) {
        Some(&exact) => exact,
        None => places[mapper.search(key(color))],
    };
    let mut pixels = BTreeMap::<usize, u32>::new();
    for &color in &art.colors {
        *pixels.entry(nearest(color)).or_default() += art.count(color);
    }
    let mut used: Vec<usize> = pixels.keys().copied().collect();
    if used.len() <= entries {
        return used;
    }
    // The quantiser says where colours are needed, and the most used fill what room is left.
    let mut kept: BTreeSet<_> = art.palette(entries).palette.into_iter().map(nearest).collect();
    used.retain(|entry| !kept.contains(entry));
    used.sort_by_key(|entry| Reverse(pixels[entry]));
    kept.extend(&used[..entries - kept.len()]);
    kept.into_iter().collect()
}

/// Of entries that are equal at 15 bits, a pixel takes the one that it was drawn with, since another
/// palette may give them different colours.
fn tell_twins_apart(drawn: &[Rgba], palette: &[Rgba], indices: &mut [u8]) {
    let exact: HashMap<_, _> =
        palette.iter().enumerate().rev().map(|(at, it)| (it, at as u8)).collect();
    let mut twins = [false; 256];
    for (at, &color) in palette.iter().enumerate() {
        twins[at] = palette.iter().any(|&other| other != color && key(other) == key(color));
    }
    for (index, color) in indices.iter_mut().zip(drawn) {
        if twins[usize::from(*index)] {
            *index = exact.get(color).copied().unwrap_or(*index);
        }
    }
}
