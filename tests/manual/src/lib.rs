//! Compiles every Rust snippet of the README and `docs/`.

/// The showcase's art, for snippets to draw.
pub mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
    include!(concat!(env!("OUT_DIR"), "/saves.rs"));
}

/// A level on the disc, for snippets to load.
pub mod lake {
    include!(concat!(env!("OUT_DIR"), "/lake.rs"));
}

/// A map, for snippets to walk in.
pub mod meadow {
    include!(concat!(env!("OUT_DIR"), "/meadow.rs"));
}

/// Fonts, for snippets to write in.
pub mod fonts {
    include!(concat!(env!("OUT_DIR"), "/fonts.rs"));
}

/// The platformer's hero, level and coin.
pub mod platformer {
    include!(concat!(env!("OUT_DIR"), "/platformer.rs"));
}

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
