//! Making palettes.

use super::MAX_ENTRIES;
use crate::color::Color;
use crate::math::Rng;

/// `N` colours, at most 256, spaced evenly through 1 to 256 `stops`. Black is [`Color::BLACK`],
/// and no other entry has the blend flag.
///
/// ```
/// use clutch_core::{color::Color, palette::gradient};
///
/// const FIRE: [Color; 16] = gradient(&[Color::BLACK, Color::hex(0xFF4000), Color::WHITE]);
/// assert_eq!(FIRE[15], Color::WHITE);
/// ```
pub const fn gradient<const N: usize>(stops: &[Color]) -> [Color; N] {
    const { assert!(N <= MAX_ENTRIES, "a palette has at most 256 entries") };
    let mut colors = [Color::BLACK; N];
    if let Some(gradient) = Gradient::new(stops, N.saturating_sub(1) as u32) {
        let mut entry = 0;
        while entry < N {
            colors[entry] = gradient.at(entry as u32).or(Color::BLACK);
            entry += 1;
        }
    }
    colors
}

/// `N` greys, at most 256, from black to white.
pub const fn greys<const N: usize>() -> [Color; N] {
    gradient(&[Color::BLACK, Color::WHITE])
}

/// `N` unrelated solid colours, the same for the same `seed`. For a new look that suits existing
/// art, use [`Effect::variant`](super::Effect::variant).
pub const fn random<const N: usize>(seed: u32) -> [Color; N] {
    let mut rng = Rng::new(seed);
    let mut colors = [Color::BLACK; N];
    let mut entry = 0;
    while entry < N {
        colors[entry] = Color((rng.bits() >> 17) as u16).or(Color::BLACK);
        entry += 1;
    }
    colors
}

/// Evenly spaced stops, stretched over the positions from 0 to some last one.
pub(super) struct Gradient<'a> {
    stops: &'a [Color],
    /// Stops per position, with 23 fraction bits.
    stride: u32,
}

impl<'a> Gradient<'a> {
    /// `last` is below 4096. There is no gradient without a stop.
    #[inline]
    pub const fn new(stops: &'a [Color], last: u32) -> Option<Self> {
        let kept = if stops.len() < MAX_ENTRIES { stops.len() } else { MAX_ENTRIES };
        let Some(gaps) = (kept as u32).checked_sub(1) else { return None };
        let stride = if last == 0 { 0 } else { (gaps << 23).div_ceil(last) };
        Some(Self { stops: stops.split_at(kept).0, stride })
    }

    /// The channels at `position`, with no flag; black comes out as zero.
    #[inline(always)]
    pub const fn at(&self, position: u32) -> Color {
        // Red in the low half and blue in the high, with room for ten fraction bits above each.
        const fn split(color: Color) -> [u32; 2] {
            let word = color.0 as u32;
            [(word | word << 6 & 0x001F_0000) & 0x001F_001F, word & 0x03E0]
        }
        const fn part(from: u32, to: u32, share: u32) -> u32 {
            share.wrapping_mul(to.wrapping_sub(from)).wrapping_add(from << 10)
        }
        let along = position * self.stride;
        let (stop, share) = ((along >> 23) as usize, along >> 13 & 0x3FF);
        let from = split(self.stops[stop]);
        let to = if stop + 1 < self.stops.len() { split(self.stops[stop + 1]) } else { from };
        let outer = part(from[0], to[0], share) + 0x0200_0200;
        let green = part(from[1], to[1], share) + (0x0200 << 5);
        Color((outer >> 10 & 0x001F | green >> 10 & 0x03E0 | outer >> 16 & 0x7C00) as u16)
    }
}
