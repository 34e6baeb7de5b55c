//! Compiles every Rust snippet of the README and `docs/`.

/// The showcase's art, for snippets to draw.
pub mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
