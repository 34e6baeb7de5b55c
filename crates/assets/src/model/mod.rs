//! 3D models: reading glTF, OBJ, TMD and TOD, describing them, and preparing them for the console.

mod actions;
mod beside;
mod collision;
mod compile;
mod compiled;
mod convert;
mod describe;
mod export;
mod gltf;
mod import;
mod indexed;
mod motion;
mod obj;
mod open;
mod read;
mod settings;
mod shape;
mod sheets;
mod source;
mod textures;

pub use crate::model_kind::Kind;
pub(crate) use collision::collision_words;
pub(crate) use compile::compile;
pub use compiled::{Clip, ClipData, Compiled, PlacedFace};
pub(crate) use convert::unique_name;
pub use convert::{convert, Conversion};
pub use describe::describe;
pub use export::{Import, ImportedAction};
pub use motion::Keys;
pub(crate) use settings::Settings;
pub use textures::Texture;
