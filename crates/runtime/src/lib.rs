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
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch))]

pub mod art;
mod config;
mod console;
pub mod disc;
pub mod draw;
mod entry;
mod error;
mod gpu;
mod hw;
#[cfg(target_os = "psx")]
pub mod interop;
pub mod model;
mod pad;
pub mod palette;
mod print;
mod screen;
mod stopwatch;

pub use art::{Asset, Release, Texture};
pub use clutch_core::art::{Art, Depth};
pub use clutch_core::blend::Blend;
pub use clutch_core::clut::{Clut, Looks, PERMUTED_ROWS};
pub use clutch_core::color::{Color, Rgb};
pub use clutch_core::order::Order;
pub use clutch_core::point::Point;
pub use clutch_core::rect::Rect;
pub use clutch_core::time::{Time, VideoMode};
pub use clutch_core::vram::{Vram, VramError};
pub use clutch_core::{font, layout, math, tim};
pub use config::{Config, PacketSpace};
pub use console::Console;
pub use draw::{Font, Frame, Sprite, Tile, TileLayer};
pub use error::Error;
pub use gpu::Gpu;
pub use hw::display::Width;
pub use hw::statics::Static;
pub use pad::{Buttons, Pad, Port, Stick};
pub use palette::{Ease, Effect, Family, Palette, Palettes, Tween};
pub use screen::Stats;
pub use stopwatch::Stopwatch;

/// What the macros use.
#[doc(hidden)]
pub mod __private {
    pub use crate::entry::run;
    pub use crate::hw::crash::panic;
    pub use crate::print::print_line;
}
