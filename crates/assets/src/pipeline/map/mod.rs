//! A map as units: one for its levels, and one for its tiles of each depth.

mod constants;
mod names;
mod schema;
mod tables;
mod types;

use std::cell::OnceCell;

use clutch_core::art::Depth;

use super::art::{Art, Shape, Tiles};
use super::cache::{cached, Cache};
use super::map_levels::Levels;
use super::names::identifier;
use super::unit::{Kind, Unit};
use crate::manifest::Entry;
use crate::map::{Map, Settings};
use crate::{notes_on, Error, Result};
pub use types::Types;

/// The units of a `[[map]]`. It is read only if `cache` lacks one of them.
pub fn units(entry: &Entry, settings: &Settings, cache: Option<&Cache>) -> Result<Vec<Unit>> {
    let map = OnceCell::new();
    let map = || map.get_or_init(|| Map::open(settings)).as_ref().map_err(Error::clone);
    let name = identifier(&entry.name);
    let mut units = vec![cached(cache, entry, &name, &|| Ok(levels_unit(&name, map()?)))?];
    let Kind::Map(levels) = &units[0].kind else { return Ok(units) };
    for (number, (name, _)) in levels.sheets.clone().iter().enumerate() {
        units.push(cached(cache, entry, name, &|| Ok(sheets_unit(name, map()?, number)))?);
    }
    Ok(units)
}

fn levels_unit(name: &str, map: &Map) -> Unit {
    let mut unit = Unit { sources: map.sources.clone(), ..Unit::named(name.into()) };
    unit.notes = notes_on(&map.sources[0], &map.notes);
    unit.data.store(bytemuck::cast_slice(&map.words));
    unit.extras = constants::extras(name, &map.catalog);
    let sheets = map.sheets.chunk_by(|a, b| a.depth == b.depth);
    let sheets = sheets.map(|same| (format!("{name}_SHEETS_{}", same[0].depth.bits()), same.len()));
    let levels =
        Levels { sheets: sheets.collect(), summary: map.summary, catalog: map.catalog.clone() };
    Unit { kind: Kind::Map(Box::new(levels)), ..unit }
}

/// The sheets of the map's first depth, for `number` 0, with all its palettes. For 1, the rest.
fn sheets_unit(name: &str, map: &Map, number: usize) -> Unit {
    let mut unit = Unit { sources: map.sources.clone(), ..Unit::named(name.into()) };
    let depth = if number == 0 { map.clut_grid().depth() } else { Depth::Four };
    let mut art = Art { bits: depth.bits(), shape: Shape::Sheet, ..Art::default() };
    let mut tiles = Tiles::default();
    if number == 0 {
        (art.spare_rows, tiles.saved_bytes) = (map.spare_rows, map.summary.shared_bytes);
        art.add_palettes(&mut unit.data, &map.palettes, &[]);
    }
    for sheet in map.sheets.iter().filter(|sheet| sheet.depth == depth) {
        art.add_piece(&mut unit.data, sheet.size, &sheet.cells);
        tiles.colors.push(sheet.colors.clone());
    }
    Unit { kind: Kind::Art(Art { tiles: Some(tiles), ..art }), ..unit }
}
