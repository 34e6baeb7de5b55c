//! Any map converts and draws, or is refused. Every image that it names is the same one, and every
//! other file is the map itself.

#![no_main]

use std::path::Path;

use clutch_assets::map::{Map, Settings};
use clutch_core::time::Time;

const TILES: &[u8] = include_bytes!("../../assets/meadow/tiles.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let is_image = |path: &Path| clutch_assets::extension(path) == "png";
    let read = |path: &Path| Ok(if is_image(path) { TILES } else { bytes }.to_vec());
    // The name leaves the contents to say which editor wrote it.
    if let Ok(map) = Map::open_with(&Settings::new("map.json"), &read) {
        let (width, height) = map.level(0).size();
        if width * height < 1 << 18 {
            let _ = map.picture(0, Time::seconds(1));
        }
    }
});
