//! Works a mesh's triangles into the faces that the console draws best. Positions here are in model
//! units, and in the source's axes.

mod convex;
mod cutting;
mod grid;
mod polygons;
mod quads;
mod rays;
mod round;
pub mod sides;
mod simplify;
pub mod swatches;
mod tiling;

pub use grid::CELL;
pub use polygons::{polygons, Shaping};
pub use round::{round, Corner, Polygon, TexelGrid};
pub use simplify::simplify;
