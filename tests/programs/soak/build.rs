//! Packs the sounds and the save, and a level for the disc.

fn main() {
    clutch_assets::build("assets.toml");
    clutch_assets::build("level.toml");
}
