//! Writes PlayStation discs as BIN/CUE images: ISO 9660 with XA attributes, in Mode 2 Form 1
//! sectors.
//!
//! ```no_run
//! use clutch_disc::{Disc, Region};
//!
//! let mut disc = Disc::new("game.exe")?;
//! disc.region(Region::Europe).add("levels")?;
//! let image = disc.write("game.cue", |_| {})?;
//! println!("burn {}", image.cue.display());
//! # Ok::<(), clutch_disc::Error>(())
//! ```
//!
//! The same input gives the same bytes, and memory use does not depend on the files' sizes.

mod audio;
mod boot;
mod disc;
mod error;
mod layout;
mod licence;
mod name;
mod output;
mod records;
mod region;
mod sector;
mod stream;
mod tree;

pub use disc::{Disc, Image};
pub use error::Error;
pub use region::Region;
pub use stream::Progress;
