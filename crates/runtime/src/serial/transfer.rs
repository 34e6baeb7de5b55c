//! One command to one device, a byte for each interrupt.

use bytemuck::{Pod, Zeroable};
use clutch_core::card::Command;
use clutch_core::socket::Port;

use crate::hw::sio::{self, ACK_LIMIT, SETTLE, WHOLE_BYTE};
use crate::hw::{irq, timer};

/// How often the longest alarm may ring in one command to a card, which makes 15 ms. Sony's cards
/// stall for 1 ms in each read, and clones that keep their data on an SD card for longer.
const CARD_STALLS: u8 = 8;

/// The serial port and its alarm, which tests replace.
pub trait Wire {
    /// Selects the devices in a port, or none.
    fn select(&mut self, control: u16);
    /// Waits for the end of an acknowledgement.
    fn await_quiet(&mut self) {}
    fn send(&mut self, control: u16, byte: u8);
    fn receive(&mut self) -> u8;
    fn set_alarm(&mut self, cycles: u16);
    /// Counts the alarm's cycles from now.
    fn restart_alarm(&mut self);
}

pub struct Hardware;

impl Wire for Hardware {
    fn select(&mut self, control: u16) {
        sio::restart(control);
    }

    #[inline(always)]
    fn await_quiet(&mut self) {
        sio::await_quiet();
    }

    #[inline(always)]
    fn send(&mut self, control: u16, byte: u8) {
        sio::send(control, byte);
    }

    #[inline(always)]
    fn receive(&mut self) -> u8 {
        sio::receive()
    }

    fn set_alarm(&mut self, cycles: u16) {
        timer::set_alarm(timer::ALARM_ON, cycles);
    }

    #[inline(always)]
    fn restart_alarm(&mut self) {
        timer::restart_alarm();
    }
}

pub struct Transfer {
    pub command: Command,
    cursor: Cursor,
    stalls_left: u8,
}

/// What [`Transfer::hurry`] needs, in one word, since each load from RAM takes seven cycles.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(4))]
struct Cursor {
    /// How many bytes have been sent. The last of them may still be on its way.
    sent: u8,
    /// The first byte that must not be sent in a hurry.
    careful_at: u8,
    control: u16,
}

impl Transfer {
    pub const IDLE: Self = Self {
        command: Command::EMPTY,
        cursor: Cursor { sent: 0, careful_at: 0, control: 0 },
        stalls_left: 0,
    };

    /// Starts to send [`Self::command`], which has at least five bytes.
    pub fn begin(&mut self, wire: &mut impl Wire, port: Port) {
        self.cursor = Cursor { sent: 0, careful_at: 0, control: sio::selecting(port as u16) };
        self.stalls_left = if self.is_for_card() { CARD_STALLS } else { 0 };
        wire.select(self.cursor.control);
        wire.set_alarm(SETTLE);
    }

    fn is_for_card(&self) -> bool {
        self.command.bytes[0] & 0x80 != 0
    }

    /// Sends the next byte, unless there is something to decide. The device must have asked for it.
    #[inline(always)]
    pub fn hurry(&mut self, wire: &mut impl Wire, acknowledge: impl FnOnce()) -> bool {
        wire.await_quiet();
        let (word, bytes) = (bytemuck::must_cast::<_, u32>(self.cursor), &mut self.command.bytes);
        let last = (word as u8).wrapping_sub(1) as usize;
        if word as u8 >= (word >> 8) as u8 || last >= bytes.len() - 1 {
            return false;
        }
        self.cursor = bytemuck::must_cast(word + 1);
        acknowledge();
        wire.restart_alarm();
        bytes[last] = wire.receive();
        wire.send((word >> 16) as u16, bytes[last + 1]);
        true
    }

    /// Acts on the interrupts that have `fired`, and says whether the transfer has ended.
    pub fn advance(&mut self, wire: &mut impl Wire, fired: u32) -> bool {
        let Command { bytes, length, refused_flags } = &self.command;
        let sent = usize::from(self.cursor.sent);
        // A late handler can find both an acknowledgement and its time limit.
        if fired & irq::SIO != 0 && (1..*length).contains(&sent) {
            let is_refused = sent == Command::GREETING_BYTES && bytes[1] & refused_flags != 0;
            if !is_refused {
                self.send(wire);
                return false;
            }
        } else if fired & irq::TIMER_2 == 0 {
            return false;
        } else if sent == 0 {
            self.send(wire);
            return false;
        } else if (2..*length).contains(&sent) && self.stalls_left > 0 {
            self.stalls_left -= 1;
            wire.restart_alarm();
            return false;
        }
        self.command.bytes[sent - 1] = wire.receive();
        (self.command.length, self.cursor.careful_at) = (sent, 0);
        wire.select(0);
        true
    }

    fn send(&mut self, wire: &mut impl Wire) {
        let (at, last) = (usize::from(self.cursor.sent), self.command.length - 1);
        wire.await_quiet();
        let received = wire.receive();
        wire.send(self.cursor.control, self.command.bytes[at]);
        // No device asks for more after the last byte, so only the alarm shows that it has come.
        wire.set_alarm(match at == last {
            true => WHOLE_BYTE,
            false if self.is_for_card() => u16::MAX,
            false => WHOLE_BYTE + ACK_LIMIT,
        });
        if let Some(before) = at.checked_sub(1) {
            self.command.bytes[before] = received;
        }
        let may_refuse = self.command.refused_flags != 0 && at < Command::GREETING_BYTES;
        self.cursor.careful_at = if may_refuse { Command::GREETING_BYTES } else { last } as u8;
        self.cursor.sent += 1;
    }
}

/// Sends a command with interrupts off, for the crash screen.
pub fn send_now(port: Port, command: Command) {
    Hardware.select(0);
    timer::within(sio::GAP, || false);
    let mut transfer = Transfer { command, ..Transfer::IDLE };
    transfer.begin(&mut Hardware, port);
    loop {
        let fired = || irq::STATUS.read() & (irq::SIO | irq::TIMER_2);
        let fired = if timer::within(20_000, || fired() != 0) { fired() } else { irq::TIMER_2 };
        irq::acknowledge(fired);
        if transfer.advance(&mut Hardware, fired) {
            return;
        }
    }
}
