//! What a pad says when it is asked for its buttons.

use bytemuck::{Pod, Zeroable};

pub const DIGITAL: u8 = 0x41;
const FLIGHT_STICK: u8 = 0x53;
const ANALOG: u8 = 0x73;
/// A DualShock 2 that a loader has left sending pressures. They follow the sticks, and go unread.
const WITH_PRESSURES: u8 = 0x79;
/// A DualShock that a loader has left in its configuration mode, where it always sends sticks.
pub const CONFIGURING: u8 = 0xF3;

/// Where in a [`Reply`] the first byte goes, which is junk. The id follows.
pub const FIRST: usize = 3;
const WITHOUT_STICKS: u8 = 5;
pub const WITH_STICKS: u8 = 9;

// What a reply shows its device to have.
pub const HAS_BUTTONS: u8 = 1;
pub const HAS_STICKS: u8 = 2;

/// How the command starts that reads the pad in a multitap's `slot`. Zeros follow.
#[inline]
pub fn read_command(slot: u8, [small, large]: [u8; 2]) -> [u8; 5] {
    [0x01 + slot, 0x42, 0, small, large]
}

/// What tells one kind of pad, or one mode, from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub id: u8,
    /// Whether its Analog button was pressed since it was set up, which turns its motors off.
    pub was_toggled: bool,
}

/// The bytes that came, placed so that they can be read a word at a time.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Reply {
    lead_in: u32,
    /// The id, a mark, and a bit for each button that is up.
    header: u32,
    axes: u32,
    /// The id and mark that `features` was worked out from.
    identified: u16,
    pub features: u8,
    /// How many bytes are asked for, or zero if the port is not read.
    length: u8,
}

impl Reply {
    pub const EMPTY: Self =
        Self { lead_in: 0, header: 0, axes: 0, identified: u16::MAX, features: 0, length: 0 };

    /// The reply of a device that was asked for up to nine bytes, and sent these.
    pub fn of(bytes: &[u8]) -> Self {
        let mut reply = Self::EMPTY;
        bytemuck::bytes_of_mut(&mut reply)[FIRST..][..bytes.len()].copy_from_slice(bytes);
        reply.length = reply.right_length().min(bytes.len() as u8);
        reply.identify();
        reply
    }

    /// What kind of pad this is from, if any, even if too few or too many bytes were asked for.
    pub fn kind(&self) -> Option<Kind> {
        let [id, mark, ..] = self.header.to_le_bytes();
        (self.right_length() != 0).then_some(Kind { id, was_toggled: mark == 0 })
    }

    pub fn length(&self) -> usize {
        self.length.into()
    }

    /// The length that its id calls for. With no pad there, either will do.
    fn right_length(&self) -> u8 {
        match self.header as u8 {
            DIGITAL => WITHOUT_STICKS,
            ANALOG | FLIGHT_STICK | WITH_PRESSURES | CONFIGURING => WITH_STICKS,
            _ => 0,
        }
    }

    /// Whether the right number of bytes was asked for.
    pub fn fits(&self) -> bool {
        self.length != 0 && (self.right_length() == self.length || self.right_length() == 0)
    }

    pub fn fit_length(&mut self) {
        self.length = self.right_length().max(WITHOUT_STICKS);
    }

    /// Spoils a reply that stopped before its byte at `place`, but keeps an id that did come.
    pub fn cut_at(&mut self, place: usize) {
        self.header |= if place > FIRST + 1 { 0xFF00 } else { 0xFFFF };
    }

    /// Works out what device this is from, once for all the replies that start as it does.
    pub fn identify(&mut self) {
        self.identified = self.header as u16;
        // The mark is 5A, but 00 once a configured DualShock's Analog button has been pressed.
        let is_whole =
            self.right_length() == self.length && matches!(self.identified >> 8, 0x5A | 0);
        self.features = match self.length {
            WITHOUT_STICKS if is_whole => HAS_BUTTONS,
            WITH_STICKS if is_whole => HAS_BUTTONS | HAS_STICKS,
            _ => 0,
        };
    }

    #[inline(always)]
    pub fn is_as_identified(&self) -> bool {
        self.header as u16 == self.identified
    }

    /// A bit for each button that is down.
    #[inline(always)]
    pub fn buttons(&self) -> u16 {
        !(self.header >> 16) as u16
    }

    /// A signed byte for each axis.
    #[inline(always)]
    pub fn axes(&self) -> u32 {
        self.axes ^ 0x8080_8080
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Buttons, Pad, Stick};

    fn pad(bytes: &[u8]) -> Pad {
        Pad::ABSENT.after(&Reply::of(bytes))
    }

    #[test]
    fn a_pad_that_a_loader_left_configured_is_still_a_pad() {
        let sticks = [Stick { x: 0, y: 127 }, Stick { x: -127, y: -126 }];
        for (id, mark) in [(0x73, 0x5A), (0x73, 0x00), (0xF3, 0x5A), (0x79, 0x5A)] {
            let analog = pad(&[0xFF, id, mark, 0xF7, 0xBF, 1, 2, 0x80, 0xFF]);
            assert_eq!(analog.buttons(), Buttons::START | Buttons::CROSS);
            assert_eq!(analog.sticks(), Some(sticks));
        }
        let digital = pad(&[0xFF, 0x41, 0x00, 0xEF, 0xFF]);
        assert_eq!((digital.buttons(), digital.sticks()), (Buttons::UP, None));
    }

    #[test]
    fn a_mouse_noise_and_a_reply_cut_short_are_no_pad() {
        for bytes in [
            &[0xFF, 0x12, 0x5A, 0xFF, 0xFC][..],
            &[0; 9],
            &[0xFF, 0x41, 0x5B, 0, 0],
            &[0xFF, 0x73, 0x5A, 0, 0],
            &[0xFF],
        ] {
            assert_eq!(pad(bytes), Pad::ABSENT, "{bytes:?}");
        }
    }
}
