//! The serial port that pads and memory cards hang on.

use super::register::Register;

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

/// The device is pulling its acknowledge line, to ask for another byte.
const ACK_LEVEL: u16 = 1 << 7;

const CLEAR_LATCH: u16 = 1 << 4;
const RESET: u16 = 1 << 6;
/// Selects a device, and raises an interrupt whenever it acknowledges.
const SELECT: u16 = 0x1003;

/// The CPU cycles that a byte takes at 250 kHz.
pub const BYTE_CYCLES: u16 = 1088;
/// A byte starts on an edge of the port's clock, so it can end a little late.
pub const WHOLE_BYTE: u16 = BYTE_CYCLES * 4 / 3;
/// 20 µs from selecting to the first byte, with room for the step that sets the alarm to end.
pub const SETTLE: u16 = 760;
/// A pad has 100 µs to ask for the next byte.
pub const ACK_LIMIT: u16 = 3400;
/// 60 µs with nothing selected, before a port is selected again.
pub const GAP: u16 = 2000;

/// The control bits that select port 0 or 1.
pub const fn selecting(port: u16) -> u16 {
    SELECT | CLEAR_LATCH | port << 13
}

/// Sets the serial port up afresh, whatever was left in it, and then selects a port or none.
#[inline(always)]
pub fn restart(control: u16) {
    CONTROL.write(RESET);
    MODE.write(0x000D);
    BAUD.write(BYTE_CYCLES / 8);
    CONTROL.write(control);
}

/// Waits for an acknowledgement's pulse to end, since only then can its latch be cleared. A mouse
/// holds the line until it is first addressed, so this gives up after about 100 µs.
#[inline(always)]
pub fn await_quiet() {
    if STATUS.read_unordered() & ACK_LEVEL != 0 {
        let _ = (0..400).any(|_| STATUS.read_unordered() & ACK_LEVEL == 0);
    }
}

/// Starts to swap a byte with the device that `control` selects.
#[inline(always)]
pub fn send(control: u16, byte: u8) {
    CONTROL.write(control);
    DATA.write(byte);
}

/// The last byte received. Mednafen's port listens only once this has been read.
#[inline(always)]
pub fn receive() -> u8 {
    DATA.read_unordered()
}
