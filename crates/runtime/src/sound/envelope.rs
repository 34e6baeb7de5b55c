//! How an effect's volume rises and falls.

use clutch_core::math::Fixed;
use clutch_core::sound::OUTPUT_RATE;
use clutch_core::time::Time;

/// How an effect's volume rises, falls while it plays, and dies away once it is stopped. The
/// hardware does this, at no cost to the CPU. Make one a constant, since it takes some working out.
///
/// ```
/// use clutch::math::Fixed;
/// use clutch::sound::Envelope;
/// use clutch::Time;
///
/// const SWELL: Envelope = Envelope::FLAT
///     .attack(Time::millis(300))
///     .decay(Time::millis(200), Fixed::HALF)
///     .release(Time::millis(750));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope(u32);

impl Envelope {
    /// At full volume from the start, and silent 3 ms after it is stopped, so that it does not click.
    pub const FLAT: Self = Self(6 << 16 | 0xFF);

    /// Rises evenly from silence over `time`, which is met within 10% and is at most 12 seconds.
    pub const fn attack(self, time: Time) -> Self {
        const fn length(rate: u32) -> u32 {
            (16 << (rate / 4)) / (7 - rate % 4)
        }
        let mut rate = 0;
        while rate < 4 * 17 + 3 && (length(rate) + length(rate + 1)) / 2 < samples(time) {
            rate += 1;
        }
        Self(self.0 & !0xFF00 | rate << 8)
    }

    /// Then falls towards silence, by two thirds in each `time`, but holds at `level`. That is in
    /// sixteenths, and at least one. The time is at most 1.5 seconds.
    pub const fn decay(self, time: Time, level: Fixed) -> Self {
        const HOLD: u32 = 0x7F << 22;
        let sixteenths = (level.raw() + 128) >> 8;
        if sixteenths >= 16 {
            return Self(self.0 & !HOLD | 0xFF);
        }
        let level = if sixteenths < 1 { 0 } else { sixteenths as u32 - 1 };
        Self(self.0 & !0xFF | HOLD | shift(time, 15) << 4 | level)
    }

    /// Once it is stopped, falls evenly to silence in `time` from full volume, up to 24 seconds.
    pub const fn release(self, time: Time) -> Self {
        Self(self.0 & !(0x1F << 16) | shift(time, 19) << 16)
    }

    #[inline(always)]
    pub(super) const fn bits(self) -> u32 {
        self.0
    }
}

const fn samples(time: Time) -> u32 {
    time.as_millis().saturating_mul(OUTPUT_RATE / 100) / 10
}

/// A decay or a release lasts a power of two samples. This is the nearest to `time`.
const fn shift(time: Time, most: u32) -> u32 {
    let mut shift = 0;
    while shift < most && 3 << shift < samples(time) {
        shift += 1;
    }
    shift
}
