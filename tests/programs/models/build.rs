//! Converts the yard.

fn main() {
    clutch_assets::build("yard/assets.toml");
}
