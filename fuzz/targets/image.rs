//! Any image or palette is refused, or converts to files that read back with the same words.

#![no_main]

use clutch_assets::{Converted, Image, Options};

/// Larger images are only slower.
const MOST_PIXELS: usize = 1 << 14;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let extension = ["", "act", "aco", "pal", "tga", "hex", "txt"][bytes.len() % 7];
    let Ok(image) = Image::decode_as(bytes, extension) else { return };
    if image.width() * image.height() * image.frames.len() > MOST_PIXELS {
        return;
    }
    let Ok(art) = Converted::new(image, &Options::default()) else { return };
    let again = Image::decode(&art.to_tim().unwrap()).unwrap();
    assert_eq!(Converted::new(again, &Options::default()).unwrap().palettes(), art.palettes());
    Image::decode(&art.to_png().unwrap()).unwrap();
});
