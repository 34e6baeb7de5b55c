//! Packs what stays in the executable, and each cave for the disc.

fn main() {
    // Built together, the maps share one `map::Kind`, so one function spawns the creatures of all.
    clutch_assets::build_together(&[
        "assets/assets.toml",
        "assets/caves/shallows.toml",
        "assets/caves/vents.toml",
        "assets/caves/abyss.toml",
    ]);
}
