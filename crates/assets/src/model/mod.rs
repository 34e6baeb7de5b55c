//! 3D models: glTF to TMD and TOD, descriptions of all three, and preparation for the console.

mod actions;
mod beside;
mod compile;
mod convert;
mod describe;
mod gltf;
mod kind;
mod settings;
mod showpiece;
mod textures;
mod write_tmd;
mod write_tod;

pub(crate) use actions::Clip;
pub(crate) use compile::{compile, Compiled};
pub(crate) use convert::unique_name;
pub use convert::{convert, Conversion};
pub use describe::describe;
pub use gltf::{Import, ImportedAction};
pub use kind::Kind;
pub(crate) use settings::Settings;
pub(crate) use showpiece::Showpiece;
pub(crate) use textures::Texture;
