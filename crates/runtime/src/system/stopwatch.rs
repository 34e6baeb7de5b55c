//! Timing code in CPU cycles.

use clutch_core::time::VideoMode;

use crate::hw::timer;

/// Counts CPU cycles, 33,868,800 to the second, for up to four seconds.
/// [`Console::stopwatch`](crate::Console::stopwatch) starts one.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    mode: VideoMode,
    scanlines: u16,
    cycles: u16,
}

impl Stopwatch {
    #[inline(always)]
    pub(crate) fn start(mode: VideoMode) -> Self {
        Self { mode, scanlines: timer::scanlines(), cycles: timer::cycles() }
    }

    /// The cycles since it started. This is exact up to a tenth of a second, and within 1% after.
    #[inline(always)]
    pub fn cycles(&self) -> u32 {
        let cycles = timer::cycles().wrapping_sub(self.cycles);
        let scanlines = timer::scanlines().wrapping_sub(self.scanlines);
        // The cycle counter has only 16 bits, so the scanlines say how often it has wrapped.
        let rough = u32::from(scanlines) * scanline_cycles(self.mode);
        rough.saturating_add_signed((cycles.wrapping_sub(rough as u16) as i16).into())
    }
}

#[inline(always)]
pub(crate) fn scanline_cycles(mode: VideoMode) -> u32 {
    const fn of(mode: VideoMode) -> u32 {
        mode.frame_cycles().div_ceil(mode.scanlines())
    }
    match mode {
        VideoMode::Ntsc => const { of(VideoMode::Ntsc) },
        VideoMode::Pal => const { of(VideoMode::Pal) },
    }
}
