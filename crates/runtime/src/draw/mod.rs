//! Drawing in 2D: sprites, tiles, text and shapes, in layers and viewports.
//!
//! Positions are in pixels from the top left of the screen or viewport. Anything may lie partly or
//! wholly outside it.

mod axis;
mod batch;
mod built_in_font;
mod frame;
mod grid;
mod pen;
mod polygon;
mod quads;
mod shape;
mod sprite;
mod text;
mod tiles;
mod transform;
mod view;

pub use batch::Batch;
pub(crate) use built_in_font::load_font;
pub use frame::{Draw, Frame};
pub(crate) use pen::{DITHER, SET_PAGE};
pub use shape::Paint;
pub use sprite::Sprite;
pub use text::Font;
pub use tiles::{Tile, TileLayer};
pub use transform::Transformed;

pub use crate::video::ordering::{OrderingTable, MAX_SLOTS};
pub use crate::video::packets::LAYERS;
