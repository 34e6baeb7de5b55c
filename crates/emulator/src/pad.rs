//! Controllers, and what is held on them.

use std::ops::BitOr;

/// What is plugged into a port, or into a socket of a multitap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Nothing.
    Absent,
    /// The original pad, id `0x41`.
    #[default]
    Digital,
    /// A pad with two sticks, in analog mode, id `0x73`.
    Analog,
    /// A pad with two sticks and two motors. It starts in digital mode, as a real one does.
    DualShock,
}

/// What a DualShock's motors have been told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Motors {
    /// Whether the small one runs.
    pub small: bool,
    /// The speed of the large one, which starts to turn at about 96 of 255.
    pub large: u8,
}

/// A button, in the order of the bits that a pad sends. `L3` and `R3` exist only on pads with sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Button {
    Select,
    L3,
    R3,
    Start,
    Up,
    Right,
    Down,
    Left,
    L2,
    R2,
    L1,
    R1,
    Triangle,
    Circle,
    Cross,
    Square,
}

/// Everything that is held on one controller. `Button::Up | Button::Cross` makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pad {
    /// Bit `button as u16` is set for each [`Button`] that is down.
    pub buttons: u16,
    /// The left stick's x and y, from 0 (left, up) to 255; 128 is the centre.
    pub left_stick: [u8; 2],
    /// The right stick, likewise.
    pub right_stick: [u8; 2],
}

impl Pad {
    /// No button down, and both sticks centred.
    pub const RELEASED: Self = Self { buttons: 0, left_stick: [128; 2], right_stick: [128; 2] };

    /// Mednafen's input data for this pad on `device`.
    pub(crate) fn encode(self, device: Device, holds_analog_button: bool) -> Vec<u8> {
        let buttons = self.buttons.to_le_bytes();
        let axes = self.right_stick.into_iter().chain(self.left_stick);
        match device {
            Device::Absent => Vec::new(),
            Device::Digital => {
                let stick_buttons = (Button::L3 | Button::R3).buttons;
                (self.buttons & !stick_buttons).to_le_bytes().to_vec()
            }
            Device::Analog => buttons.into_iter().chain(axes.flat_map(|axis| [0, axis])).collect(),
            // The last two bytes are where Mednafen reports the motors.
            Device::DualShock => {
                let switches = buttons.into_iter().chain([holds_analog_button.into()]);
                switches.chain(axes.flat_map(|axis| [axis; 2])).chain([0; 2]).collect()
            }
        }
    }
}

impl From<Button> for Pad {
    fn from(button: Button) -> Self {
        Self::RELEASED | button
    }
}

impl BitOr<Button> for Pad {
    type Output = Self;

    fn bitor(self, button: Button) -> Self {
        Self { buttons: self.buttons | 1 << button as u16, ..self }
    }
}

impl BitOr for Button {
    type Output = Pad;

    fn bitor(self, other: Self) -> Pad {
        Pad::from(self) | other
    }
}
