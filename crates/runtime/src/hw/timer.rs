//! The root counters: 0 counts CPU cycles, 1 counts scanlines and times music, and 2 is an alarm.

use super::irq;
use super::register::Register;

// SAFETY: these are the counters' value and mode registers.
const COUNTERS: [Register<u16>; 4] = unsafe {
    [Register::port(0x1100), Register::port(0x1104), Register::port(0x1110), Register::port(0x1114)]
};
const CYCLES: Register<u16> = COUNTERS[0];
const CYCLES_MODE: Register<u16> = COUNTERS[1];
const SCANLINES: Register<u16> = COUNTERS[2];
const SCANLINES_MODE: Register<u16> = COUNTERS[3];
// SAFETY: this is counter 1's target.
const SCANLINES_TARGET: Register<u16> = unsafe { Register::port(0x1118) };

// SAFETY: these are counter 2's mode and target.
const ALARM: [Register<u16>; 2] = unsafe { [Register::port(0x1124), Register::port(0x1128)] };
const ALARM_MODE: Register<u16> = ALARM[0];
const ALARM_TARGET: Register<u16> = ALARM[1];

/// Sets counters 0 and 1 running freely.
#[inline]
pub fn start() {
    CYCLES_MODE.write(0);
    start_scanlines();
}

/// Sets counter 1 running freely. It raises [`irq::TIMER_1`] at its target, and also as it wraps,
/// since DuckStation can miss a target that lies just beyond that.
#[inline(always)]
pub fn start_scanlines() {
    SCANLINES_MODE.write(0x170);
}

/// Has [`irq::TIMER_1`] raised when the count of scanlines is `count`.
#[inline(always)]
pub fn set_scanline_target(count: u16) {
    // DuckStation takes a target of 0 as always reached.
    SCANLINES_TARGET.write(count | u16::from(count == 0));
}

/// Whether the count of scanlines has wrapped since the last call.
#[inline(always)]
pub fn scanlines_have_wrapped() -> bool {
    SCANLINES_MODE.read_unordered() & 1 << 12 != 0
}

/// CPU cycles, wrapping every 1.9 ms.
#[inline(always)]
pub fn cycles() -> u16 {
    CYCLES.read_unordered()
}

/// Scanlines, wrapping every 4.1 s.
#[inline]
pub fn scanlines() -> u16 {
    // The video clock can change the count in the middle of a read, but not of two close together.
    let first = SCANLINES.read_unordered();
    if SCANLINES.read_unordered() == first {
        first
    } else {
        SCANLINES.read_unordered()
    }
}

/// As [`scanlines`], in one read, which is wrong once in a long while.
#[inline(always)]
pub fn rough_scanlines() -> u16 {
    SCANLINES.read_unordered()
}

/// The mode in which the alarm raises [`irq::TIMER_2`] once.
pub const ALARM_ON: u16 = 0x18;

/// Sets the alarm for `cycles` from now in place of any earlier one, or with `mode` 0 cancels it.
#[inline(always)]
pub fn set_alarm(mode: u16, cycles: u16) {
    ALARM_TARGET.write(cycles);
    ALARM_MODE.write(mode);
    irq::acknowledge(irq::TIMER_2);
}

/// Counts the alarm's cycles afresh from now.
#[inline(always)]
pub fn restart_alarm() {
    ALARM_MODE.write(ALARM_ON);
}

/// Sets the alarm for a little over `scanlines` from now, or for 15 ms if that is sooner.
pub fn set_long_alarm(scanlines: u16) {
    const IN_EIGHTS_OF_CYCLES: u16 = 0x200;
    set_alarm(ALARM_ON | IN_EIGHTS_OF_CYCLES, scanlines.saturating_mul(272));
}

/// Polls `done` for up to `limit` CPU cycles, and says whether it came true.
#[inline]
pub fn within(limit: u16, mut done: impl FnMut() -> bool) -> bool {
    let start = cycles();
    // Every turn takes more than a cycle, so this ends even if something has stopped the counter.
    for _ in 0..limit {
        if done() {
            return true;
        }
        if cycles().wrapping_sub(start) > limit {
            break;
        }
    }
    done()
}
