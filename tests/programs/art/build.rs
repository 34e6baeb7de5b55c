//! Compiles the fixtures as a manifest, and again as a gallery.

fn main() {
    clutch_assets::build("fixtures/art.toml");
    clutch_assets::build("fixtures/reserving.toml");
    clutch_assets::gallery(Some("fixtures/gallery".as_ref()), 1 << 20);
}
