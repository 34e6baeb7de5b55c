//! Shows any asset on the console. `clutch view` and the showcase are made of it; a game is not.
//!
//! On the host, [`Prepared`] turns a file into the Rust source of a [`Subject`]. On the console, that
//! shows itself inside a [`Shell`]. Each kind of asset has a module here that implements `Subject`,
//! and one in `prepare` that writes its source.

#![cfg_attr(target_os = "psx", no_std)]
#![warn(clippy::disallowed_methods)]

pub mod art;
pub mod font;
pub mod map;
pub mod model;
pub mod picture;
#[cfg(not(target_os = "psx"))]
mod prepare;
mod program;
pub mod sound;
pub mod ui;

use clutch::{Console, Error, Frame, Pad};
#[cfg(not(target_os = "psx"))]
pub use prepare::Prepared;
pub use program::run;

/// An asset that can show itself.
pub trait Subject {
    /// Up to 36 letters on what it is.
    fn summary(&self) -> &str;

    /// Loads it, draws it until `shell` has had enough, and frees it.
    fn show(&self, console: &mut Console, shell: &mut dyn Shell) -> Result<(), Error>;
}

/// What surrounds a [`Subject`].
pub trait Shell {
    /// How the subject is to start out.
    fn layout(&self) -> Layout;

    /// The pad for another frame, or `None` once the subject should free its VRAM and return.
    fn next_frame(&mut self, console: &mut Console) -> Option<Pad>;

    /// Draws over the subject, last in each frame.
    fn draw(&self, frame: &mut Frame);
}

/// How a [`Subject`] is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// As many of its looks as there is room for.
    Overview,
    /// As large as it fits between the title and the caption.
    CloseUp,
    /// With no captions, on a plain background.
    Bare,
}
