//! Converts what the manifest lists.

fn main() {
    clutch_assets::build("assets.toml");
}
