//! Who has which part of VRAM.
//!
//! [`Vram`] is the map of cells in use, which is all that the asset packer needs. On the console an
//! [`Allocator`] adds [`Leases`], which tell a CLUT that is still its owner's from one that was freed.

mod allocator;
pub mod clut;
mod cluts;
mod error;
mod grid;
pub mod layout;
mod lease;
mod map;
mod reservation;
mod row;
mod search;
mod watch;

pub use allocator::{Allocator, Machine};
pub use cluts::Cluts;
pub use error::VramError;
pub use grid::ClutGrid;
pub use lease::{LeaseCounters, LeaseTable, Leases, MAX_LEASES};
pub use map::Vram;
pub use reservation::Reservation;
pub use row::UNIT;
pub use watch::Rewrite;
