//! Maps from Tiled and LDtk, as the asset pipeline converts them.

mod axis;
mod draw;
#[doc(hidden)]
pub mod format;
mod level;
mod object;
mod slide;

#[doc(hidden)]
pub use axis::{Axis, Block};
#[doc(hidden)]
pub use draw::{rarely, Page, Scenery, Target, View};
pub use format::Cell;
pub use level::MapLevel;
pub use object::{Object, Shape, TileTable};
pub use slide::Slide;
