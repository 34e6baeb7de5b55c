//! The names of generated constants.

use std::collections::HashMap;

use super::unit::Unit;
use crate::{Error, Result};

/// A constant's name for any text: its letters and digits in ASCII capitals.
pub fn identifier(text: &str) -> String {
    let ascii = deunicode::deunicode_with_tofu(text, "_").to_ascii_uppercase();
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    match name.chars().next() {
        None => "UNNAMED".into(),
        Some('0'..='9') => format!("_{name}"),
        Some(_) => name,
    }
}

/// The name of one of a unit's further constants.
pub fn suffixed(unit: &Unit, suffix: &str) -> String {
    format!("{}_{}", unit.name, identifier(suffix).trim_start_matches('_'))
}

/// The names in use, and what has each.
#[derive(Default)]
pub struct Names(HashMap<String, String>);

impl Names {
    /// Takes the names of `unit`, whose entry is at `line`.
    pub fn claim(&mut self, unit: Unit, line: usize) -> Result<Unit> {
        let file = unit.sources[0].display();
        let own = (unit.name.clone(), file.to_string());
        let extras = unit
            .suffixes()
            .into_iter()
            .map(|suffix| (suffixed(&unit, suffix), format!("{:?} of {file}", suffix.trim())));
        for (name, owner) in [own].into_iter().chain(extras) {
            if let Some(other) = self.0.insert(name.clone(), format!("{owner} (line {line})")) {
                let cause = format!("{owner} and {other} would both be the constant {name}");
                return Err(Error::new(cause).help("rename one, or give its entry a `name`"));
            }
        }
        Ok(unit)
    }
}
