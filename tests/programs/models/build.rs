//! Converts the yard, and models that have one texture.

fn main() {
    for manifest in ["yard/assets.toml", "twins/twins.toml", "twins/single.toml"] {
        clutch_assets::build(manifest);
    }
}
