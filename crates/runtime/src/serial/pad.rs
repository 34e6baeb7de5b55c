//! Pads, digital and analog.

use core::ops::BitOr;

use crate::hw::sio::Selected;

/// A socket on the front of the console.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// The left one.
    One,
    /// The right one.
    Two,
}

/// A set of buttons. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(pub u16);

macro_rules! buttons {
    ($($bit:literal $name:ident $meaning:literal,)*) => {
        impl Buttons {
            $(#[doc = $meaning] pub const $name: Self = Self(1 << $bit);)*
            /// Every button.
            pub const ANY: Self = Self(u16::MAX);
        }
    };
}

buttons! {
    0 SELECT "Select.",
    1 L3 "The left stick, pushed in.",
    2 R3 "The right stick, pushed in.",
    3 START "Start.",
    4 UP "Up on the direction pad.",
    5 RIGHT "Right on the direction pad.",
    6 DOWN "Down on the direction pad.",
    7 LEFT "Left on the direction pad.",
    8 L2 "The lower left shoulder button.",
    9 R2 "The lower right shoulder button.",
    10 L1 "The upper left shoulder button.",
    11 R1 "The upper right shoulder button.",
    12 TRIANGLE "Triangle.",
    13 CIRCLE "Circle.",
    14 CROSS "Cross.",
    15 SQUARE "Square.",
}

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// How far a stick leans. Real ones rest up to about 30 off centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stick {
    /// From -128 (left) to 127 (right).
    pub x: i8,
    /// From -128 (up) to 127 (down).
    pub y: i8,
}

/// A pad in one frame. An empty port, or anything but a pad, has no buttons down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pad {
    connected: bool,
    down: Buttons,
    was_down: Buttons,
    sticks: Option<[Stick; 2]>,
}

impl Pad {
    /// Whether a pad answered.
    pub fn is_connected(&self) -> bool {
        self.connected
    }

    /// The buttons that are down.
    pub fn buttons(&self) -> Buttons {
        self.down
    }

    /// Whether any of `buttons` is down.
    #[inline]
    pub fn held(&self, buttons: Buttons) -> bool {
        self.down.0 & buttons.0 != 0
    }

    /// Whether any of `buttons` went down since the last reading.
    #[inline]
    pub fn pressed(&self, buttons: Buttons) -> bool {
        self.down.0 & !self.was_down.0 & buttons.0 != 0
    }

    /// Whether any of `buttons` came up since the last reading.
    #[inline]
    pub fn released(&self, buttons: Buttons) -> bool {
        !self.down.0 & self.was_down.0 & buttons.0 != 0
    }

    /// The direction pad as x and y of -1, 0 or 1, where right and down are positive.
    pub fn direction(&self) -> (i32, i32) {
        let axis = |less, more| i32::from(self.held(more)) - i32::from(self.held(less));
        (axis(Buttons::LEFT, Buttons::RIGHT), axis(Buttons::UP, Buttons::DOWN))
    }

    /// The left and right sticks, while the pad is in analog mode.
    pub fn sticks(&self) -> Option<[Stick; 2]> {
        self.sticks
    }

    pub(crate) fn read_next(&self, port: Port) -> Self {
        Self { was_down: self.down, ..Self::read(port).unwrap_or_default() }
    }

    fn read(port: Port) -> Option<Self> {
        const DIGITAL: u8 = 0x41;
        const FLIGHT_STICK: u8 = 0x53;
        const ANALOG: u8 = 0x73;

        let mut device = Selected::port(port as u16);
        device.exchange(0x01)?;
        let kind = device.exchange(0x42)?;
        if !matches!(kind, DIGITAL | FLIGHT_STICK | ANALOG) || device.exchange(0)? != 0x5A {
            return None;
        }
        let down = Buttons(!u16::from_le_bytes([device.exchange(0)?, device.exchange(0)?]));
        let mut sticks = None;
        if kind != DIGITAL {
            let mut axis = || device.exchange(0).map(|raw| (raw ^ 0x80) as i8);
            let right = Stick { x: axis()?, y: axis()? };
            sticks = Some([Stick { x: axis()?, y: axis()? }, right]);
        }
        Some(Self { connected: true, down, was_down: down, sticks })
    }
}
