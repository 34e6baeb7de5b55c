//! TOD animation files, read in place.

mod file;
mod packet;
mod player;
mod tree;

pub use file::{Frame, Frames, Tod};
pub use packet::{Change, Coordinate, Packet};
pub(super) use player::Player;
pub use tree::MAX_OBJECTS;
