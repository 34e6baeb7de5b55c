//! What pads need beyond being read in their ports: setting up, motors, and the rest of a multitap.
//!
//! Sockets B to D are addressed one by one. The multitap's command for all four answers one request
//! late, and only while socket A is filled. They are read just before the vertical blank, so that
//! their players get no more lag than those in the ports.

use clutch_core::card::Command;
use clutch_core::socket::Socket;
use clutch_core::time::{Time, VideoMode};

use super::dualshock::Setup;
use super::errands::{self, Client, Event, Wish};
use super::pad::Pad;
use super::reply::{read_command, Reply, WITH_STICKS};
use super::rumble::{Power, Rumble};
use super::{bus, transfer};
use crate::system::shared::{masked, Masked, Shared};
use crate::system::{blank, crash, interrupt};

/// A bit for each of the sockets B to D.
const TAP_SOCKETS: u8 = 0b1110_1110;
/// The time to allow for reading a pad, and the time to leave spare before the blank.
const PAD_SCANLINES: u16 = 9;
const SPARE_SCANLINES: u16 = 6;

#[derive(Clone, Copy)]
struct Seat {
    setup: Setup,
    rumble: Rumble,
    /// The vertical blanks that the rumble had left when their count was `counted_at`.
    blanks_left: u32,
    counted_at: u32,
    motors: [u8; 2],
    /// For sockets B to D: the last reply, and the pad as the game last saw it and in which frame.
    reply: Reply,
    seen: (Pad, u32),
}

struct Attendant {
    seats: [Seat; 8],
    frame_scanlines: u16,
    frames: u8,
    reads_taps: bool,
    has_read_taps: bool,
    /// A bit for each socket that is yet to be set up, or read, in this frame.
    to_set_up: u8,
    to_read: u8,
    /// The socket that is being read.
    reading: Option<Socket>,
    /// The scanline at which this frame's readings are due or began, and how long the last took.
    due_at: u16,
    took: u16,
}

static ATTENDANT: Shared<Attendant> = Shared::new(Attendant {
    seats: [Seat {
        setup: Setup::NEW,
        rumble: Rumble::OFF,
        blanks_left: 0,
        counted_at: 0,
        motors: [0; 2],
        reply: Reply::EMPTY,
        seen: (Pad::ABSENT, u32::MAX),
    }; 8],
    frame_scanlines: 0,
    frames: 0,
    reads_taps: false,
    has_read_taps: false,
    to_set_up: 0,
    to_read: 0,
    reading: None,
    due_at: 0,
    took: 0,
});

/// This frame's pad in `socket`, which is read in every frame from now on.
pub fn pad(socket: Socket, mode: VideoMode) -> Pad {
    if socket.slot() == 0 {
        return bus::pad(socket.port() as usize);
    }
    if !ATTENDANT.with(|attendant| core::mem::replace(&mut attendant.reads_taps, true)) {
        join(mode);
    }
    let see = |attendant: &mut Attendant| {
        let Seat { reply, seen, .. } = &mut attendant.seats[socket as usize];
        if attendant.has_read_taps && seen.1 != blank::waits() {
            *seen = (seen.0.after(reply), blank::waits());
        }
        attendant.has_read_taps.then_some(seen.0)
    };
    interrupt::wait_for(|| ATTENDANT.with(see))
}

/// Keeps the pad in `socket` set up from now on.
pub fn set_up(socket: Socket, mode: VideoMode, locks_analog: bool) {
    if !ATTENDANT.with(|attendant| attendant.seats[socket as usize].setup.is_wanted()) {
        pad(socket, mode);
        join(mode);
    }
    ATTENDANT.with(|attendant| attendant.seats[socket as usize].setup.want(locks_analog));
}

pub fn rumble(socket: Socket, mode: VideoMode, rumble: Rumble, duration: Time) {
    set_up(socket, mode, false);
    crash::STOP_MOTORS.set(Some(stop_motors));
    masked(|masked| {
        ATTENDANT.during(masked, |attendant| {
            let seat = &mut attendant.seats[socket as usize];
            let ticks = u32::try_from(duration.all_ticks()).unwrap_or(u32::MAX);
            (seat.rumble, seat.blanks_left) = (rumble, ticks.div_ceil(mode.frame_time().ticks()));
            seat.counted_at = blank::count();
            attendant.drive_motors(masked);
        })
    });
}

pub fn has_motors(socket: Socket) -> bool {
    ATTENDANT.with(|attendant| attendant.seats[socket as usize].setup.has_motors())
}

fn join(mode: VideoMode) {
    ATTENDANT.with(|attendant| attendant.frame_scanlines = mode.scanlines() as u16);
    errands::join(Client::Pads, on_interrupt);
}

