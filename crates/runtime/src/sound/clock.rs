//! What times modules and fades: the count of scanlines, which goes on however late frames are.

use crate::hw::timer;

/// Times are in scanlines, with this many bits of fraction.
pub const FRACTION: u32 = 16;
/// How soon a new alarm rings: a millisecond, in which the game can still change its mind.
pub const SOON: u32 = 16 << FRACTION;

/// What an alarm does. It returns the time until it must ring again, which is under two seconds, or
/// else 0. Its name must end in `on_interrupt`.
pub type Work<T> = fn(&mut T) -> u32;

#[derive(Clone, Copy)]
pub enum Alarm {
    Song,
    Fades,
}

pub struct Clock<T> {
    /// What each alarm does, and when next.
    alarms: [(Option<Work<T>>, u32); 2],
    /// The length of a second.
    pub second: u32,
}

#[inline(always)]
pub fn now() -> u32 {
    u32::from(timer::scanlines()) << FRACTION
}

impl<T> Clock<T> {
    pub const NEW: Self = Self { alarms: [(None, 0); 2], second: 0 };

    pub fn is_set(&self, alarm: Alarm) -> bool {
        self.alarms[alarm as usize].0.is_some()
    }

    /// How long after `now` an alarm rings. For one that is not set, that is the longest time.
    #[inline(always)]
    pub fn wait(&self, alarm: Alarm, now: u32) -> i32 {
        match self.alarms[alarm as usize] {
            (Some(_), due) => due.wrapping_sub(now) as i32,
            (None, _) => i32::MAX,
        }
    }

    /// An alarm's work, if it is due within the scanline that starts `now`.
    #[inline(always)]
    pub fn due(&self, alarm: Alarm, now: u32) -> Option<Work<T>> {
        self.alarms[alarm as usize].0.filter(|_| self.wait(alarm, now) < 1 << FRACTION)
    }

    /// Has an alarm that has rung ring again `delay` after it was due, or with 0 no more.
    #[inline(always)]
    pub fn repeat(&mut self, alarm: Alarm, delay: u32) {
        match &mut self.alarms[alarm as usize] {
            (work, _) if delay == 0 => *work = None,
            (_, due) => *due = due.wrapping_add(delay),
        }
    }

    /// Has `work` done after `delay`.
    #[inline(never)]
    pub fn set(&mut self, alarm: Alarm, work: Work<T>, delay: u32) {
        self.alarms[alarm as usize] = (Some(work), now().wrapping_add(delay));
        // The handler then works out which alarm is next.
        timer::set_scanline_target(timer::scanlines().wrapping_add(2));
    }

    /// Cancels an alarm, and returns how long it had left.
    pub fn cancel(&mut self, alarm: Alarm) -> u32 {
        let (_, due) = core::mem::take(&mut self.alarms[alarm as usize]);
        (due.wrapping_sub(now()) as i32).max(0) as u32
    }
}
