//! How quads must map texels to pixels along one side of a scaled sprite.

use core::ops::Range;

use clutch_core::math::Fixed;

/// Above this scale, the GPU's steps through a texture are too rough to place a texel's edges.
const FINEST_SCALE: i32 = 32;
/// From this scale on, the half texel that a single quad loses at each end would be plain to see.
const PLAIN_SCALE: i32 = 4;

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

/// A place along an axis where a quad starts or ends.
#[derive(Clone, Copy)]
pub struct Stop {
    pub pixel: i32,
    /// The texel there, shifted into its place in a packet.
    pub texel: u32,
}

impl Axis {
    /// `scale` is not negative.
    #[inline(always)]
    pub fn new(start: u8, texels: u16, scale: Fixed, shift: u32) -> Self {
        // The product may not fit a `Fixed`.
        let product = u64::from(texels) * u64::from(scale.raw() as u32);
        let pixels = ((product + Fixed::HALF.raw() as u64) >> Fixed::FRACTION_BITS) as i32;
        let (first, texels) = (i32::from(start), i32::from(texels));
        let (last, repeats) = (first + texels - 1, scale.round());
        Self { first, last, pixels, texels, is_reversed: false, repeats, shift }
    }

    /// Whether its texels are so large that each needs a quad of its own.
    #[inline(always)]
    pub fn is_coarse(self) -> bool {
        self.repeats > FINEST_SCALE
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
        Stop { pixel, texel: (texel as u32) << self.shift }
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
            false => (self.pixels != self.repeats * self.texels && self.repeats < PLAIN_SCALE)
                .then_some(self.last),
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

    /// The [`Self::stops`] of runs of texels that cover `pixels`, and reach little beyond them.
    pub fn parts(self, pixels: Range<i32>) -> impl Iterator<Item = [Stop; 4]> {
        let share = |pixel: i32| pixel.clamp(0, self.pixels) as u64 * self.texels as u64;
        let first = (share(pixels.start) / self.pixels as u64) as i32;
        let end = share(pixels.end).div_ceil(self.pixels as u64) as i32;
        let count = if self.is_coarse() { 1 } else { (end - first).max(1) };
        (first..end).step_by(count as usize).map(move |index| {
            let (start, end) = (self.start_of(index), self.start_of(index + count));
            let (first, last) = (self.texel(index), self.texel(index + count - 1));
            if self.is_coarse() {
                return self.span(start.max(pixels.start)..end.min(pixels.end), first, last);
            }
            let (pixels, repeats) = (end - start, (end - start + count / 2) / count);
            let part = Self { first, last, pixels, texels: count, repeats, ..self };
            part.stops().map(|stop| Stop { pixel: start + stop.pixel, ..stop })
        })
    }

    /// As [`Self::parts`], for a sprite that is turned. Unless it is coarse, it stays one span.
    pub fn turned_parts(self, pixels: Range<i32>) -> impl Iterator<Item = [Stop; 4]> {
        let whole = (!self.is_coarse()).then(|| self.span(0..self.pixels, self.first, self.last));
        whole.into_iter().chain(self.parts(if self.is_coarse() { pixels } else { 0..0 }))
    }

    fn span(self, pixels: Range<i32>, first: i32, last: i32) -> [Stop; 4] {
        let (near, far) = (self.stop(pixels.start, first), self.stop(pixels.end, last));
        [near, near, far, far]
    }

    /// The texel that is drawn `index` places from the start.
    fn texel(self, index: i32) -> i32 {
        self.first + if self.is_reversed { -index } else { index }
    }

    /// The pixel at which that texel starts.
    fn start_of(self, index: i32) -> i32 {
        let (each, extra) = (self.pixels / self.texels, self.pixels % self.texels);
        index * each + (index * extra + self.texels / 2) / self.texels
    }
}
