//! Palette effects, and the engine that animates them.
//!
//! ```no_run
//! use clutch::{Color, Console, Effect, Error, Palette, Palettes, Texture, Time, Tween};
//!
//! fn play(console: &mut Console, sea: &Texture) -> Result<(), Error> {
//!     let mut palettes = Palettes::<4, 256>::new();
//!     let water = palettes.add(console, sea.clut())?;
//!     palettes.set(water, 0, Effect::cycle(1..8, Tween::looped(Time::millis(800))));
//!     palettes.set(Palette::ALL, 0, Effect::flash(Color::BLACK, Time::seconds(1))); // fade in
//!     loop {
//!         palettes.update(console.delta());
//!         let mut frame = console.frame();
//!         frame.sprite(sea, (40, 100), water.clut());
//!         frame.present_after(|gpu| palettes.upload(gpu));
//!     }
//! }
//! ```

pub use clutch_core::palette::*;

use crate::{Console, Error, Gpu, Rect};

/// Panics where [`Gpu::store_image`] and [`Gpu::load_image`] would fail.
impl VramAccess for Gpu {
    #[inline]
    fn read(&mut self, rect: Rect, words: &mut [u32]) {
        assert!(self.store_image(rect, words).is_ok(), "the words do not match the rectangle");
    }

    #[inline]
    fn write(&mut self, rect: Rect, words: &[u32]) {
        assert!(self.load_image(rect, words).is_ok(), "the words do not match the rectangle");
    }
}

impl VramAccess for Console {
    #[inline]
    fn read(&mut self, rect: Rect, words: &mut [u32]) {
        self.gpu().read(rect, words);
    }

    #[inline]
    fn write(&mut self, rect: Rect, words: &[u32]) {
        self.gpu().write(rect, words);
    }
}

impl From<PaletteError> for Error {
    #[inline]
    fn from(error: PaletteError) -> Self {
        match error {
            PaletteError::Vram(error) => Self::Vram(error),
            _ => Self::Other(error.message()),
        }
    }
}
