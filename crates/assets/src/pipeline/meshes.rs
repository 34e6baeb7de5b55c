//! The kind of unit that holds a model's meshes and actions.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::data::Span;

/// The suffix of the constant that lists a model's actions.
pub const ALL_ACTIONS: &str = "actions";
/// The suffix of the constant that holds a model's collision data.
pub const COLLISION: &str = "collision";

/// A model but for its textures, each of which is a unit of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Model {
    pub meshes: Span,
    pub objects: Objects,
    /// The names of the units that are its textures.
    pub textures: Vec<String>,
    pub actions: Vec<Action>,
    pub collision: Option<Span>,
}

/// An `ObjectList` that owns its numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Objects {
    InOrder,
    Meshes(Vec<u16>),
    Ids(Vec<u16>),
}

/// Some frames of a TOD, under a name. Actions of one TOD share its span.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    pub name: String,
    /// What follows the model's name in its constant.
    pub suffix: String,
    pub tod: Span,
    /// The TOD that it continues from.
    pub setup: Option<Span>,
    pub frames: Range<u32>,
    pub loops: bool,
}

impl Model {
    /// What follows its name in the constants of its actions and its collision data.
    pub fn suffixes(&self) -> impl Iterator<Item = &str> {
        self.actions
            .iter()
            .map(|action| &*action.suffix)
            .chain([ALL_ACTIONS])
            .chain(self.collision.map(|_| COLLISION))
    }
}

impl Objects {
    /// An expression of type `ObjectList<'static>`.
    pub fn to_rust(&self) -> String {
        format!("clutch::model::ObjectList::{self:?}").replace('[', "&[")
    }
}

impl Action {
    /// An expression of type `Action`, given one of type `Tod` for each span that it needs.
    pub fn to_rust(&self, mut tod: impl FnMut(Span) -> String) -> String {
        let Self { name, frames, .. } = self;
        let repeat = format!("clutch::model::Repeat::{}", if self.loops { "Loop" } else { "Once" });
        let own = tod(self.tod);
        let after = self.setup.map_or(String::new(), |setup| format!(".after({})", tod(setup)));
        format!("clutch::model::Action::new({name:?}, {own}, {repeat}).span({frames:?}){after}")
    }
}
