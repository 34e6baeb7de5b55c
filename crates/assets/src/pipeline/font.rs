//! A font as a unit: art whose textures are its pages, with the table of its glyphs.

use super::art::{Art, Shape, Variants};
use super::names::identifier;
use super::unit::{Kind, Unit};
use crate::convert::check_rows;
use crate::font::{Compiled, Settings};
use crate::manifest::Entry;
use crate::Result;

pub fn unit(entry: &Entry, settings: &Settings) -> Result<Unit> {
    let spare_rows = settings.colors.len().saturating_sub(1).max(entry.spare_rows.into());
    check_rows(1, spare_rows)?;
    let Compiled { textures, depth, rows, table, sources, notes, .. } = Compiled::new(settings)?;
    let mut unit = Unit { sources, notes, ..Unit::named(identifier(&entry.name)) };
    let spare_rows = spare_rows as u16;
    let mut art = Art { bits: depth.bits(), spare_rows, shape: Shape::Sheet, ..Art::default() };
    art.add_palettes(&mut unit.data, &rows[..1], &[rows[1..].to_vec()]);
    art.variants = Variants::Baked(unit.data.store(bytemuck::cast_slice(&rows[1..].concat())));
    for texture in &textures {
        art.add_piece(&mut unit.data, texture.size, &texture.cells);
    }
    let table = unit.data.store(bytemuck::cast_slice(&table));
    Ok(Unit { kind: Kind::Font { art, table }, ..unit })
}
