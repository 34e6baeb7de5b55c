//! Compiles one list of art and models for the executable and for the disc, two odd levels, and maps.

fn main() {
    for manifest in ["embedded.toml", "stored.toml", "crumbs.toml", "empty.toml"] {
        clutch_assets::build(manifest);
    }
    clutch_assets::build_together(&["maps/embedded_maps.toml", "maps/stored_maps.toml"]);
}
