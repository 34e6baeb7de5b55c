//! Giving glyphs their outline and shadow, and a palette for each colour of text.
//!
//! The GPU has one level of transparency, a half. So a soft edge is that half where it meets the
//! picture, and a true mixture where it lies on the glyph's own outline or shadow.

use std::collections::{BTreeMap, BTreeSet};

use clutch_core::art::Depth;
use clutch_core::color::{Color, Rgb};

use super::face::{Bitmap, Face};
use super::settings::Settings;
use crate::color::Rgba;
use crate::quantize::Histogram;

/// The steps in which ink is mixed with what lies beneath it.
const STEPS: u8 = 4;
/// Ink that covers so much of a pixel shows at half strength, casts an outline, and is solid.
const HALF: u8 = 56;
const CASTS: u8 = 96;
const SOLID: u8 = 168;

/// What one entry of the palette stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Mixture {
    #[default]
    Clear,
    Solid([u8; 3]),
    Half([u8; 3]),
    /// So many steps of an ink, over a colour that stays the same in every row.
    Over {
        beneath: [u8; 3],
        steps: u8,
        ink: [u8; 3],
    },
}

pub struct Painted {
    /// Their pixels are entries of the palette.
    pub glyphs: BTreeMap<char, Bitmap<u8>>,
    pub depth: Depth,
    /// A palette for each colour.
    pub rows: Vec<Vec<Color>>,
    pub blends: bool,
}

pub fn paint(face: &mut Face, settings: &Settings) -> Painted {
    let opaque = |&[red, green, blue, _]: &Rgba| [red, green, blue, 255];
    let inked = face.glyphs.values().flat_map(|glyph| &glyph.pixels).filter(|pixel| pixel[3] > 0);
    let inks = Histogram::new(&Vec::from_iter(inked.map(opaque)));
    // Plain letters of any colour take the colours that are asked for.
    let is_plain = inks.colors.len() <= 1 && !settings.colors.is_empty();
    let most = usize::from(settings.depth.unwrap_or(Depth::Eight).entries());
    let mut count = inks.colors.len().min(most - 1);
    let (glyphs, entries) = loop {
        let mut mapper = inks.palette(count.max(3));
        let mut ink = |pixel: Rgba| match (is_plain, count) {
            (true, _) | (_, 0) => [255; 3],
            _ => {
                let entry = mapper.index(opaque(&pixel));
                [0, 1, 2]
                    .map(|at| mapper.palette[usize::from(entry)][at] & 0xF8)
                    .map(|level| level | level >> 5)
            }
        };
        let mixed =
            face.glyphs.iter().map(|(&letter, glyph)| (letter, mix(glyph, settings, &mut ink)));
        let glyphs: BTreeMap<_, _> = mixed.collect();
        let pixels = glyphs.values().flat_map(|glyph| glyph.pixels.iter().copied());
        let entries: BTreeSet<_> = pixels.chain([Mixture::Clear]).collect();
        if entries.len() <= most {
            break (glyphs, Vec::from_iter(entries));
        }
        // One ink always fits, with all its mixtures.
        count = if count > 3 { (count * 3 / 4).max(3) } else { 0 };
    };
    if count < inks.colors.len() {
        face.notes.push(format!("its {} colours became {}", inks.colors.len(), count.max(1)));
    }

    let depth =
        settings.depth.unwrap_or(if entries.len() <= 16 { Depth::Four } else { Depth::Eight });
    let blends = entries.iter().any(|entry| matches!(entry, Mixture::Half(_)));
    let row = |&color: &Rgb| {
        let mut row: Vec<_> =
            entries.iter().map(|entry| Color::from_rgba(entry.color(color), blends)).collect();
        row.resize(depth.entries().into(), Color::TRANSPARENT);
        row
    };
    let colors = if settings.colors.is_empty() { &[Rgb::WHITE][..] } else { &settings.colors };
    let index = |(letter, glyph): (char, Bitmap<Mixture>)| {
        let Bitmap { left, top, width, height, pixels, advance } = glyph;
        let pixels =
            pixels.iter().map(|pixel| entries.partition_point(|it| it < pixel) as u8).collect();
        (letter, Bitmap { left, top, width, height, pixels, advance })
    };
    Painted {
        glyphs: glyphs.into_iter().map(index).collect(),
        depth,
        rows: colors.iter().map(row).collect(),
        blends,
    }
}

fn mix(
    glyph: &Bitmap<Rgba>,
    settings: &Settings,
    ink: &mut impl FnMut(Rgba) -> [u8; 3],
) -> Bitmap<Mixture> {
    let reach = i32::from(settings.outline.is_some());
    let is_covered = |x: i32, y: i32| {
        (y - reach..=y + reach)
            .any(|y| (x - reach..=x + reach).any(|x| glyph.get(x, y)[3] >= CASTS))
    };
    let beneath = |x, y| {
        let outline = settings.outline.filter(|_| is_covered(x, y));
        outline
            .or(settings.shadow.filter(|_| is_covered(x - 1, y - 1)))
            .map(|it| [it.r, it.g, it.b])
    };
    let last = (glyph.left + glyph.width + 2, glyph.top + glyph.height + 2);
    Bitmap::from_fn((glyph.left - 1, glyph.top - 1), last, glyph.advance, |x, y| {
        let pixel = glyph.get(x, y);
        let steps = ((u32::from(pixel[3]) * u32::from(STEPS) + 160) / 255) as u8;
        match (beneath(x, y), pixel[3]) {
            (Some(beneath), _) if steps == 0 => Mixture::Over { beneath, steps, ink: [0; 3] },
            (Some(beneath), _) if steps < STEPS => {
                Mixture::Over { beneath, steps, ink: ink(pixel) }
            }
            (_, SOLID..) => Mixture::Solid(ink(pixel)),
            (_, HALF..) => Mixture::Half(ink(pixel)),
            _ => Mixture::Clear,
        }
    })
}

impl Mixture {
    /// Its colour in text of the colour `text`, which multiplies the ink.
    fn color(self, text: Rgb) -> Rgba {
        let (ink, steps, beneath, alpha) = match self {
            Self::Clear => return Rgba::default(),
            Self::Solid(ink) => (ink, STEPS, [0; 3], 255),
            Self::Half(ink) => (ink, STEPS, [0; 3], 128),
            Self::Over { beneath, steps, ink } => (ink, steps, beneath, 255),
        };
        let [red, green, blue] = [0, 1, 2].map(|at| {
            let ink = u32::from(ink[at]) * u32::from([text.r, text.g, text.b][at]) / 255;
            let sum = ink * u32::from(steps) + u32::from(beneath[at]) * u32::from(STEPS - steps);
            (sum / u32::from(STEPS)) as u8
        });
        [red, green, blue, alpha]
    }
}
