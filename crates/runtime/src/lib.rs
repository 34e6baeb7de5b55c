//! A PlayStation 1 runtime that gives one piece of art many looks.
//!
//! ```no_run
//! use clutch::{Art, Console, Error, Order};
//!
//! fn play(art: &Art) -> Result<(), Error> {
//!     let mut console = Console::take();
//!     let planet = console.load(art)?; // texture, CLUT and five reserved rows
//!     let looks = console.permute(planet.clut())?; // read back, write five rows
//!     loop {
//!         let mut frame = console.frame();
//!         frame.sprite(&planet, (40, 100), looks[Order::Gbr]); // only cy differs
//!     }
//! }
//! ```
//!
//! A program starts at [`entry!`] and owns the machine through [`Console`]. A game that has its
//! own frame loop uses just a [`Gpu`].

#![no_std]
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch, formatting_options, linkage))]

pub mod art;
mod config;
mod console;
pub mod disc;
pub mod draw;
mod error;
#[macro_use]
mod hw;
#[cfg(target_os = "psx")]
pub mod interop;
pub mod level;
pub mod map;
pub mod model;
pub mod palette;
mod serial;
pub mod sound;
mod system;
mod video;

pub use art::{Asset, Release, Texture, Typeface};
pub use clutch_core::art::{Art, Depth};
pub use clutch_core::blend::Blend;
pub use clutch_core::clut::{Clut, Looks, PERMUTED_ROWS};
pub use clutch_core::color::{Color, Rgb};
pub use clutch_core::order::Order;
pub use clutch_core::point::Point;
pub use clutch_core::position::Position;
pub use clutch_core::rect::Rect;
pub use clutch_core::socket::{Port, Socket};
pub use clutch_core::time::{Time, VideoMode};
pub use clutch_core::vram::VramError;
pub use clutch_core::{font, layout, math, tim};
pub use config::{Config, PacketSpace};
pub use console::Console;
pub use draw::{Font, Frame, Sprite, Tile, TileLayer};
pub use error::{Cause, Error};
pub use palette::{Ease, Effect, Family, Palette, Palettes, Tween};
pub use serial::card;
pub use serial::pad::{Buttons, Pad};
pub use serial::pads::Pads;
pub use serial::rumble::Rumble;
pub use serial::stick::Stick;
pub use sound::Sound;
pub use system::heap::heap_used;
pub use system::statics::Static;
pub use system::stopwatch::Stopwatch;
pub use video::display::Width;
pub use video::gpu::{Gpu, Vram};
pub use video::screen::Stats;

/// What the macros use.
#[doc(hidden)]
pub mod __private {
    pub use clutch_core::vram::Reservation;

    pub use crate::console::already_taken;
    pub use crate::system::crash::panic;
    pub use crate::system::entry::run;
    pub use crate::system::heap::Heap;
    pub use crate::system::print::print_line;
    pub use crate::video::leases::reserve;
}
