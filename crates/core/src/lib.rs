//! The hardware-free half of Clutch: colours, effects, VRAM allocation and file formats.
//!
//! The console and the host tools both call this crate, so a preview is bit for bit what the
//! console makes.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

pub mod art;
pub mod blend;
pub mod card;
pub mod clip;
pub mod clut;
pub mod color;
pub mod exe;
pub mod font;
pub mod halves;
pub mod iso;
pub mod layout;
pub mod level;
pub mod map;
pub mod math;
pub mod model;
pub mod order;
pub mod packet;
pub mod palette;
pub mod point;
pub mod position;
pub mod rect;
pub mod socket;
pub mod sound;
pub mod tim;
pub mod time;
pub mod vram;
