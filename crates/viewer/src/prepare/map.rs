//! A map from Tiled or LDtk, as a [`Tour`](crate::map::Tour).

use std::path::Path;

use clutch_assets::map::{Map, Settings};
use clutch_assets::Result;

use super::{counted, Data, Prepared};

/// Enough for eight full layers of the smallest usual tiles, and for one.
const MOST_PACKET_BYTES: usize = 192 * 1024;
const LEAST_PACKET_BYTES: usize = 24 * 1024;

pub fn prepare(path: &Path, ram: usize) -> Result<Prepared> {
    let (map, mut data) = (Map::open(&Settings::new(path))?, Data::default());
    let (mut colors, mut sheets) = (map.palettes.concat(), Vec::new());
    for sheet in &map.sheets {
        // The first sheet has the palettes of all.
        sheets.push(data.bare_art(
            sheet.size,
            sheet.depth,
            &sheet.cells,
            &std::mem::take(&mut colors),
        ));
    }
    let (words, sheets) = (data.words(&map.words), sheets.join(",\n"));
    let summary =
        format!("{}, {}", counted(map.summary.tiles, "tile"), counted(map.summary.cluts, "CLUT"));
    let art = format!("const {{ clutch::map::MapArt::new({words}, const {{ &[{sheets}] }}) }}");
    Ok(Prepared {
        disc_file: None,
        packet_bytes: (ram.saturating_sub(data.bytes()) / 2)
            .clamp(LEAST_PACKET_BYTES, MOST_PACKET_BYTES),
        value: format!("clutch_viewer::map::Tour {{ summary: {summary:?}, map: {art} }}"),
        notes: clutch_assets::notes_on(path, &map.notes),
        sources: map.sources,
        data,
    })
}
