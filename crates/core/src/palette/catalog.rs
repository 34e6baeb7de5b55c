//! Every effect. Numbers outside their stated range count as its nearer end.

use core::ops::Range;

use super::action::Args;
use super::effect::Effect;
use super::kernel::matrix::Matrix;
use super::kernel::{cycle, fade, flags, linear, mix, replace};
use super::strength::clamp;
use super::tween::{Ease, Tween};
use crate::color::Color;
use crate::math::Rng;
use crate::order::Order;
use crate::time::Time;

/// Effects on each colour by itself.
impl<'a> Effect<'a> {
    /// Changes nothing, at any amount. Setting it on a layer clears that.
    pub const NONE: Self = Self::new(|pass, _, _| pass.finish(), Args::Nothing);

    /// Turns every colour into `color`.
    #[inline]
    pub const fn fade(color: Color) -> Self {
        Self::new(fade::fade, Args::Color(color))
    }

    /// Adds -100 to 100 percent of white.
    #[inline]
    pub const fn brightness(percent: i32) -> Self {
        Self::add(percent, percent, percent)
    }

    /// Adds -100 to 100 percent of full strength to each channel.
    #[inline]
    pub const fn add(red: i32, green: i32, blue: i32) -> Self {
        const fn offset(percent: i32) -> i16 {
            (clamp(percent, -100, 100) * 31 * 256 / 100) as i16
        }
        Self::new(linear::add, Args::Offsets([offset(red), offset(green), offset(blue)]))
    }

    /// Scales each channel to 0 to 400 percent of what it was.
    #[inline]
    pub const fn multiply(red: i32, green: i32, blue: i32) -> Self {
        let gains = [share(red, 0, 400), share(green, 0, 400), share(blue, 0, 400)];
        Self::new(linear::matrix, Args::Matrix(Matrix::diagonal(gains, 0)))
    }

    /// Moves channels away from mid-grey by up to 300 percent, or toward it, down to -100.
    #[inline]
    pub const fn contrast(percent: i32) -> Self {
        let more = share(percent, -100, 300);
        Self::new(linear::matrix, Args::Matrix(Matrix::diagonal([4096 + more; 3], -more / 2)))
    }

    /// Moves colours away from their own grey by up to 300 percent, or toward it, down to -100.
    #[inline]
    pub const fn saturation(percent: i32) -> Self {
        Self::new(linear::saturate, Args::Gain(share(percent, -100, 300)))
    }

    /// Turns each colour into its luminance: (38 red + 75 green + 15 blue) / 128.
    #[inline]
    pub const fn grey() -> Self {
        Self::new(mix::grey, Args::None)
    }

    /// Turns colours about the grey axis by -360 to 360 degrees; 120 takes red to green.
    #[inline]
    pub const fn hue(degrees: i32) -> Self {
        let turn = clamp(degrees, -360, 360) * 4096 / 360;
        Self::new(linear::hue, Args::Turn(turn as i16, linear::hue_factors(turn)))
    }

    /// Makes a negative.
    #[inline]
    pub const fn invert() -> Self {
        Self::new(mix::invert, Args::None)
    }

    /// Reorders the channels.
    #[inline]
    pub const fn permute(order: Order) -> Self {
        Self::new(mix::permute, Args::Order(order))
    }

    /// Mixes the channels. The rows make red, green and blue; each holds the percent taken from
    /// red, green and blue (-200 to 200), then the percent of full strength added (-100 to 100).
    #[inline]
    pub const fn matrix(rows: [[i32; 4]; 3]) -> Self {
        const fn row([red, green, blue, offset]: [i32; 4]) -> [i16; 4] {
            let offset = share(offset, -100, 100);
            [share(red, -200, 200), share(green, -200, 200), share(blue, -200, 200), offset]
        }
        Self::new(
            linear::matrix,
            Args::Matrix(Matrix::new([row(rows[0]), row(rows[1]), row(rows[2])])),
        )
    }

