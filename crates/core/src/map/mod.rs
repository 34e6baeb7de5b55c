//! Maps from Tiled and LDtk, as the asset pipeline converts them.

mod axis;
mod draw;
#[doc(hidden)]
pub mod format;
mod level;
mod object;
mod painter;
mod scenery;
mod slide;

#[doc(hidden)]
pub use axis::{Axis, Block};
pub use format::Cell;
pub use level::MapLevel;
pub use object::{Object, Shape, TileTable};
#[doc(hidden)]
pub use painter::Target;
#[doc(hidden)]
pub use scenery::{Page, Scenery, View};
pub use slide::Slide;
