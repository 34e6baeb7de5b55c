//! How quads must map texels to pixels along one side of a scaled sprite.

use clutch_core::math::Fixed;

/// The most that a sprite is enlarged, which keeps its corners within 16 bits.
const MAX_SCALE: u32 = Fixed::int(32).raw() as u32;

/// A run of texels, and the pixels that show it.
#[derive(Clone, Copy)]
pub struct Axis {
    pub first: i32,
    pub last: i32,
    pub pixels: i32,
    texels: i32,
    is_reversed: bool,
    /// The scale, to the nearest whole number.
    repeats: i32,
    /// Where its coordinate goes in a packet: 0 for u and 8 for v.
    shift: u32,
}

/// A pixel along an axis, and the texel there, shifted into place.
pub type Stop = (i32, u32);

impl Axis {
    /// `scale` is not negative.
    #[inline(always)]
    pub fn new(start: u8, texels: u16, scale: Fixed, shift: u32) -> Self {
        let scale = Fixed::from_raw((scale.raw() as u32).min(MAX_SCALE) as i32);
        let (first, texels) = (i32::from(start), i32::from(texels));
        let pixels = Fixed::from_raw(texels * scale.raw()).round();
        let (last, repeats) = (first + texels - 1, scale.round());
        Self { first, last, pixels, texels, is_reversed: false, repeats, shift }
    }

    #[inline(always)]
    pub fn reversed(self, reverse: bool) -> Self {
        match reverse {
            true => {
                Self { first: self.last, last: self.first, is_reversed: !self.is_reversed, ..self }
            }
            false => self,
        }
    }

    #[inline(always)]
    fn stop(self, pixel: i32, texel: i32) -> Stop {
        (pixel, (texel as u32) << self.shift)
    }

    /// Its two ends, if one quad can show the whole axis.
    ///
    /// The GPU rounds to the nearest texel and leaves out a quad's last pixel. So up to double
    /// size, the far edge must name the texel past the last, which is never read.
    #[inline(always)]
    pub fn ends(self) -> Option<[Stop; 2]> {
        let past = if self.is_reversed { self.last - 1 } else { self.last + 1 };
        let far = match self.repeats < 2 || self.pixels < 2 * self.texels {
            true => (past as u32 <= 255).then_some(past),
            false => (self.pixels != self.repeats * self.texels).then_some(self.last),
        };
        Some([self.stop(0, self.first), self.stop(self.pixels, far?)])
    }

    /// Stops between which quads give every texel its share of pixels. Some may repeat.
    #[inline(always)]
    pub fn stops(self) -> [Stop; 4] {
        if let Some([near, far]) = self.ends() {
            return [near, near, far, far];
        }
        let Self { first, last, pixels, .. } = self;
        let each = if pixels < 2 * self.texels { 1 } else { self.repeats };
        let head = (each - i32::from(self.is_reversed)) >> 1;
        let tail = pixels - each + head;
        [
            self.stop(0, first),
            self.stop(head, first),
            self.stop(tail, last),
            self.stop(pixels, last),
        ]
    }
}
