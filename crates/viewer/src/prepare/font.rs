//! A font, as a [`Specimen`](crate::font::Specimen).

use std::path::Path;

use clutch_assets::font::{Compiled, Texture};
use clutch_assets::Result;
use clutch_core::color::Rgb;

use super::{counted, name_of, Data, Prepared};

const COLORS: [Rgb; 3] = [Rgb::WHITE, Rgb::hex(0xF8D060), Rgb::hex(0x80D8F8)];
/// Room for a screen of the smallest letters.
const PACKET_BYTES: usize = 128 * 1024;

const SAMPLE: &str = "^1The quick brown fox^0 jumps over the lazy dog. \
    Voilà un ^2cœur^0 déçu à Noël… C’est 12,50 €. ¿Qué señor? Größe: zwölf Äpfel.";

pub fn prepare(path: &Path) -> Result<Prepared> {
    let font = Compiled::open(path, &COLORS)?;
    let mut data = Data::default();
    let page = |it: &Texture| data.art(it.size, font.depth, &it.cells, &font.rows[0]);
    let pages: Vec<_> = font.textures.iter().map(page).collect();
    let shown = font.characters.chars().filter(|letter| !letter.is_whitespace());
    let all = String::from_iter(shown.flat_map(|letter| [letter, ' '])).replace('^', "^^");
    let size = font.size.map(|size| format!("{size:.0} pixels, ")).unwrap_or_default();
    let value = format!(
        "clutch_viewer::font::Specimen {{
    name: {name:?},
    summary: {summary:?},
    font: clutch::art::FontArt {{
        pages: clutch::art::Varied {{ base: clutch::art::Sheet([{pages}]), variants: DATA.colors{rows:?} }},
        table: DATA.cells{table:?},
    }},
    text: {text:?},
}}",
        name = name_of(path),
        summary = size + &counted(font.characters.chars().count(), "character"),
        pages = pages.join(",\n"),
        rows = data.store(bytemuck::cast_slice(&font.rows[1..].concat())),
        table = data.store(bytemuck::cast_slice(&font.table)),
        text = format!("{SAMPLE}\n\n{}", all.trim_end()),
    );
    Ok(Prepared {
        packet_bytes: PACKET_BYTES,
        notes: font.notes,
        sources: font.sources,
        value,
        data,
        ..Prepared::default()
    })
}
