//! Where pads and memory cards plug in.

/// A port on the front of the console, which takes a pad and a memory card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// The left one.
    One,
    /// The right one.
    Two,
}

/// A place for a pad and a memory card, on a multitap in either port. With no multitap, what is
/// in the port itself counts as being in socket A, so a [`Port`] does wherever a socket is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Socket {
    OneA,
    OneB,
    OneC,
    OneD,
    TwoA,
    TwoB,
    TwoC,
    TwoD,
}

impl Socket {
    /// All eight, in the order of `socket as usize`.
    pub const ALL: [Self; 8] = {
        use Socket::*;
        [OneA, OneB, OneC, OneD, TwoA, TwoB, TwoC, TwoD]
    };

    /// The port that it is on.
    pub const fn port(self) -> Port {
        match self as u8 {
            0..4 => Port::One,
            _ => Port::Two,
        }
    }

    /// Its place on the multitap, from 0 for A to 3 for D.
    pub const fn slot(self) -> u8 {
        self as u8 % 4
    }
}

impl From<Port> for Socket {
    #[inline]
    fn from(port: Port) -> Self {
        match port {
            Port::One => Self::OneA,
            Port::Two => Self::TwoA,
        }
    }
}
