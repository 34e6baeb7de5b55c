//! The last frame, as art.

use core::ops::Deref;

use clutch_core::clut::Clut;
use clutch_core::color::Color;
use clutch_core::rect::Rect;

use super::mosaic::Mosaic;
use super::{filled, Depth, Home, Picture, Release, PAGE_TEXELS};
use crate::draw::{Draw, Frame, Position};
use crate::video::transfer::Transfer;
use crate::{palette, Console, Effect, Error, Gpu, Time, Vram};

/// How many pixels go through RAM at a time, while an effect is applied.
const BATCH: usize = 2048;

/// A copy of the screen in VRAM, for a pause screen or a transition. It derefs to a 16-bit [`Mosaic`].
///
/// Every pixel has the blend flag. So black is drawn, and under a blend mode all of it mixes.
///
/// ```no_run
/// use clutch::{Clut, Console, Effect, Error, Rgb};
///
/// fn pause(console: &mut Console) -> Result<(), Error> {
///     let still = console.capture()?;
///     still.apply(console.gpu(), &[Effect::grey()]);
///     let mut frame = console.frame();
///     frame.sprite(&still, (0, 0), Clut::NONE);
///     frame.text((142, 116), Rgb::WHITE, "Paused");
///     frame.present();
///     console.free(still);
///     Ok(())
/// }
/// ```
#[derive(Debug)]
pub struct Capture(Mosaic);

impl Console {
    /// Copies the last frame presented to free VRAM: 150 KiB of it, at 320×240.
    pub fn capture(&mut self) -> Result<Capture, Error> {
        let Rect { width, height, .. } = self.last_frame();
        let mosaic = filled(Mosaic::empty(width, height)?, self.vram(), |mosaic, vram| {
            for ((x, _), texture) in Picture::corners(width, height).zip(&mut mosaic.textures.0) {
                let size = ((width - x).min(PAGE_TEXELS), height);
                texture.allocate(vram, size, Depth::Sixteen, Home::ANYWHERE)?;
            }
            Ok(())
        });
        let capture = Capture(mosaic?);
        capture.retake(self);
        Ok(capture)
    }
}

impl Capture {
    /// Copies the last frame presented in place of what it holds.
    pub fn retake(&self, console: &mut Console) {
        let (screen, mut transfer) = (console.last_frame(), Transfer::begin());
        for (corner, texture) in self.pieces() {
            let to = texture.rect();
            let from = Rect { x: screen.x + corner.x() as u16, y: screen.y, ..to };
            transfer.copy_flagged(from, (to.x, to.y));
        }
    }

    /// Changes its pixels by each of `effects` in turn, as they stand when they begin. That takes
    /// a few frames. Use the effects that treat every colour alike, as a picture has no entries.
    pub fn apply(&self, gpu: &mut Gpu, effects: &[Effect]) {
        let mut words = [0_u32; BATCH / 2];
        let pixels: &mut [Color] = bytemuck::must_cast_slice_mut(&mut words);
        for whole in self.pieces().map(|(_, texture)| texture.rect()) {
            let rows = BATCH as u16 / whole.width;
            for top in (0..whole.height).step_by(rows.into()) {
                let rect = Rect { y: whole.y + top, height: rows.min(whole.height - top), ..whole };
                let pixels = &mut pixels[..rect.area()];
                // Neither transfer can fail, as the pixels match a rectangle that was allocated.
                let _ = gpu.store_image(rect, pixels);
                palette::apply(effects, Time::ZERO, pixels);
                let _ = gpu.load_image(rect, pixels);
            }
        }
    }
}

impl Deref for Capture {
    type Target = Mosaic;

    #[inline]
    fn deref(&self) -> &Mosaic {
        &self.0
    }
}

impl Draw for Capture {
    #[inline]
    fn draw(&self, frame: &mut Frame, at: impl Position, clut: Clut) {
        self.0.draw(frame, at, clut);
    }
}

impl Release for Capture {
    fn release(self, vram: &mut Vram) {
        self.0.release(vram);
    }
}
