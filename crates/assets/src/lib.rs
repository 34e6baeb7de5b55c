//! Clutch's asset pipeline: import, quantise and pack PlayStation art.
//!
//! A game calls [`build`] from its `build.rs`. Beneath that, a file is read into an [`Image`],
//! fitted to a depth as [`Converted`], and written out or gathered into a [`Pack`].
//!
//! ```
//! use clutch_assets::{Converted, Image, Options};
//!
//! let image = Image::from_rgba(2, 1, vec![[255, 0, 0, 255], [0, 0, 0, 255]]);
//! let art = Converted::new(image, &Options::default())?;
//! assert_eq!(art.mode.bits(), 4);
//! let tim: Vec<u8> = art.to_tim()?;
//! # Ok::<(), clutch_assets::Error>(())
//! ```

#![warn(clippy::disallowed_methods)]

pub mod card;
mod color;
mod convert;
mod error;
pub mod font;
mod format;
mod importer;
mod keepsake;
mod layout;
pub mod limits;
mod manifest;
pub mod map;
#[cfg(feature = "model")]
pub mod model;
mod model_kind;
mod pipeline;
pub mod preview;
mod quantize;
mod read;
pub mod sound;
mod source;
pub mod spec;
pub mod write;

pub use color::Rgba;
pub use convert::{CellArt, CellOptions, ColorKey, Converted, Green, Grid, Options};
pub use error::{notes_on, Error, Result};
pub use format::{extension, Format};
use limits::{read_file, start_of};
// For the fuzzer, which must parse a manifest without opening the files that it names.
#[doc(hidden)]
pub use manifest::Manifest;
#[cfg(feature = "map")]
pub use pipeline::build_together;
pub use pipeline::{build, generate, Art, Cache, Generated, Level, Listing, Pack, SoundUse, Unit};
pub use source::{Frame, Image, Pixels, Tag, TimLayout};
