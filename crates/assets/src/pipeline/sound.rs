//! Sounds and music as units: their constants, their files for the disc, and their share of sound RAM.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clutch_core::sound::{RAM_BYTES, RESERVED_BYTES};

use super::names::identifier;
use super::unit::{Kind, Unit};
use crate::manifest::{Entry, Source};
use crate::sound::{compile, Audio, Compiled, Settings};
use crate::{notes_on, Error, Result};

pub fn unit(entry: &Entry, settings: &Settings) -> Result<Unit> {
    let Source::File(path) = &entry.source else { unreachable!("a folder becomes its files") };
    let Compiled { audio, data, notes } = compile(path, settings)?;
    let mut unit = Unit { kind: Kind::Audio(audio), ..Unit::named(identifier(&entry.name)) };
    unit.notes = notes_on(path, &notes);
    unit.sources.push(path.clone());
    unit.data.store_bytes(&data);
    Ok(unit)
}

/// The type and the value of a unit's constant, where its data is in the file at `path`.
pub fn constant(unit: &Unit, audio: &Audio, path: &str) -> (&'static str, String) {
    let (type_name, value) = audio.to_rust(&unit.name, unit.data_bytes(), |words| {
        format!("DATA.part({}, {})", words.start, words.len())
    });
    if audio.disc_name(&unit.name).is_some() {
        return (type_name, value);
    }
    let data = format!("clutch::sound::Words<{}>", unit.data_bytes() / 4);
    (type_name, format!("{{\n    static DATA: {data} = clutch::sound::Words::new(include_bytes!({path:?}));\n    {value}\n}}"))
}

/// What has sound RAM while a manifest's sounds are all loaded, by its name and its manifest.
#[derive(Clone, Debug, Default)]
pub struct SoundUse(BTreeMap<(String, PathBuf), usize>);

impl SoundUse {
    pub(super) fn of(units: &[Unit], manifest: &Path) -> Self {
        let manifest = manifest.canonicalize().unwrap_or_default();
        let user = |unit: &Unit| match unit.audio()? {
            Audio::Track { .. } => None,
            audio @ Audio::Stream { .. } => {
                Some((("streams".into(), PathBuf::new()), audio.ram_bytes()))
            }
            audio => Some(((unit.name.clone(), manifest.clone()), audio.ram_bytes())),
        };
        Self(units.iter().filter_map(user).collect())
    }

    /// Adds what another manifest has loaded at the same time.
    pub(super) fn join(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The bytes that are taken.
    pub fn bytes(&self) -> usize {
        self.0.values().sum()
    }

    /// The bytes that are left, of which a reverb takes some.
    pub fn free_bytes(&self) -> usize {
        (RAM_BYTES - RESERVED_BYTES).saturating_sub(self.bytes())
    }

    pub(super) fn check(&self) -> Result<()> {
        let (needed, free) = (self.bytes(), RAM_BYTES - RESERVED_BYTES);
        if needed <= free {
            return Ok(());
        }
        let mut largest: Vec<_> = self.0.iter().collect();
        largest.sort_by_key(|&(_, bytes)| Reverse(bytes));
        let sizes: Vec<_> =
            largest.iter().take(8).map(|((name, _), bytes)| format!("{name} {bytes}")).collect();
        let cause = format!(
            "the sounds do not fit in sound RAM: they need {needed} bytes and {free} are free \
             (largest, in bytes: {})",
            sizes.join(", ")
        );
        Err(Error::new(cause).help("lower a `rate`, stream a long one under [[music]], or give each level its own manifest"))
    }
}
