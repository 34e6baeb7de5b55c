//! Meshes in the form that the console draws.
//!
//! A mesh is a list of clusters, each with few enough vertices for the scratchpad. A cluster's
//! faces are grouped into runs of one kind, so that each is drawn by one small loop. The words are
//! never written after they are made: textures, tints and CLUTs are applied while drawing.

mod bake;
#[doc(hidden)]
pub mod blocks;
mod builder;
mod cluster;
mod decode;
mod from_tmd;
#[doc(hidden)]
pub mod layout;
mod meshes;
mod placing;
mod record;
mod runs;
mod vertex_set;

pub use builder::MeshBuilder;
pub use from_tmd::{MissingTextures, TextureSource};

pub use meshes::{Geometry, Meshes};
