//! The serial port that pads hang on.

use super::register::Register;
use super::timer::within;

// SAFETY: SIO0's data register, which must be accessed as a byte.
const DATA: Register<u8> = unsafe { Register::port(0x1040) };
// SAFETY: SIO0's other registers.
const SETTINGS: [Register<u16>; 4] = unsafe {
    [Register::port(0x1044), Register::port(0x1048), Register::port(0x104A), Register::port(0x104E)]
};
const STATUS: Register<u16> = SETTINGS[0];
const MODE: Register<u16> = SETTINGS[1];
const CONTROL: Register<u16> = SETTINGS[2];
const BAUD: Register<u16> = SETTINGS[3];

const HAS_BYTE: u16 = 1 << 1;
const ACK_LEVEL: u16 = 1 << 7;
const ACK_LATCH: u16 = 1 << 9;

const CLEAR_LATCH: u16 = 1 << 4;
const RESET: u16 = 1 << 6;
const SELECT: u16 = 0x1003;

/// 20 µs and 100 µs in CPU cycles, and twice the time of a byte at 250 kHz.
const SETTLE: u16 = 700;
const ACK_LIMIT: u16 = 3400;
const BYTE_LIMIT: u16 = 2200;

/// A conversation with the device in one port. Dropping it deselects the device.
pub struct Selected {
    control: u16,
    started: bool,
}

impl Selected {
    /// Selects port 0 or 1. The port is set up afresh each time, whatever was left in it.
    pub fn port(port: u16) -> Self {
        let control = SELECT | port << 13;
        CONTROL.write(RESET);
        MODE.write(0x000D);
        BAUD.write(0x0088);
        CONTROL.write(control);
        // The reset emptied the receiver, but Mednafen's listens only once it has been read.
        DATA.read();
        within(SETTLE, || false);
        Self { control, started: false }
    }

    /// Swaps a byte with the device, or gives `None` if it did not ask for another.
    pub fn exchange(&mut self, byte: u8) -> Option<u8> {
        if self.started {
            within(ACK_LIMIT, || STATUS.read() & ACK_LATCH != 0).then_some(())?;
        }
        self.started = true;
        // The latch follows the level, so it can be cleared only once the pulse is over. A mouse
        // holds the line until it is first addressed, so go on even if it is not.
        within(ACK_LIMIT, || STATUS.read() & ACK_LEVEL == 0);
        CONTROL.write(self.control | CLEAR_LATCH);
        DATA.write(byte);
        within(BYTE_LIMIT, || STATUS.read() & HAS_BYTE != 0).then(|| DATA.read())
    }
}

impl Drop for Selected {
    fn drop(&mut self) {
        CONTROL.write(0);
    }
}
