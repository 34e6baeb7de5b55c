//! Compiles one list of art and models for the executable and for the disc, and two odd levels.

fn main() {
    for manifest in ["embedded.toml", "stored.toml", "crumbs.toml", "empty.toml"] {
        clutch_assets::build(manifest);
    }
}
