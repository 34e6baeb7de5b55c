//! A TMD that parses prepares into the promised storage, and keeps every face.

#![no_main]

use clutch_core::art::Depth;
use clutch_core::model::{MeshBuilder, MissingTextures, ModelError, TextureSource, Tmd};
use clutch_core::rect::Rect;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(tmd) = Tmd::parse(bytes) else { return };
    let primitives = tmd.objects().map(|object| object.primitive_count()).sum();
    let sources = [Depth::Four, Depth::Eight, Depth::Sixteen].map(|depth| TextureSource {
        pixels: Rect::new(640, 0, 100, 300),
        clut: Rect::new(0, 480, 256, 4),
        depth,
        spare_rows: 5,
    });
    let mut storage = vec![0; MeshBuilder::most_words(tmd.object_count(), primitives)];
    let mut builder = MeshBuilder::new(&mut storage);
    match builder.add_tmd(&tmd, &sources, MissingTextures::White) {
        Err(ModelError::Unsupported(..)) => return,
        added => added.unwrap(),
    }
    let faces = builder.finish().unwrap().iter().flat_map(|mesh| mesh.faces()).count();
    assert!((primitives..=2 * primitives).contains(&faces));
});
