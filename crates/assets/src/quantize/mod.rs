//! Choosing a few colours for many.
//!
//! All of it works on the console's 15-bit colours, so no entry is spent on a difference that
//! the console cannot show, and an image of any size is at most 65,536 weighted points.

pub mod cells;
mod clusters;
mod dither;
pub mod lit;
mod refine;
mod shade;
mod split;

use clutch_core::color::Color;

use crate::color::{is_clear, opaque, Rgba, CLEAR};
pub(crate) use dither::dither;

/// Red, green and blue from 0 to 31, then 0 or [`TRANSLUCENT`].
type Position = [f32; 4];

/// Further than any two colours are apart, so that solid and translucent ones never mix.
const TRANSLUCENT: f32 = 64.0;
/// A key is 15 bits of colour and one for translucency, or this for a transparent pixel.
const CLEAR_KEY: usize = 1 << 16;

/// A colour of the image, and how many pixels have it.
#[derive(Clone, Copy)]
struct Point {
    position: Position,
    weight: f32,
    key: u16,
    cluster: u8,
}

#[inline(always)]
pub(crate) fn key([red, green, blue, alpha]: Rgba) -> usize {
    match Color::from_rgba([red, green, blue, alpha], false) {
        Color::TRANSPARENT => CLEAR_KEY,
        Color::BLACK if !Color::is_translucent(alpha) => 0,
        Color(word) => word as usize,
    }
}

fn position(key: usize) -> Position {
    if key == CLEAR_KEY {
        return [0.0, 0.0, 0.0, 3.0 * TRANSLUCENT];
    }
    let color = Color(key as u16);
    let [red, green, blue] = color.channels().map(f32::from);
    [red, green, blue, if color.blends() { TRANSLUCENT } else { 0.0 }]
}

fn color_at(position: Position) -> Rgba {
    let [red, green, blue, translucency] = position.map(|value| value as u8);
    let rgb = Color::new(red, green, blue).to_rgb();
    match translucency {
        0 => opaque([rgb.r, rgb.g, rgb.b]),
        _ => [rgb.r, rgb.g, rgb.b, Color::BLACK.alpha()],
    }
}

#[inline(always)]
fn distance(a: &Position, b: &Position) -> f32 {
    let (red, green, blue, alpha) = (a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]);
    red * red + green * green + blue * blue + alpha * alpha
}

/// The distinct console colours of some pixels.
pub(crate) struct Histogram {
    counts: Vec<u32>,
    /// The first pixel of each, in order of appearance, but with any transparent one first.
    pub colors: Vec<Rgba>,
}

impl Histogram {
    pub fn new(pixels: &[Rgba]) -> Self {
        let (mut counts, mut colors) = (vec![0_u32; CLEAR_KEY + 1], Vec::new());
        for &pixel in pixels {
            let count = &mut counts[key(pixel)];
            if *count == 0 {
                colors.push(pixel);
            }
            *count += 1;
        }
        colors.sort_by_key(|&color| !is_clear(color));
        Self { counts, colors }
    }

    /// How many pixels have the console colour of `color`.
    pub fn count(&self, color: Rgba) -> u32 {
        self.counts[key(color)]
    }

    /// The colours themselves if there are at most `entries` (3 to 256), or else the `entries`
    /// that leave the least squared error.
    pub fn palette(&self, entries: usize) -> Mapper {
        if self.colors.len() <= entries {
            let mut mapper = Mapper::new(self.colors.clone());
            for (index, &color) in self.colors.iter().enumerate() {
                mapper.nearest[key(color)] = index as u16 + 1;
            }
            return mapper;
        }
        let reserved = usize::from(self.counts[CLEAR_KEY] > 0);
        let point = |&color: &Rgba| {
            let key = key(color);
            let weight = self.counts[key] as f32;
            Point { position: position(key), weight, key: key as u16, cluster: 0 }
        };
        let mut points: Vec<_> = self.colors[reserved..].iter().map(point).collect();
        let clusters = split::split(&mut points, entries - reserved);
        let centres = refine::refine(&mut points, clusters);
        // Dark to light is the order that makes a palette easy to read and to cycle.
        let mut order: Vec<usize> = (0..centres.len()).collect();
        let brightness = |&at: &usize| {
            let [red, green, blue, translucency] = centres[at];
            (3.0 * red + 6.0 * green + blue + 10.0 * translucency) as u32
        };
        order.sort_by_key(brightness);
        let mut palette = vec![CLEAR; reserved];
        let mut entry_of = vec![0; centres.len()];
        for cluster in order {
            palette.push(color_at(centres[cluster]));
            entry_of[cluster] = palette.len() as u16;
        }
        let mut mapper = Mapper::new(palette);
        for point in points {
            mapper.nearest[usize::from(point.key)] = entry_of[usize::from(point.cluster)];
        }
        mapper
    }
}

/// A palette of 1 to 256 entries that remembers which is nearest to each colour.
pub(crate) struct Mapper {
    pub palette: Vec<Rgba>,
    positions: Vec<Position>,
    /// For each key, one more than its entry, or 0 until it is looked up.
    nearest: Vec<u16>,
}

impl Mapper {
    pub fn new(palette: Vec<Rgba>) -> Self {
        let positions = palette.iter().map(|&color| position(key(color))).collect();
        Self { palette, positions, nearest: vec![0; CLEAR_KEY + 1] }
    }

    #[inline(always)]
    pub fn index(&mut self, color: Rgba) -> u8 {
        let key = key(color);
        if self.nearest[key] == 0 {
            self.nearest[key] = self.search(key) as u16 + 1;
        }
        (self.nearest[key] - 1) as u8
    }

    /// As [`Self::index`], but by all eight bits of each channel, and so with no table. It tries
    /// every entry, which pays only with few of them: there, the borders between entries matter.
    #[inline(always)]
    pub fn index_finely(&mut self, color: Rgba) -> u8 {
        let mut best = (i32::MAX, self.index(color));
        let alpha = self.palette[best.1 as usize][3];
        for (index, entry) in self.palette.iter().enumerate() {
            let red = entry[0] as i32 - color[0] as i32;
            let green = entry[1] as i32 - color[1] as i32;
            let blue = entry[2] as i32 - color[2] as i32;
            let error = red * red + green * green + blue * blue;
            if error < best.0 && entry[3] == alpha {
                best = (error, index as u8);
            }
        }
        best.1
    }

    /// The entry that is nearest to the colour of `key`. This takes a palette of any length.
    pub fn search(&self, key: usize) -> usize {
        let wanted = position(key);
        let distances = self.positions.iter().map(|entry| distance(entry, &wanted) as u32);
        distances.zip(0..).min().map_or(0, |(_, index)| index)
    }
}
