//! Maps from Tiled and LDtk.
//!
//! Each editor's file is read into one kind of document, which is then converted.

mod settings;

#[cfg(feature = "map")]
mod bitmap;
#[cfg(feature = "map")]
pub(crate) mod catalog;
#[cfg(feature = "map")]
mod convert;
#[cfg(feature = "map")]
mod document;
#[cfg(feature = "map")]
mod ldtk;
#[cfg(feature = "map")]
mod open;
#[cfg(feature = "map")]
mod pictures;
#[cfg(feature = "map")]
mod preview;
#[cfg(feature = "map")]
mod set;
#[cfg(feature = "map")]
mod tiled;

#[cfg(feature = "map")]
pub use convert::{Map, Sheet, Summary};
#[cfg(feature = "map")]
pub use open::{describe, is_map};
pub use settings::Settings;
