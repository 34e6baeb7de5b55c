//! The interrupt handler, which drives each device's state machine.
//!
//! A device attaches itself when the game first uses it, so a game that uses none links none of
//! this, and runs with interrupts off. No device's handler may touch the GPU, the GTE or the
//! scratchpad, since the game may be in the middle of using them.

use super::shared::{Masked, Signal, ENABLED};
use super::{blank, quick, statics, vector};
use crate::hw::register::PATIENCE;
use crate::hw::{irq, timer};

/// Who runs the devices' state machines.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dispatch {
    /// The game has no [`Console`](crate::Console). Its interrupts are left alone, and a device
    /// moves on only when the game calls it.
    Guest,
    /// Clutch's handler.
    Handler,
    /// Clutch's waits, because interrupts never reach the handler. PCSXR's own BIOS takes them all.
    Polled,
}

/// The devices, most urgent first.
#[derive(Clone, Copy)]
pub enum Device {
    Serial,
    Sound,
    Drive,
}

/// A device's state machine. It is given the sources that have fired, already acknowledged.
/// Its name must end in `on_interrupt`, by which the build finds it to check the handler's stack.
pub type Handler = fn(&Masked, u32);

struct Attachment {
    sources: Signal<u32>,
    handler: Signal<Option<Handler>>,
}

static DEVICES: [Attachment; 3] =
    [const { Attachment { sources: Signal::new(0), handler: Signal::new(None) } }; 3];
/// The sources of all attached devices.
static SOURCES: Signal<u32> = Signal::new(0);
static HAS_RUN: Signal<bool> = Signal::new(false);

// A guest game reads these two, and its `.bss` is not cleared.
#[cfg_attr(target_os = "psx", link_section = ".data.clutch_dispatch")]
static DISPATCH: Signal<Dispatch> = Signal::new(Dispatch::Guest);
#[cfg_attr(target_os = "psx", link_section = ".data.clutch_dispatch")]
static HAS_VECTOR: Signal<bool> = Signal::new(false);

/// Notes that exceptions come to Clutch's vector.
#[inline(always)]
pub fn note_vector() {
    HAS_VECTOR.set(true);
}

/// Has `handler` called whenever one of `sources` fires, unless this is a guest game.
pub fn attach(device: Device, sources: u32, handler: Handler) -> Dispatch {
    let attachment = &DEVICES[device as usize];
    if !statics::is_guest() && attachment.handler.get().is_none() {
        if DISPATCH.get() == Dispatch::Guest {
            start();
        }
        attachment.handler.set(Some(handler));
        attachment.sources.set(sources);
        listen_to(sources);
    }
    DISPATCH.get()
}

/// Changes which of its sources, and whether vertical blanks, an attached device is called for.
#[inline(always)]
pub fn set_sources(device: Device, sources: u32) {
    DEVICES[device as usize].sources.set(sources);
}

#[inline(always)]
pub fn sources(device: Device) -> u32 {
    DEVICES[device as usize].sources.get()
}

#[cold]
fn start() {
    let is_handled = HAS_VECTOR.get() && handler_gets_interrupts();
    DISPATCH.set(if is_handled { Dispatch::Handler } else { Dispatch::Polled });
    blank::count_from_now((!is_handled).then_some(poll));
    listen_to(irq::VBLANK);
}

/// Installs the handler, and tries it with an alarm.
fn handler_gets_interrupts() -> bool {
    // The profiler's timer stays as it is. It is silent unless the profiler has set it.
    let profiler = irq::MASK.read() & irq::TIMER_0;
    irq::MASK.write(profiler);
    irq::acknowledge(u32::MAX);
    quick::offer_to::<quick::Nothing>();
    let raise = || {
        timer::set_alarm(timer::ALARM_ON, 256);
        timer::within(8192, || irq::STATUS.read() & irq::TIMER_2 != 0);
        irq::MASK.write(profiler | irq::TIMER_2);
    };
    // SAFETY: the caller has seen that the vector is in place.
    unsafe { vector::install(raise) };
    irq::MASK.write(profiler);
    timer::set_alarm(0, 0);
    HAS_RUN.get()
}

fn listen_to(sources: u32) {
    let new = sources & !SOURCES.get();
    irq::acknowledge(new);
    SOURCES.set(SOURCES.get() | new);
    if DISPATCH.get() == Dispatch::Handler {
        ENABLED.set(SOURCES.get());
        irq::MASK.write(irq::MASK.read() | new);
    }
}

/// The handler's slow half, which takes whatever the quick half has left, and returns where to go on.
///
/// # Safety
///
/// Only the code in [`vector`] may call this, with the interrupted instruction.
#[export_name = "__clutch_interrupt"]
unsafe extern "C" fn slow_half(at: *const u32) -> *const u32 {
    HAS_RUN.set(true);
    dispatch(irq::pending());
    // SAFETY: passed on from the caller.
    unsafe { quick::resume_after(at) }
}

/// Does the handler's work where it never runs. Every wait for a device calls this.
pub fn poll() {
    if DISPATCH.get() == Dispatch::Polled {
        dispatch(irq::STATUS.read() & SOURCES.get());
    }
}

fn dispatch(fired: u32) {
    irq::acknowledge(fired);
    if fired & irq::VBLANK != 0 {
        blank::begin();
    }
    for device in DEVICES.iter().filter(|device| fired & device.sources.get() != 0) {
        if let Some(handler) = device.handler.get() {
            handler(&Masked(()), fired);
        }
    }
}

/// Keeps the devices going until `outcome` has one. A device that is silent for ten seconds or
/// more ends on the crash screen.
pub fn wait_for<T>(mut outcome: impl FnMut() -> Option<T>) -> T {
    for _ in 0..PATIENCE / 4 {
        poll();
        if let Some(outcome) = outcome() {
            return outcome;
        }
    }
    irq::STATUS.time_out()
}
