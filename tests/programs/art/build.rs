//! Compiles the fixtures as a manifest.

fn main() {
    clutch_assets::build("fixtures/art.toml");
    clutch_assets::build("fixtures/reserving.toml");
    clutch_assets::build("fixtures/pictures.toml");
    clutch_assets::build("fixtures/fonts.toml");
}
