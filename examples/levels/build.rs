//! Packs the art that stays in the executable, and each level's for the disc.

fn main() {
    clutch_assets::build("assets/common.toml");
    clutch_assets::build("assets/lake.toml");
    clutch_assets::build("assets/reef.toml");
}
