//! Fonts: TrueType and OpenType, BMFont, and sheets of letters.
//!
//! A file is read as a face, which is a picture of each character that is wanted. Those are given
//! their outline and palette, and packed into textures with a table that finds them.

mod atlas;
mod bmfont;
mod characters;
mod compile;
mod face;
mod kerning;
mod kind;
#[cfg(feature = "font")]
mod outlines;
mod paint;
mod settings;
mod sheet;
mod table;
#[cfg(all(test, feature = "font"))]
mod tests;

pub use atlas::Texture;
pub use compile::{describe, Compiled};
pub(crate) use kind::has_outlines;
pub use kind::is_font;
pub(crate) use settings::Settings;
