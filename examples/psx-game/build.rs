//! Turns the manifest's art into constants.

fn main() {
    clutch_assets::build("assets.toml");
}
