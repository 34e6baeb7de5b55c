//! Effects written as text, for the command line and manifests.
//!
//! A spec is one or more effects joined by `+`. Each is a name, then its values and options, all
//! separated by `:`, as in `grey+fade:40:#203060:on=1-7`. The palettes page of the manual lists
//! them.

mod light;
mod parse;
mod source;
mod step;
mod value;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use clutch_core::color::Color;
use clutch_core::palette::{self, Normals};
use clutch_core::time::Time;

use step::{Action, Step};
pub(crate) use value::rgb;

/// A recipe for one or more rows beneath a palette.
///
/// ```
/// use clutch_assets::spec::Spec;
/// use clutch_core::{color::Color, time::Time};
///
/// let spec: Spec = "invert+fade:50".parse()?;
/// let rows = spec.apply(&[Color::new(1, 11, 21)], Time::ZERO);
/// assert_eq!(rows, [[Color::new(15, 10, 5)]]);
/// # Ok::<(), clutch_assets::spec::SpecError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spec {
    text: String,
    rows: Vec<Vec<Step>>,
}

/// Why some text is not a spec.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the effect {effect:?}: {cause}")]
pub struct SpecError {
    effect: String,
    cause: String,
}

impl Spec {
    /// How many rows it makes, 1 to 511.
    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The palette of each row, as it stands `elapsed` after its effects began.
    pub fn apply(&self, original: &[Color], elapsed: Time) -> Vec<Vec<Color>> {
        let render = |steps: &Vec<Step>| {
            let mut colors = original.to_vec();
            for step in steps {
                step.with_effect(|effect| palette::apply(&[effect], elapsed, &mut colors));
            }
            colors
        };
        self.rows.iter().map(render).collect()
    }

    /// How long its slowest animation takes to finish or come round again, if it has any.
    pub fn period(&self) -> Option<Time> {
        let periods = self.rows.iter().flatten().map(|step| step.with_effect(|e| e.period()));
        periods.max().filter(|&period| period > Time::ZERO)
    }

    /// What to call one of its rows: the channel order, if that is all it is, or else its text.
    pub fn label(&self, row: usize) -> &str {
        match self.rows.get(row).map(Vec::as_slice) {
            Some([Step { action: Action::Permute(order), .. }]) if self.rows() > 1 => order.name(),
            _ => &self.text,
        }
    }

    /// Makes its lights shine on art with these `normals`, which generated code calls `constant`.
    pub fn set_normals(&mut self, normals: &Normals, constant: &str) {
        let shared = Arc::new((normals.clone(), constant.to_owned()));
        for step in self.rows.iter_mut().flatten() {
            if let Action::Light(lights) = &mut step.action {
                lights.normals = Some(shared.clone());
            }
        }
    }

    /// Whether it has lights, and nothing for them to shine on.
    pub(crate) fn lacks_normals(&self) -> bool {
        let mut actions = self.rows.iter().flatten().map(|step| &step.action);
        actions.any(|action| matches!(action, Action::Light(lights) if lights.normals.is_none()))
    }

    /// Whether one of its effects names only entries that a palette of `entries` lacks.
    pub(crate) fn misses(&self, entries: usize) -> bool {
        self.rows.iter().flatten().any(|step| step.with_effect(|effect| effect.misses(entries)))
    }

    /// For each row, a constant Rust expression of type `&[clutch::palette::Effect]`.
    pub fn to_rust(&self) -> Vec<String> {
        self.rows.iter().map(|steps| source::list(steps.iter().map(source::effect))).collect()
    }
}

impl FromStr for Spec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        Ok(Self { text: text.trim().to_owned(), rows: parse::rows(text)? })
    }
}

/// The text that it was read from.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
