//! Waiting for the vertical blank.
//!
//! Pads are read as the blank begins, and the wait ends only when they have been. That costs a
//! game nothing: it may go on working meanwhile, so each frame just starts that much later.

use super::shared::Signal;
use crate::hw::register::PATIENCE;
use crate::hw::{irq, timer};

/// How long a device may hold a blank. The picture starts after 23 lines, and must be chosen by then.
pub const MOST_SCANLINES_HELD: u16 = 14;

/// A blank's work is up to this many steps.
pub const STEPS: usize = 32;
const STEP_BITS: u32 = STEPS as u32 - 1;

/// Counts [`STEPS`] for each blank. Between two multiples the blank is held, and this says which
/// step of its work comes next, so that the handler need load only one word.
static PHASE: Signal<u32> = Signal::new(0);
/// The scanline count when the last blank, or its work, began.
static BEGAN_AT: Signal<u16> = Signal::new(0);
static WAITS: Signal<u32> = Signal::new(0);

/// Once the handler counts blanks: the wait that uses its count, and what polls in the handler's stead.
static COUNTED_WAIT: Signal<Option<fn()>> = Signal::new(None);
static POLL: Signal<Option<fn()>> = Signal::new(None);

/// Waits for the next vertical blank.
#[inline(never)]
pub fn wait() {
    if let Some(wait) = COUNTED_WAIT.get() {
        return wait();
    }
    irq::acknowledge(irq::VBLANK);
    irq::STATUS.wait_unordered(irq::VBLANK, irq::VBLANK);
}

/// A number that changes with each wait, and so with each frame.
#[inline(always)]
pub fn waits() -> u32 {
    WAITS.get()
}

/// Leaves acknowledging blanks to the handler, or to a `poll` that stands in for it.
pub(super) fn count_from_now(poll: Option<fn()>) {
    POLL.set(poll);
    COUNTED_WAIT.set(Some(wait_for_count));
}

#[inline(always)]
pub fn phase() -> u32 {
    PHASE.get()
}

#[inline(always)]
pub fn set_phase(phase: u32) {
    PHASE.set(phase);
}

#[inline(always)]
pub fn is_held() -> bool {
    PHASE.get() & STEP_BITS != 0
}

/// A number that goes up with each blank that begins.
#[inline(always)]
pub fn count() -> u32 {
    PHASE.get().wrapping_add(STEP_BITS) & !STEP_BITS
}

/// The blanks from one [`count`] to a later one.
pub fn between(earlier: u32, later: u32) -> u32 {
    later.wrapping_sub(earlier) / STEPS as u32
}

#[inline(always)]
pub fn note_time() {
    BEGAN_AT.set(timer::rough_scanlines());
}

/// The scanlines since [`note_time`].
#[inline(always)]
pub fn age() -> u16 {
    timer::rough_scanlines().wrapping_sub(BEGAN_AT.get())
}

/// Counts a blank, whose interrupt has been acknowledged.
pub(super) fn begin() {
    note_time();
    PHASE.set(PHASE.get().wrapping_add(STEPS as u32));
}

fn wait_for_count() {
    let poll = POLL.get();
    let passed = poll.map_or_else(usable, |poll| {
        // A blank that only polling has found may be long over.
        poll();
        count()
    });
    for _ in 0..PATIENCE / 4 {
        if let Some(poll) = poll {
            poll();
        }
        if usable().wrapping_sub(passed) as i32 > 0 {
            return WAITS.set(WAITS.get().wrapping_add(1));
        }
    }
    irq::STATUS.time_out()
}

/// The blanks that a wait may end at: all but one that is held, and not yet for too long.
fn usable() -> u32 {
    let phase = PHASE.get();
    let is_overdue = phase & STEP_BITS != 0 && age() > MOST_SCANLINES_HELD;
    phase.wrapping_add(if is_overdue { STEP_BITS } else { 0 }) & !STEP_BITS
}
