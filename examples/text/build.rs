//! Converts the fonts and the art.

fn main() {
    clutch_assets::build("assets/assets.toml");
    clutch_assets::build("assets/fonts.toml");
}
