//! Shares out the rest of each frame, once the pads in the ports have been read.

use clutch_core::card::Command;
use clutch_core::socket::Port;

use super::bus;
use super::transfer::{Hardware, Transfer};
use crate::hw::{irq, sio, timer};
use crate::system::shared::{Interrupted, Masked, Shared};
use crate::system::{blank, quick};

/// The users of the bus, most urgent first.
#[derive(Clone, Copy)]
pub enum Client {
    Pads,
    Card,
}

/// Why a client is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A frame has begun.
    Frame,
    /// The bus is free, this many scanlines into the frame.
    Free(u16),
    /// Its command has ended this many scanlines into the frame, and holds the reply.
    Replied(u16),
}

/// What a client answers.
pub enum Wish {
    Nothing,
    /// To be called no more. This answers [`Event::Frame`], and those below [`Event::Free`].
    Leave,
    /// To send the command that it has filled in.
    Send(Port),
    /// To be asked again in so many scanlines.
    Later(u16),
}

/// A client's state machine. Its name must end in `on_interrupt`.
pub type Handler = fn(&Masked, Event, &mut Command) -> Wish;

struct Errands {
    clients: [Option<Handler>; 2],
    transfer: Transfer,
    /// The client whose transfer is under way.
    sender: Option<Handler>,
    /// The count of blanks in this frame, and the scanline count when it began.
    frame: u32,
    began_at: u16,
    /// Whether the frame's start was missed, so that nothing may be begun in it.
    is_spent: bool,
}

static ERRANDS: Shared<Errands> = Shared::new(Errands {
    clients: [None; 2],
    transfer: Transfer::IDLE,
    sender: None,
    frame: 0,
    began_at: 0,
    is_spent: true,
});

/// Has `handler` called in each frame from the next on, until it wishes to leave.
pub fn join(client: Client, handler: Handler) {
    bus::attach();
    ERRANDS.with(|errands| {
        if errands.clients.iter().all(Option::is_none) {
            (errands.frame, errands.is_spent) = (blank::count(), true);
            bus::hand_over_to(Some(on_interrupt));
        }
        errands.clients[client as usize] = Some(handler);
    });
}

/// Takes the alarm that says that the bus is free, and whatever comes while it is lent.
fn on_interrupt(masked: &Masked, fired: u32) {
    ERRANDS.during(masked, |errands| match errands.sender {
        None => errands.offer(masked),
        Some(sender) => {
            if errands.transfer.advance(&mut Hardware, fired) {
                errands.finish(masked, sender);
            }
        }
    });
}

impl Errands {
    fn scanline(&self) -> u16 {
        timer::scanlines().wrapping_sub(self.began_at)
    }

    fn offer(&mut self, masked: &Masked) {
        if self.frame != blank::count() {
            (self.frame, self.is_spent) = (blank::count(), false);
            self.began_at = timer::scanlines().wrapping_sub(blank::age());
            for client in &mut self.clients {
                let command = &mut self.transfer.command;
                client.take_if(|it| matches!(it(masked, Event::Frame, command), Wish::Leave));
            }
            if self.clients.iter().all(Option::is_none) {
                return bus::hand_over_to(None);
            }
        }
        let mut wait = None;
        for handler in self.clients.into_iter().flatten().filter(|_| !self.is_spent) {
            match handler(masked, Event::Free(self.scanline()), &mut self.transfer.command) {
                Wish::Nothing | Wish::Leave => {}
                Wish::Later(scanlines) => wait = Some(scanlines),
                Wish::Send(port) => {
                    self.sender = Some(handler);
                    bus::lend(masked);
                    quick::offer_to::<Self>();
                    return self.transfer.begin(&mut Hardware, port);
                }
            }
        }
        wait.into_iter().for_each(timer::set_long_alarm);
    }

    fn finish(&mut self, masked: &Masked, sender: Handler) {
        self.sender = None;
        bus::take_back(masked);
        // A card wants the bus once a frame, so only the pads can have a use for it now.
        let has_use = self.clients[Client::Pads as usize].is_some();
        timer::set_alarm(if has_use { timer::ALARM_ON } else { 0 }, sio::GAP);
        // A slow card has run on into the next frame, and gets the rest of that to recover.
        self.is_spent = core::mem::replace(&mut self.frame, blank::count()) != self.frame;
        sender(masked, Event::Replied(self.scanline()), &mut self.transfer.command);
    }
}

impl quick::Step for Errands {
    #[inline(always)]
    fn run(interrupted: Interrupted, fired: u32) -> bool {
        fired == irq::SIO
            && ERRANDS.first(interrupted).transfer.hurry(
                &mut Hardware,
                #[inline(always)]
                || irq::acknowledge(irq::SIO),
            )
    }
}
