//! A model as its file has it, in a form that belongs to no format: metres, Y up and Z toward the viewer.

mod face;
mod materials;
mod placement;
mod scene;
mod track;

pub use face::{bounds, transform, Face, Surface, Vertex, MOST_FACES, WHITE};
pub use materials::{Alpha, ImageFile, Material, Materials, Painted, Wrap};
pub use placement::{unit, world_matrices, Placement, TO_CONSOLE};
pub use scene::{Bone, Mesh, Node, Source};
pub use track::{Animation, Interpolation, Property, Track};
