//! Runs, drives and reads PlayStation emulators.
//!
//! A [`Machine`] describes a console and what is in it. [`Machine::start`] gives a [`Session`]: Mednafen with
//! no display, which moves only when told to, a frame at a time, so that every run is the same.
//! [`Machine::play`] opens it in the window of any [`Emulator`].
//!
//! ```no_run
//! use clutch_emulator::{Button, Machine};
//!
//! let mut game = Machine::new(std::fs::read("dist/game.exe").unwrap()).start()?;
//! game.run_until("clutch: ready")?;
//! game.tap(Button::Start)?;
//! game.run_frames(60)?;
//! game.snapshot()?.picture().compare_with_file("tests/level.png")?;
//! # Ok::<(), clutch_emulator::Error>(())
//! ```

mod animation;
mod audio;
mod bios;
mod boot_file;
mod card;
mod disc;
mod duckstation;
mod duckstation_settings;
mod emulator;
mod error;
mod fault;
mod install;
mod machine;
mod mednafen;
mod netplay;
mod packages;
mod pad;
mod picture;
mod play;
mod process;
mod recorder;
mod redux;
mod remote;
mod rom;
mod sampler;
mod script;
mod session;
mod snapshot;
mod sockets;
#[cfg(test)]
mod tests;
mod text_output;
mod transcript;

pub use animation::Animation;
pub use audio::Audio;
pub use bios::find_bios;
pub use card::Card;
pub use clutch_core::card::CardError;
pub use clutch_core::socket::{Port, Socket};
pub use emulator::Emulator;
pub use error::Error;
pub use install::install_mednafen;
pub use machine::{Machine, Video};
pub use packages::package_command;
pub use pad::{Button, Device, Motors, Pad};
pub use picture::Picture;
pub use play::has_display;
pub use redux::GdbServer;
pub use script::Script;
pub use session::Session;
pub use snapshot::Snapshot;
pub use text_output::{CRASH, DONE, READY};
