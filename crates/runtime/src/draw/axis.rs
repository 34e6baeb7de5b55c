//! How quads must map texels to pixels along one side of a scaled sprite.

use clutch_core::math::Fixed;

/// The most that a sprite is enlarged, which keeps its corners within 16 bits.
const MAX_SCALE: i32 = Fixed::int(32).raw();

/// A run of texels, and the pixels that show it.
#[derive(Clone, Copy)]
pub struct Axis {
    pub first: i32,
    pub last: i32,
    pub pixels: i32,
    /// Where its coordinate goes in a packet: 0 for u and 8 for v.
    shift: u32,
}

/// A pixel along an axis, and the texel there, shifted into place.
pub type Stop = (i16, u32);

impl Axis {
    #[inline(always)]
    pub fn new(start: u8, texels: u16, scale: Fixed, shift: u32) -> Self {
        let factor = scale.raw().unsigned_abs().min(MAX_SCALE as u32) as i32;
        let pixels = Fixed::from_raw(i32::from(texels) * factor).round();
        let first = i32::from(start);
        let axis = Self { first, last: first + i32::from(texels) - 1, pixels, shift };
        if scale < Fixed::ZERO {
            axis.reversed()
        } else {
            axis
        }
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { first: self.last, last: self.first, ..self }
    }

    #[inline(always)]
    pub fn stop(self, pixel: i32, texel: i32) -> Stop {
        (pixel as i16, (texel as u32) << self.shift)
    }

    /// The texel to give the far edge, if one quad can show the whole axis.
    ///
    /// The GPU rounds to the nearest texel and leaves out a quad's last pixel. So up to double
    /// size, the edge must name the texel past the last, which is never read.
    #[inline(always)]
    pub fn far_texel(self) -> Option<i32> {
        let past = if self.last < self.first { self.last - 1 } else { self.last + 1 };
        let texels = (past - self.first).abs();
        if self.pixels < 2 * texels {
            (past as u32 <= 255).then_some(past)
        } else {
            (self.pixels % texels != 0).then_some(self.last)
        }
    }

    /// Stops between which quads give every texel its share of pixels. Some may repeat.
    pub fn stops(self) -> [Stop; 4] {
        let Self { first, last, pixels, .. } = self;
        let (head, tail, end) = match self.far_texel() {
            Some(far) => (0, pixels, far),
            None => {
                let each = (pixels / ((last - first).abs() + 1)).max(1);
                let head = (each - i32::from(last < first)) / 2;
                (head, pixels - each + head, last)
            }
        };
        [self.stop(0, first), self.stop(head, first), self.stop(tail, end), self.stop(pixels, end)]
    }
}
