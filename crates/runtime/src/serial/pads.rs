//! The handle that a game reads its pads through.

use clutch_core::socket::{Port, Socket};
use clutch_core::time::{Time, VideoMode};

use super::pad::Pad;
use super::rumble::Rumble;
use super::{attendant, bus};

/// The pads in both ports. [`Console::pads`](crate::Console::pads) gives one, and copies are free.
///
/// ```no_run
/// use clutch::{Buttons, Console, Port, Rumble, Time};
///
/// let mut console = Console::take();
/// let pads = console.pads();
/// pads.lock_analog(Port::One);
/// loop {
///     if pads.get(Port::One).pressed(Buttons::CROSS) {
///         pads.rumble(Port::One, Rumble::large(60), Time::millis(250));
///     }
///     console.frame().present();
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pads(pub(crate) VideoMode);

impl Pads {
    /// The pad in `port`, which stays the same until a frame is presented or
    /// [`Console::finish`](crate::Console::finish) is called.
    ///
    /// A port that has been asked for once is read in the background as each frame begins. Ask
    /// early in the frame: after 2 ms the pad is read afresh, which takes over 1% of a frame.
    #[inline(always)]
    pub fn get(self, port: Port) -> Pad {
        bus::pad(port as usize)
    }

    /// As [`Self::get`], for any of the eight pads on two multitaps. The first call for a socket
    /// other than A waits up to a frame.
    pub fn in_socket(self, socket: Socket) -> Pad {
        attendant::pad(socket, self.0)
    }

    /// Switches a DualShock to analog mode within six frames, and locks its Analog button. That
    /// holds for any DualShock that is plugged in there later. Other pads stay as they are.
    pub fn lock_analog(self, socket: impl Into<Socket>) {
        attendant::set_up(socket.into(), self.0, true);
    }

    /// Runs a DualShock's motors for `duration`, in place of any earlier rumble. They stop by
    /// themselves, even if the game is loading or has crashed. Other pads ignore this.
    ///
    /// The console has the power for two pads at full rumble. Beyond that, lower sockets come first.
    pub fn rumble(self, socket: impl Into<Socket>, rumble: Rumble, duration: Time) {
        attendant::rumble(socket.into(), self.0, rumble, duration);
    }

    /// Whether the pad is a DualShock that is ready to rumble. That is known six frames after the
    /// first call of [`Self::lock_analog`] or [`Self::rumble`] for its socket.
    pub fn has_motors(self, socket: impl Into<Socket>) -> bool {
        attendant::has_motors(socket.into())
    }
}
