//! Any glTF or OBJ is refused, or compiles to meshes that can be walked. An OBJ is its own
//! library of materials, and `a.png` is beside it.

#![no_main]

use std::fs;

use clutch_assets::model::Compiled;

const TEXTURE: &[u8] = include_bytes!("../../assets/meadow/tiles.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(if bytes.starts_with(b"{") { "a.gltf" } else { "a.obj" });
    fs::write(&path, bytes).unwrap();
    fs::write(folder.path().join("a.mtl"), bytes).unwrap();
    fs::write(folder.path().join("a.png"), TEXTURE).unwrap();
    if let Ok(model) = Compiled::open(&path) {
        assert!(model.meshes().iter().flat_map(|mesh| mesh.faces()).count() > 0);
    }
});
