//! Setting text: finding glyphs, breaking lines, and aligning them.
//!
//! A [`Typesetter`] takes text in pieces, as it is formatted, and reads it once. It writes each
//! letter's packet at once, and moves those packets if their word wraps or their line is aligned.

mod glyph;
mod letters;
mod line;
mod output;
mod style;
pub mod table;
mod typesetter;

pub use glyph::{Glyph, Glyphs, Page};
pub use letters::is_invisible;
pub use output::Output;
pub use style::{Extent, Paint, Style};
pub use typesetter::Typesetter;
