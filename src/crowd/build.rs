//! Prepares the people and their square.

fn main() {
    clutch_assets::build("../../assets/crowd/crowd.toml");
}
