//! Drawing in 2D: sprites, tiles, text and shapes, in layers and viewports.
//!
//! Positions are in pixels from the top left of the screen or viewport. Anything may lie partly or
//! wholly outside it.

mod axis;
mod batch;
mod built_in_font;
mod encoder;
mod fade;
mod font;
mod font_advances;
mod font_cells;
mod frame;
mod grid;
mod map;
mod oversize;
mod plain_text;
mod polygon;
mod quads;
mod shape;
mod sprite;
mod stretch;
mod text;
mod text_output;
mod text_writer;
mod tiles;
mod transform;
mod viewport;

pub use batch::Batch;
pub use font::Font;
pub use frame::{Draw, Frame};
pub use shape::Paint;
pub use sprite::Sprite;
pub use tiles::{Tile, TileLayer};
pub use transform::Transformed;

pub use clutch_core::packet;
pub use clutch_core::position::Position;
pub use clutch_core::text::Extent;

pub use crate::video::ordering::{OrderingTable, MAX_SLOTS};
pub use crate::video::packets::LAYERS;