/// Trusts none of the state above, since the program has crashed.
fn stop_motors() {
    for socket in Socket::ALL {
        transfer::send_now(socket.port(), reading(socket, [0; 2]));
    }
}

fn reading(socket: Socket, motors: [u8; 2]) -> Command {
    Command::new(&read_command(socket.slot(), motors), WITH_STICKS.into())
}

/// Takes the first socket out of a set of them.
fn take_first(sockets: &mut u8) -> Option<Socket> {
    let socket = Socket::ALL.into_iter().find(|&socket| *sockets >> socket as u8 & 1 != 0)?;
    *sockets &= *sockets - 1;
    Some(socket)
}

fn on_interrupt(masked: &Masked, event: Event, command: &mut Command) -> Wish {
    ATTENDANT.during(masked, |attendant| {
        match event {
            Event::Frame => attendant.begin_frame(masked),
            Event::Free(scanline) => return attendant.next(masked, scanline, command),
            Event::Replied(scanline) => attendant.take_reply(scanline, command),
        }
        Wish::Nothing
    })
}

impl Attendant {
    fn begin_frame(&mut self, masked: &Masked) {
        self.frames = self.frames.wrapping_add(1);
        let (mut to_read, mut count) = (0, 0);
        self.to_set_up = 0;
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let passed = blank::between(seat.counted_at, blank::count());
            seat.counted_at = blank::count();
            // A first rumble waits for its pad to be set up.
            if seat.setup.is_settled() {
                seat.blanks_left = seat.blanks_left.saturating_sub(passed);
            }
            self.to_set_up |= u8::from(seat.setup.is_wanted()) << index;
            // Empty sockets take turns, which keeps them cheap in a game with no multitap.
            let has_turn = usize::from(self.frames % 8) == index || !self.has_read_taps;
            let is_on_tap = self.reads_taps && TAP_SOCKETS >> index & 1 != 0;
            if is_on_tap && (has_turn || seat.reply.kind().is_some()) {
                (to_read, count) = (to_read | 1 << index, count + 1);
            }
        }
        // If something kept the last frame's readings from being taken, these come first.
        let lead = self.took.max(count * PAD_SCANLINES) + SPARE_SCANLINES;
        let is_urgent = self.to_read != 0 || !self.has_read_taps;
        self.due_at = if is_urgent { 0 } else { self.frame_scanlines.saturating_sub(lead) };
        (self.to_read, self.took) = (to_read, 0);
        self.drive_motors(masked);
    }

    fn drive_motors(&mut self, masked: &Masked) {
        let mut power = Power::FULL;
        for (seat, socket) in self.seats.iter_mut().zip(Socket::ALL) {
            let is_on = seat.blanks_left > 0 && seat.setup.has_motors();
            let motors = if is_on { seat.rumble.draw_from(&mut power) } else { [0; 2] };
            if core::mem::replace(&mut seat.motors, motors) != motors && socket.slot() == 0 {
                bus::set_motors(masked, socket.port() as usize, motors);
            }
        }
    }

    fn next(&mut self, masked: &Masked, scanline: u16, command: &mut Command) -> Wish {
        while let Some(socket) = take_first(&mut self.to_set_up) {
            let seat = &mut self.seats[socket as usize];
            let kind = match socket.slot() {
                0 => bus::kind(masked, socket.port() as usize),
                _ => seat.reply.kind(),
            };
            let had_motors = seat.setup.has_motors();
            if let Some(request) = seat.setup.next(kind) {
                *command = Command::new(&[0x01 + socket.slot()], WITH_STICKS.into());
                command.bytes[1..][..request.len()].copy_from_slice(request);
                return Wish::Send(socket.port());
            }
            if seat.setup.has_motors() != had_motors {
                self.drive_motors(masked);
            }
        }
        if self.to_read != 0 && scanline < self.due_at {
            return Wish::Later(self.due_at - scanline);
        }
        self.reading = take_first(&mut self.to_read);
        let Some(socket) = self.reading else { return Wish::Nothing };
        if self.took == 0 {
            self.due_at = scanline;
        }
        *command = reading(socket, self.seats[socket as usize].motors);
        Wish::Send(socket.port())
    }

    fn take_reply(&mut self, scanline: u16, reply: &Command) {
        if let Some(socket) = self.reading.take() {
            self.seats[socket as usize].reply = Reply::of(&reply.bytes[..reply.length]);
            self.took = scanline.wrapping_sub(self.due_at);
            self.has_read_taps |= self.to_read == 0;
        }
    }
}
