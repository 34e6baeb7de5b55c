//! Packs the art that the manifest lists.

fn main() {
    clutch_assets::build("assets/assets.toml");
}
