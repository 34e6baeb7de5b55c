//! Memory cards: their protocol, their file system, and the layout of a save.
//!
//! A card takes a frame over each sector, so the work is written as `async` functions, which need
//! no heap. The console polls them from its interrupt handler, and the host with [`block_on`].
//!
//! ```
//! use clutch_core::card::{block_on, Name, Volume, CARD_BYTES};
//!
//! let mut image = [0; CARD_BYTES];
//! let mut card = Volume::of_image(&mut image);
//! block_on(card.format())?;
//! block_on(card.write(Name::new(b"BASLUS-00000NOTES").unwrap(), b"hello"))?;
//! assert_eq!(block_on(card.list())?.free_blocks(), 14);
//! # Ok::<(), clutch_core::card::CardError>(())
//! ```

mod directory;
mod error;
mod files;
mod frame;
mod image;
mod label;
mod name;
mod protocol;
mod save;
mod sectors;
mod volume;

pub use directory::{Directory, File, Flaw};
pub use error::CardError;
pub use image::{block_on, unpack, Container, Image, ImageError};
pub use label::{Label, ICON_SIZE, MOST_ICON_FRAMES, TITLE_BYTES};
pub use name::Name;
pub use protocol::{Command, Link, Protocol};
pub use save::{capacity, Stored};
pub use sectors::{Sector, Sectors, BLOCKS, BLOCK_BYTES, CARD_BYTES, SECTOR_BYTES};
pub use volume::{Memory, Volume};
