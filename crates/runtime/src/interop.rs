//! Conversions to and from the `psx` crate's types, for a game written on it.

use clutch_core::art::Depth;
use clutch_core::clut::{Clut, PERMUTED_ROWS};
use psx::gpu::{self, Vertex};

use crate::Error;

/// The CLUT of a TIM that `psx` loaded. The game vouches that the five rows beneath it are free.
pub fn from_psx(clut: gpu::Clut, depth: Depth) -> Result<Clut, Error> {
    Ok(Clut::from_id(u32::from(clut) as u16, depth, PERMUTED_ROWS)?)
}

/// The same CLUT, as `psx`'s `set_clut` takes it.
pub fn to_psx(clut: Clut) -> gpu::Clut {
    let column = Vertex((clut.x() / 16) as i16, clut.y() as i16);
    gpu::Clut::try_from(column).unwrap_or_else(|_| unreachable!("a Clut is inside VRAM"))
}
