//! Compiles every Rust snippet of the README and `docs/`, and checks their links.

#[cfg(test)]
mod links;

/// Art, sounds, a map, fonts and a save, for snippets to use.
pub mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    include!(concat!(env!("OUT_DIR"), "/extras.rs"));
    include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
    include!(concat!(env!("OUT_DIR"), "/meadow.rs"));
}

/// A level on the disc, for snippets to load.
pub mod lake {
    include!(concat!(env!("OUT_DIR"), "/lake.rs"));
}

/// The platformer's hero, level and coin.
pub mod platformer {
    include!(concat!(env!("OUT_DIR"), "/platformer.rs"));
}

/// The modules of a game in 3D.
pub mod in_3d {
    pub use crate::platformer as assets;
}

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
