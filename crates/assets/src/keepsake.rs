//! The text chunk that lets a TIM go to PNG and back.

use clutch_core::color::Color;
use serde::{Deserialize, Serialize};

use crate::color::{from_words, Rgba};
use crate::source::{Image, Pixels, TimLayout};
use crate::Converted;

/// What a TIM holds and a PNG has no place for: further palettes, and a place in VRAM. It travels
/// in a text chunk, so that converting back loses nothing.
#[derive(Serialize, Deserialize)]
pub struct Keepsake {
    tim: Option<TimLayout>,
    /// False if the PNG's pixels only show a palette.
    has_pixels: bool,
    /// The PNG's own palette, to tell how it has been edited since.
    shown: Vec<u16>,
    /// The CRC of the PNG's indices. While that holds, no entry has moved.
    indices: Option<u32>,
    palettes: Vec<Vec<u16>>,
}

impl Keepsake {
    pub const KEY: &str = "Clutch";

    /// For a PNG of `art` whose own palette is `shown`, and whose pixels are `data`.
    pub fn new(art: &Converted, shown: &[Rgba], data: &[u8]) -> Self {
        let padded = art.palettes().into_iter().zip(&art.image.palettes);
        let palettes = padded.map(|(words, own)| bytemuck::cast_slice(&words[..own.len()]).into());
        let tim = art.image.tim.map(|tim| TimLayout { bits: art.mode.bits(), ..tim });
        let (has_pixels, indices) = (!art.image.frames.is_empty(), Some(checksum(data)));
        Self { tim, has_pixels, shown: words(shown), indices, palettes: palettes.collect() }
    }

    /// Gives `image` back what `text` kept, with any edit of its palette made in the first row.
    pub fn restore(text: &str, image: &mut Image) {
        let Ok(kept) = serde_json::from_str::<Self>(text) else { return };
        let is_indexed = matches!(image.pixels, Pixels::Indexed(_));
        let is_sound = kept.palettes.iter().all(|palette| (1..=256).contains(&palette.len()))
            && kept.shown.len() <= 256
            && kept.tim.map_or(is_indexed, |tim| (tim.bits < 16) == is_indexed)
            && (kept.tim.is_some() || !kept.palettes.is_empty());
        if !is_sound {
            if let (false, further @ 1..) = (is_indexed, kept.palettes.len().saturating_sub(1)) {
                let note =
                    format!("it is no longer indexed, so its {further} other palettes are lost");
                image.notes.push(note);
            }
            return;
        }
        let colors = |words: &Vec<u16>| from_words(bytemuck::cast_slice(words));
        let mut rows: Vec<_> = kept.palettes.iter().map(colors).collect();
        let mut own = image.palettes.first().cloned().unwrap_or_default();
        // Some editors pad a palette to 256 entries.
        let needed = image.used_indices().last().map_or(0, |last| last + 1).max(kept.shown.len());
        let filler = own.last().copied().filter(|_| own.len() == 256);
        while own.len() > needed && own.last() == filler.as_ref() {
            own.pop();
        }
        if kept.shown != words(&own) {
            rows = kept.edited(&rows, &own, image);
        }
        (image.tim, image.palettes) = (kept.tim, rows);
        if !kept.has_pixels && !image.palettes.is_empty() {
            (image.frames, image.pixels) = (Vec::new(), Pixels::Indexed(Vec::new()));
        }
    }

    /// `rows` as they are now that the PNG's palette has become `own`.
    fn edited(&self, rows: &[Vec<Rgba>], own: &[Rgba], image: &mut Image) -> Vec<Vec<Rgba>> {
        let now = words(own);
        let is_untouched =
            matches!(&image.pixels, Pixels::Indexed(all) if Some(checksum(all)) == self.indices);
        let origins = origins(&self.shown, &now, !is_untouched);
        let has_moved =
            origins.iter().enumerate().any(|(at, &from)| from.is_some_and(|it| it != at));
        if rows.len() > 1 {
            let how = if has_moved { "follow its new order" } else { "keep their colours" };
            image
                .notes
                .push(format!("its palette was edited; its {} others {how}", rows.len() - 1));
        }
        let rebuild = |(number, row): (usize, &Vec<Rgba>)| {
            let color = |(at, from): (usize, &Option<usize>)| {
                let from = from.filter(|&from| number > 0 || self.shown[from] == now[at]);
                *from.and_then(|from| row.get(from)).unwrap_or(&own[at])
            };
            // An editor may drop unused entries from the end.
            let dropped = row.iter().skip(own.len()).filter(|_| !has_moved).copied();
            origins.iter().enumerate().map(color).chain(dropped).collect()
        };
        match rows {
            [] => vec![own.into()],
            _ => rows.iter().enumerate().map(rebuild).collect(),
        }
    }
}

/// For each entry of a palette as it is `now`, which it was `before`, unless it is new.
fn origins(before: &[u16], now: &[u16], may_have_moved: bool) -> Vec<Option<usize>> {
    let mut origins = vec![None; now.len()];
    let mut claim = |is_origin: &dyn Fn(usize, usize) -> bool| {
        for at in 0..now.len() {
            let is_free = |from: usize| !origins.contains(&Some(from));
            let found = || (0..before.len()).find(|&from| is_origin(from, at) && is_free(from));
            origins[at] = origins[at].or_else(found);
        }
    };
    claim(&|from, at| from == at && before[from] == now[at]);
    claim(&|from, at| may_have_moved && before[from] == now[at]);
    claim(&|from, at| from == at);
    origins
}

fn words(palette: &[Rgba]) -> Vec<u16> {
    palette.iter().map(|&color| Color::from_rgba(color, false).0).collect()
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
