//! Packs a level for the disc.

fn main() {
    clutch_assets::build("level.toml");
}
