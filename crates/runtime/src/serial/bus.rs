//! Runs the script from interrupts, and mends it when a pad comes, goes or changes mode. Between
//! two runs it can lend the bus out.

use super::pad::Pad;
use super::reply::{Kind, FIRST};
use super::script::{Script, PORT_STEPS};
use crate::hw::{irq, sio};
use crate::system::blank::{self, STEPS};
use crate::system::interrupt::{self, Device, Handler};
use crate::system::quick;
use crate::system::shared::{Interrupted, Masked, Shared};

/// This long after a reading began, which is about 2 ms after it ended, another is worth its time.
const FRESH_SCANLINES: u16 = 40;

static BUS: Shared<Bus> = Shared::new(Bus {
    script: Script::NEW,
    seen: [(Pad::ABSENT, u32::MAX); 2],
    borrower: None,
    is_lent: false,
});

struct Bus {
    script: Script,
    /// Each pad as the game last saw it, and in which frame.
    seen: [(Pad, u32); 2],
    /// What is called when the script has ended, and for each interrupt while the bus is lent.
    borrower: Option<Handler>,
    is_lent: bool,
}

/// This frame's pad in `port`.
#[inline(always)]
pub fn pad(port: usize) -> Pad {
    BUS.with(
        #[inline(always)]
        |bus| bus.usual_pad(port),
    )
    .unwrap_or_else(|| unusual_pad(port))
}

/// This frame's pad, where [`Bus::usual_pad`] has none. The port is read at every blank from now on.
#[cold]
#[inline(never)]
fn unusual_pad(port: usize) -> Pad {
    attach();
    // The first reading may only show how long the second must be.
    for _ in 0..2 {
        when_idle(&mut |bus| {
            let reply = &mut bus.script.replies[port & 1];
            // A card takes up to half a frame, which is too long to wait just for a fresher reply.
            if bus.is_lent {
                return reply.fits().then_some(());
            }
            if !reply.fits() || blank::age() > FRESH_SCANLINES {
                reply.fit_length();
                bus.script.plan();
                quick::offer_to::<Bus>();
                bus.start();
            }
            Some(())
        });
    }
    when_idle(&mut |bus| {
        bus.script.replies[port & 1].identify();
        Some(bus.see(port))
    })
}

fn when_idle<R>(work: &mut dyn FnMut(&mut Bus) -> Option<R>) -> R {
    interrupt::wait_for(|| BUS.with(|bus| if blank::is_held() { None } else { work(bus) }))
}

#[inline]
pub fn attach() {
    interrupt::attach(Device::Serial, irq::VBLANK | irq::TIMER_2 | irq::SIO, on_interrupt);
}

/// Has `borrower` called each time that the script has ended. The bus must be attached and not lent.
pub fn hand_over_to(borrower: Option<Handler>) {
    BUS.with(|bus| {
        (bus.borrower, bus.script.hands_over) = (borrower, borrower.is_some());
        bus.script.plan();
        quick::offer_to::<Bus>();
    });
}

/// Keeps the script from running, and sends every interrupt to the borrower.
pub fn lend(masked: &Masked) {
    BUS.during(masked, |bus| bus.is_lent = true);
}

pub fn take_back(masked: &Masked) {
    BUS.during(masked, |bus| bus.is_lent = false);
    quick::offer_to::<Bus>();
}

/// What kind of pad last answered in `port`.
pub fn kind(masked: &Masked, port: usize) -> Option<Kind> {
    BUS.during(masked, |bus| bus.script.replies[port & 1].kind())
}

/// Sets what the motors of the pad in `port` are told whenever it is read.
pub fn set_motors(masked: &Masked, port: usize, motors: [u8; 2]) {
    BUS.during(masked, |bus| {
        bus.script.motors[port & 1] = motors;
        bus.script.plan();
    });
}

impl Bus {
    /// This frame's pad, if it has been seen already, or a fresh reply is from the same kind of device.
    #[inline(always)]
    fn usual_pad(&mut self, port: usize) -> Option<Pad> {
        let (pad, seen_in) = self.seen[port & 1];
        if seen_in == blank::waits() {
            return Some(pad);
        }
        let is_fresh = !blank::is_held() && blank::age() <= FRESH_SCANLINES;
        (is_fresh && self.script.replies[port & 1].is_as_identified()).then(|| self.see(port))
    }

    #[inline(always)]
    fn see(&mut self, port: usize) -> Pad {
        let pad = self.seen[port & 1].0.after(&self.script.replies[port & 1]);
        self.seen[port & 1] = (pad, blank::waits());
        pad
    }

    /// Takes the first step without counting a blank.
    fn start(&mut self) {
        self.take(blank::phase().wrapping_sub(STEPS as u32));
    }

    #[inline(never)]
    fn take(&mut self, phase: u32) {
        sio::await_quiet();
        self.script.take(phase);
    }

    /// Skips to the last step of a port whose device has not asked for the next byte.
    fn give_up(&mut self, phase: u32) {
        let (port, at) = (phase as usize % STEPS / PORT_STEPS, phase as usize % PORT_STEPS);
        let last = FIRST + self.script.replies[port].length() - 1;
        self.take(phase.wrapping_add(last.saturating_sub(at) as u32));
        self.script.replies[port].cut_at(at);
    }
}

impl quick::Step for Bus {
    #[inline(always)]
    fn run(interrupted: Interrupted, fired: u32) -> bool {
        sio::await_quiet();
        let (script, phase) = (&mut BUS.first(interrupted).script, blank::phase());
        if fired != script.trigger(phase) {
            return false;
        }
        if fired == irq::VBLANK && interrupt::sources(Device::Drive) & irq::VBLANK != 0 {
            return false;
        }
        irq::acknowledge(fired);
        script.take(phase);
        true
    }
}

/// Takes any mix of interrupts that the quick half has left.
fn on_interrupt(masked: &Masked, fired: u32) {
    let borrower = BUS.during(masked, |bus| {
        if bus.is_lent {
            return bus.borrower;
        }
        let (phase, was_held) = (blank::phase(), blank::is_held());
        // A late handler can find both an acknowledgement and its time limit.
        if fired & bus.script.trigger(phase) & !irq::VBLANK != 0 {
            bus.take(phase);
        } else if fired & irq::TIMER_2 != 0 && was_held {
            bus.give_up(phase);
        }
        if fired & bus.script.trigger(blank::phase()) & irq::VBLANK != 0 {
            bus.start();
            return None;
        }
        bus.borrower.filter(|_| fired & irq::TIMER_2 != 0 && !was_held)
    });
    if let Some(borrower) = borrower {
        borrower(masked, fired);
    }
}
