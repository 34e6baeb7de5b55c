//! The hardware-free half of Clutch: colours, effects, VRAM allocation and file formats.
//!
//! The console and the host tools both call this crate, so a preview is bit for bit what the
//! console makes.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod art;
pub mod card;
pub mod font;
mod format;
mod geometry;
#[doc(hidden)]
pub mod hint;
pub mod level;
pub mod map;
pub mod math;
pub mod model;
pub mod packet;
pub mod palette;
mod pixel;
pub mod socket;
pub mod sound;
pub mod text;
pub mod time;
pub mod vram;

pub use format::{exe, iso, tim};
pub use geometry::{clip, halves, point, position, rect};
pub use pixel::{blend, color, order};
pub use vram::{clut, layout};
