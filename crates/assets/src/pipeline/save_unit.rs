//! A `[[save]]` as a unit.

use super::names::identifier;
use super::save::Save;
use super::unit::{Kind, Unit};
use crate::manifest::{Entry, SaveSettings, Source};
use crate::Result;

pub fn unit(entry: &Entry, settings: &SaveSettings) -> Result<Unit> {
    let Source::File(icon) = &entry.source else { unreachable!("a save names one icon") };
    let mut unit = Unit::named(identifier(&entry.name));
    let (palette, variant) = (entry.palette.as_deref(), entry.variants.first());
    let (save, notes) = Save::new(settings, icon, palette, variant, &mut unit.data)?;
    let sources = [icon].into_iter().chain(&entry.palette).cloned().collect();
    Ok(Unit { kind: Kind::Save(save), notes, sources, ..unit })
}
