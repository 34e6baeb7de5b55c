//! The handle that a game reads its pads through.

use super::bus;
use super::pad::{Pad, Port};

/// The pads in both ports. [`Console::pads`](crate::Console::pads) gives one, and copies are free.
#[derive(Clone, Copy, Debug)]
pub struct Pads(pub(crate) ());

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
}
