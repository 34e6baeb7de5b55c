//! 3D models: glTF to TMD and TOD, descriptions of all three, and preparation for the console.

mod actions;
mod beside;
mod collision;
mod compile;
mod convert;
mod describe;
mod gltf;
mod kind;
mod open;
mod settings;
mod textures;
mod write_tmd;
mod write_tod;

pub use actions::Clip;
pub(crate) use collision::collision_words;
pub(crate) use compile::compile;
pub use compile::Compiled;
pub(crate) use convert::unique_name;
pub use convert::{convert, Conversion};
pub use describe::describe;
pub use gltf::{Import, ImportedAction};
pub use kind::Kind;
pub(crate) use settings::Settings;
pub use textures::Texture;
