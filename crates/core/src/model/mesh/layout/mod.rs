//! The words of a mesh, as the renderer reads them. This is no part of the stable API.
//!
//! | Piece | Words |
//! |---|---|
//! | Mesh | [`Extent`] about the origin; clusters |
//! | Cluster | sizes of its vertices and runs; centre (2); [`Extent`] about that; vertices; runs |
//! | Three vertices | three of X and Y; the first two Z; the third Z |
//! | Run | [`Kind`], blend mode, [`BLOCKS`](super::blocks::BLOCKS) and size of the rest; [`FaceTexture`](crate::model::FaceTexture), if textured; records |
//! | Record | vertex slots; colours; normals; texels |
//!
//! That is a direct mesh, which the console can make. The build makes [`IndexedMesh`]es too.

mod clusters;
mod fields;
mod indexed;
mod kind;
mod shades;

pub use clusters::{Cluster, Clusters, DoubledStorage, Run, Runs};
pub use fields::*;
pub use indexed::*;
pub use kind::Kind;
pub use shades::*;
