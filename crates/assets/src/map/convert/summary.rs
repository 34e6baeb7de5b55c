//! What `clutch pack` says of a map.

use serde::{Deserialize, Serialize};

/// What converting a map saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The different tiles in use. Each flip of a tile counts, and each piece of a large picture.
    pub tiles: usize,
    /// How many of them need texels of their own. The rest differ from those only in colour.
    pub textures: usize,
    /// How many tiles have more than 16 colours, and so are 8-bit.
    pub eight_bit: usize,
    /// Its CLUTs, of either depth.
    pub cluts: usize,
    /// The bytes of VRAM that the rest of the tiles would take.
    pub shared_bytes: usize,
    /// The bytes that its tilesets and images would take whole, at 8 bits.
    pub whole_bytes: usize,
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { tiles, textures, eight_bit, cluts, shared_bytes, whole_bytes } = self;
        writeln!(f, "{tiles} tiles are in use, with {cluts} CLUTs. {} are 4-bit, and {eight_bit} are 8-bit.", tiles - eight_bit)?;
        writeln!(
            f,
            "{} share the texels of others, which saves {shared_bytes} bytes of VRAM.",
            tiles - textures
        )?;
        write!(f, "Its images would take {whole_bytes} bytes whole, at 8 bits.")
    }
}
