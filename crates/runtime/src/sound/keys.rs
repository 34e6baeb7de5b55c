//! Keying voices on and off.
//!
//! The processor looks at its key registers once a sample, so a second write within that time
//! replaces the first. A write therefore repeats the voices of one just before it. That can start a
//! voice twice, but only before it has been heard.

use crate::hw::{spu, timer};

/// A sample lasts a third of a scanline, so it can span two.
const SAME_SAMPLE: u16 = 1;
/// A key-off is lost until the voice has got going, about five samples after its key-on.
const STARTING: u16 = 3;

pub struct Keys {
    /// The voices of the last key-on, and the scanline count then.
    on: (u32, u16),
    /// The voices that have been keyed off since.
    off: u32,
}

impl Keys {
    pub const NEW: Self = Self { on: (0, 0), off: 0 };

    /// Whether the processor has certainly taken the last key-on.
    #[inline(always)]
    pub fn is_settled(&self, now: u16) -> bool {
        now.wrapping_sub(self.on.1) > SAME_SAMPLE
    }

    /// Starts `voices`. The scanline count is `now`.
    #[inline(always)]
    pub fn on(&mut self, voices: u32, now: u16) {
        let earlier = if self.is_settled(now) { 0 } else { self.just_started(now) };
        self.on_alone(voices | earlier, now);
    }

    /// As [`Self::on`], once the last key-on [is settled](Self::is_settled).
    #[inline(always)]
    pub fn on_alone(&mut self, voices: u32, now: u16) {
        // Asking clears it, so that it next tells of a wrap since this write.
        timer::scanlines_have_wrapped();
        (self.on, self.off) = ((voices, now), 0);
        spu::KEY_ON.write_voices(voices);
    }

    /// The count wraps every four seconds, after which an old write could seem new.
    #[inline(always)]
    fn just_started(&self, now: u16) -> u32 {
        let is_at_wrap = now.wrapping_add(1) <= SAME_SAMPLE + 1;
        self.on.0 * u32::from(!timer::scanlines_have_wrapped() || is_at_wrap)
    }

    /// Releases `voices`. Those that were released before are so again, which does no harm.
    #[inline(never)]
    pub fn off(&mut self, voices: u32) {
        // The count is polled a bounded number of times, in case a guest game has stopped it.
        (0..4096).any(|_| timer::scanlines().wrapping_sub(self.on.1) > STARTING);
        (self.on.0, self.off) = (0, self.off | voices);
        spu::KEY_OFF.write_voices(self.off);
    }
}
