//! Fades the picture itself.
//!
//! The GPU's blend modes cannot multiply, but its tint can. So the frame buffer is drawn over
//! itself as a tinted texture, and then the target colour's share is added.

use clutch_core::art::Depth;
use clutch_core::blend::Blend;
use clutch_core::clut::Clut;
use clutch_core::color::{Color, Rgb};
use clutch_core::math::Fixed;
use clutch_core::packet::ClearCache;
use clutch_core::point::Point;

use super::encoder::Encoder;
use super::frame::Frame;
use super::shape::Paint;
use super::sprite::Sprite;

/// A fade has as many steps as a palette's has.
const STEPS: u32 = 32;

impl Frame<'_> {
    /// Fades to black: see [`Self::fade_to`].
    #[inline]
    pub fn fade(&mut self, amount: Fixed) {
        self.fade_to(Rgb::BLACK, amount);
    }

    /// Moves all that is drawn so far in the viewport toward `color`, by an `amount` from 0 (not at
    /// all) to 1 (all the way). Unlike a palette effect, it reaches shapes, text and the background.
    ///
    /// Each channel comes within one step in 32 of what [`Effect::fade`](crate::Effect::fade) gives.
    #[inline]
    pub fn fade_to(&mut self, color: Rgb, amount: Fixed) {
        let step = (amount.clamp(Fixed::ZERO, Fixed::ONE) * STEPS as i32).round() as u32;
        if step > 0 {
            let top = self.buffer_top();
            self.encoder.with_copy(|encoder| encoder.fade(top, color, step));
        }
    }
}

impl Encoder {
    #[inline(never)]
    fn fade(&mut self, top: u32, color: Rgb, step: u32) {
        let (first, last) = (self.viewport.min, self.viewport.max);
        if step == STEPS {
            return self.push_rect(first, last, color.into());
        }
        // A tint of 128 leaves a channel as it is.
        self.tint_picture(top, (128 * (STEPS - step) / STEPS) as u8);

        // The GPU rounds the tint down. Rounding this up leaves pixels of `color` as they are.
        let share = |channel: u8| (u32::from(channel >> 3) * step).div_ceil(STEPS) as u8;
        let added = Color::new(share(color.r), share(color.g), share(color.b));
        if added != Color::TRANSPARENT {
            self.push_rect(first, last, Paint::from((added.to_rgb(), Blend::Add)));
        }
    }

    /// Multiplies the viewport by `tint`. Black pixels are transparent texels, and so stay black.
    fn tint_picture(&mut self, top: u32, tint: u8) {
        // The cache may still hold these pixels as an earlier fade read them.
        self.packets.push(ClearCache::NEW);
        let (mut at, last) = (self.viewport.min, self.viewport.max);
        while at.x() <= last.x() {
            let cell = self.viewport.origin + at + Point::new(0, top as i16);
            let size = last - at + Point::new(1, 1);
            // A sprite ends where its texture page does.
            let [x, y, width, height] = [cell.x(), cell.y(), size.x(), size.y()].map(|n| n as u16);
            let strip = Sprite::new(x, y, width, height, Depth::Sixteen);
            let strip = strip.tint(Rgb::new(tint, tint, tint));
            self.set_mode(strip.mode);
            self.packets.push_pieces(strip.packet(at.word(), Clut::NONE));
            at += Point::new(strip.width() as i16, 0);
        }
    }
}
