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
    /// The names of the units that are its textures. One may be an earlier model's.
    pub textures: Vec<String>,
    pub actions: Vec<Action>,
    pub collision: Option<Span>,
    /// How many of those, from the first, are in the list of its actions.
    pub listed: usize,
}

/// An `ObjectList` that owns its numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Objects {
    InOrder,
    Meshes(Vec<u16>),
    Ids(Vec<u16>),
}

/// Some frames of a clip or a TOD, under a name. Actions share the spans that they have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Action {
    pub name: String,
    /// What follows the model's name in its constant.
    pub suffix: String,
    pub data: ActionData,
    pub frames: Range<u32>,
    pub loops: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ActionData {
    Keys {
        skeleton: Span,
        clip: Span,
    },
    /// A TOD, and the one that it continues from.
    Tod(Span, Option<Span>),
}

/// The name of a model's own constant for one of its textures.
pub fn texture_name(model: &str, number: usize) -> String {
    format!("{model}_TEXTURE_{number}")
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
    /// An expression of type `Action`, given one for the `words` or the `bytes` of each span that it needs.
    pub fn to_rust(&self, mut slice: impl FnMut(&str, Span) -> String) -> String {
        let Self { name, frames, .. } = self;
        let repeat = format!("clutch::model::Repeat::{}", if self.loops { "Loop" } else { "Once" });
        let action = match self.data {
            ActionData::Keys { skeleton, clip } => {
                let skeleton =
                    format!("clutch::model::Skeleton::embedded({})", slice("words", skeleton));
                format!("of_clip({name:?}, clutch::model::PoseClip::embedded({skeleton}, {}), {repeat})", slice("words", clip))
            }
            ActionData::Tod(own, setup) => {
                let mut tod =
                    |span| format!("clutch::model::Tod::embedded({})", slice("bytes", span));
                format!(
                    "new({name:?}, {}, {repeat}){}",
                    tod(own),
                    setup.map_or(String::new(), |setup| format!(".after({})", tod(setup)))
                )
            }
        };
        format!("clutch::model::Action::{action}.span({frames:?})")
    }

    /// The documentation of its constant.
    pub fn describe(&self) -> String {
        let (ActionData::Keys { clip: own, .. } | ActionData::Tod(own, _)) = self.data;
        format!("One of its actions, of {} bytes.", 2 * own.count)
    }
}
