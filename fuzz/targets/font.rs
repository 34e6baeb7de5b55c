//! Any TTF, OTF or BMFont is refused, or compiles to some characters. `a.png` is beside it.

#![no_main]

use std::fs;

use clutch_assets::font::Compiled;

const PAGE: &[u8] = include_bytes!("../../assets/meadow/tiles.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.fnt");
    fs::write(&path, bytes).unwrap();
    fs::write(folder.path().join("a.png"), PAGE).unwrap();
    if let Ok(font) = Compiled::open(&path, &[]) {
        assert!(!font.characters.is_empty() && !font.textures.is_empty());
    }
});