    /// A random recolouring, the same for the same `seed`. One change of hue, saturation and
    /// lightness goes over all the colours, so ramps stay ramps and greys stay grey.
    pub const fn variant(seed: u32) -> Self {
        let mut rng = Rng::new(seed);
        // Never so near a whole turn that the variant looks like the original.
        let turn = rng.range(340..4096 - 340);
        let matrix = Matrix::recolor(turn, rng.range(2900..5300), rng.range(3500..4700));
        Self::new(linear::matrix, Args::Matrix(matrix))
    }

    /// Replaces each colour by the point of a gradient that its luminance picks. Up to 256 `stops`
    /// are spaced evenly, from what black becomes to what white becomes.
    #[inline]
    pub const fn gradient_map(stops: &'a [Color]) -> Self {
        Self::new(replace::gradient_map, Args::Stops(stops))
    }

    /// Replaces each colour by what `function` makes of it. The colour rules still hold.
    #[inline]
    pub const fn custom(function: fn(Color) -> Color) -> Self {
        Self::new(mix::custom, Args::Function(function))
    }

    /// Shows the palette's own colours for half of each `period`, then `color`.
    #[inline]
    pub const fn blink(color: Color, period: Time) -> Self {
        Self::fade(color).animate(Tween::looped(period).ease(Ease::Jump))
    }

    /// Swells to [`Self::brightness`] of `percent` and back in each `period`.
    #[inline]
    pub const fn pulse(percent: i32, period: Time) -> Self {
        let each_way = period.half();
        Self::brightness(percent).animate(Tween::to_and_fro(each_way).ease(Ease::InOut))
    }

    /// Starts as `color` and dies away over `duration`, as when something is hit.
    #[inline]
    pub const fn flash(color: Color, duration: Time) -> Self {
        Self::fade(color).animate(Tween::once(duration).reversed())
    }
}

/// Effects that depend on an entry's place.
impl<'a> Effect<'a> {
    /// Turns each entry into the same entry of `palette`. Entries past its end stay as they are.
    #[inline]
    pub const fn blend(palette: &'a [Color]) -> Self {
        Self::new(replace::blend, Args::Colors(palette))
    }

    /// Shows the palette's own colours and then each of up to 255 `palettes`, for equal shares of
    /// `tween`. If it is [`Self::smooth`] and the tween loops, the last blends into the first.
    #[inline]
    pub const fn sequence(palettes: &'a [&'a [Color]], tween: Tween) -> Self {
        let kept = if palettes.len() < 255 { palettes.len() } else { 255 };
        Self::new(replace::sequence, Args::Sequence(palettes.split_at(kept).0)).animate(tween)
    }

    /// Moves the colours of `entries` toward higher indices, wrapping, once round as `tween` goes
    /// from 0 to 1. A transparent entry stays so, and passes on the colour before it.
    #[inline]
    pub const fn cycle(entries: Range<usize>, tween: Tween) -> Self {
        Self::new(cycle::cycle, Args::Cycle).on(entries).animate(tween)
    }

    /// Replaces the entries by a gradient through up to 256 `stops`, from the first entry to the
    /// last. With [`Self::on`] it makes team colours.
    #[inline]
    pub const fn ramp(stops: &'a [Color]) -> Self {
        Self::new(replace::ramp, Args::Colors(stops))
    }

    /// Makes entries transparent. The amount is the share of them, from the first: a dissolve.
    #[inline]
    pub const fn hide() -> Self {
        Self::new(flags::hide, Args::Count)
    }

    /// Sets the blend flag, so that a sprite drawn with a blend mode lets the picture through.
    /// The amount is the share of the entries, from the first.
    #[inline]
    pub const fn ghost() -> Self {
        Self::new(flags::ghost, Args::Count)
    }

    /// Clears the blend flag. The amount is the share of the entries, from the first.
    #[inline]
    pub const fn solid() -> Self {
        Self::new(flags::solid, Args::Count)
    }
}

/// `percent`, held between `low` and `high`, in 4096ths.
#[inline]
const fn share(percent: i32, low: i32, high: i32) -> i16 {
    (clamp(percent, low, high) * 4096 / 100) as i16
}
