//! Making palettes.

use super::action::FULL_MIX;
use super::entries::MAX_ENTRIES;
use super::kernel::mix::mix_one;
use super::kernel::pair::Multiplier;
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
        gradient.fill(&mut colors);
    }
    let mut entry = 0;
    while entry < N {
        colors[entry] = colors[entry].or(Color::BLACK);
        entry += 1;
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

/// A 32nd of the way from one stop to the next, as a stride.
const STEP: u32 = (1 << 23) / FULL_MIX;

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

    /// Writes the colours from position 0 on, by steps and so faster than [`Self::at`] would.
    /// Black comes out as zero.
    pub const fn fill(&self, mut colors: &mut [Color]) {
        /// A channel at `along` past its stop, and its step; both with 23 fraction bits.
        const fn line(from: u8, to: u8, along: u32, stride: u32) -> (u32, u32) {
            let rise = (to as u32).wrapping_sub(from as u32);
            let start = ((from as u32) << 23) + (1 << 22);
            (start.wrapping_add(rise.wrapping_mul(along)), rise.wrapping_mul(stride))
        }
        let (mut stops, mut along) = (self.stops, 0);
        while let ([from, later @ ..], false) = (stops, colors.is_empty()) {
            let (to, from) =
                (if let [to, ..] = later { *to } else { *from }.channels(), from.channels());
            let (mut red, red_step) = line(from[0], to[0], along, self.stride);
            let (mut green, green_step) = line(from[1], to[1], along, self.stride);
            let (mut blue, blue_step) = line(from[2], to[2], along, self.stride);
            // The positions before the next stop.
            let ahead =
                (((1 << 23) - 1 + self.stride).saturating_sub(along)).checked_div(self.stride);
            let count = match ahead {
                Some(count) if (count as usize) < colors.len() => count as usize,
                _ => colors.len(),
            };
            let mut run;
            (run, colors) = colors.split_at_mut(count);
            while let [color, rest @ ..] = run {
                *color = Color((red >> 23 | green >> 18 & 0x03E0 | blue >> 13 & 0x7C00) as u16);
                (red, green) = (red.wrapping_add(red_step), green.wrapping_add(green_step));
                (blue, run) = (blue.wrapping_add(blue_step), rest);
            }
            along += count as u32 * self.stride;
            (stops, along) = (later, along.wrapping_sub(1 << 23));
        }
    }

    /// How many steps it has, at 32 from each stop to the next.
    #[inline(always)]
    pub fn steps(&self) -> usize {
        (self.stops.len() - 1) * FULL_MIX as usize + 1
    }

    /// The same gradient, with a position for each step.
    #[inline(always)]
    pub fn by_steps(&self) -> Self {
        Self { stride: STEP, ..*self }
    }

    /// The step nearest to `position`.
    #[inline(always)]
    pub fn step(&self, position: u32) -> u32 {
        (position * self.stride + STEP / 2) / STEP
    }

    /// The channels at `step`, with no flag; black comes out as zero.
    #[inline(always)]
    pub fn at(&self, by: Multiplier, step: u32) -> Color {
        let stop = (step / FULL_MIX) as usize;
        let from = self.stops.get(stop).copied().unwrap_or_default();
        mix_one(by, from, self.stops.get(stop + 1).copied().unwrap_or(from), step % FULL_MIX)
    }
}
