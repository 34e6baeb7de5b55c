//! All that a manifest lists, loaded from the disc.
//!
//! A manifest with `disc = true` becomes a type called `Level`. Its `start` gives a [`Loading`],
//! and each of its constants is a [`Key`] to the result.
//!
//! ```no_run
//! use clutch::level::{Loading, OnDisc};
//! use clutch::{Console, Error, Rgb};
//!
//! /// Shows a bar while any manifest's `Level` loads.
//! fn load<'a, L: OnDisc<'a>>(console: &mut Console, ram: &'a mut [u32]) -> Result<L, Error> {
//!     let mut loading = Loading::start(console.vram(), ram)?;
//!     while !loading.is_done() {
//!         let mut frame = console.frame();
//!         frame.rect((10, 200), (3 * loading.progress().percent() as i32, 8), Rgb::WHITE);
//!         loading.present(frame);
//!     }
//!     loading.finish(console)
//! }
//! ```

mod key;
mod loading;
mod manifest;
mod parts;
mod places;
mod unpack;

#[doc(hidden)]
pub use clutch_core::level::{Block, Contents, Plan};
pub use key::Key;
pub use loading::Loading;
pub use manifest::OnDisc;
#[doc(hidden)]
pub use {
    manifest::{NoSound, SoundMemory},
    parts::Parts,
    places::Places,
};
