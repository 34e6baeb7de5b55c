//! Converts the font that text is timed in.

fn main() {
    clutch_assets::build("font.toml");
}
