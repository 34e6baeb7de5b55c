//! The CD-ROM controller's four ports.
//!
//! Sectors are read by the CPU. That takes a fraction of the time that the drive needs to bring
//! the next one, works with any buffer, and keeps out of the GPU's way on the DMA bus.

use super::cpu;
use super::register::Register;

// SAFETY: these are the controller's ports, and none of them reaches RAM.
const PORTS: [Register<u8>; 4] = unsafe {
    [Register::port(0x1800), Register::port(0x1801), Register::port(0x1802), Register::port(0x1803)]
};
// SAFETY: these are the bus timings for the controller, and those common to slow devices.
const DELAYS: [Register<u32>; 2] = unsafe { [Register::port(0x1018), Register::port(0x1020)] };

const STATUS: Register<u8> = PORTS[0];
const BANK: Register<u8> = PORTS[0];
const RESULT: Register<u8> = PORTS[1];
const DATA: Register<u8> = PORTS[2];
// In bank 0.
const COMMAND: Register<u8> = PORTS[1];
const PARAMETER: Register<u8> = PORTS[2];
const REQUEST: Register<u8> = PORTS[3];
const CURRENT_MASK: Register<u8> = PORTS[3];
// In bank 1.
const MASK: Register<u8> = PORTS[2];
const FLAGS: Register<u8> = PORTS[3];

const HAS_RESULT: u8 = 1 << 5;
const HAS_DATA: u8 = 1 << 6;
const BUSY: u8 = 1 << 7;
const ALL_FLAGS: u8 = 0x1F;
const CLEAR_PARAMETERS: u8 = 1 << 6;
const WANT_DATA: u8 = 1 << 7;

/// A poll takes 16 cycles or more. Counting them needs no timer, which a guest game may own.
const POLLS_PER_MILLISECOND: u32 = 2100;
/// How long the controller itself may take over anything, in milliseconds.
const PROMPTLY: u32 = 250;

/// What the drive has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Response {
    /// The interrupt's number, 1 to 7.
    pub kind: u8,
    /// The drive's status, and the byte after it or else zero.
    pub bytes: [u8; 2],
}

/// The way to the drive. Tests put a simulated one behind it.
pub trait Link {
    /// Sends a command, unless the controller stays busy.
    fn send(&mut self, command: u8, parameters: &[u8]) -> Option<()>;

    /// The next response, if one comes within `milliseconds`.
    fn receive(&mut self, milliseconds: u32) -> Option<Response>;

    /// Reads on in the sector that the last response announced.
    fn read(&mut self, bytes: &mut [u8]) -> Option<()>;
}

/// The controller, with its interrupt masked so that no BIOS handler takes its responses.
pub struct Controller {
    found_mask: u8,
}

impl Controller {
    pub fn borrow() -> Self {
        cpu::require_console();
        // What the kernel sets before it reads. A loader that never touched the drive has not.
        DELAYS[0].write(0x0002_0943);
        DELAYS[1].write(0x0000_132C);
        BANK.write(0);
        let found_mask = CURRENT_MASK.read() & ALL_FLAGS;
        BANK.write(1);
        MASK.write(0);
        clear(ALL_FLAGS);
        Self { found_mask }
    }
}

impl Drop for Controller {
    fn drop(&mut self) {
        BANK.write(0);
        REQUEST.write(0);
        BANK.write(1);
        MASK.write(self.found_mask);
        BANK.write(0);
    }
}

impl Link for Controller {
    fn send(&mut self, command: u8, parameters: &[u8]) -> Option<()> {
        poll(STATUS, BUSY, BUSY, PROMPTLY)?;
        clear(CLEAR_PARAMETERS);
        BANK.write(0);
        parameters.iter().for_each(|&byte| PARAMETER.write(byte));
        COMMAND.write(command);
        Some(())
    }

    fn receive(&mut self, milliseconds: u32) -> Option<Response> {
        const SECTOR_READY: u8 = 1;
        BANK.write(1);
        poll(FLAGS, 7, 0, milliseconds)?;
        // On early consoles the first read can catch the bits half set.
        let kind = FLAGS.read() & 7;
        let mut results = [0; 16];
        for result in results.iter_mut().take_while(|_| STATUS.read() & HAS_RESULT != 0) {
            *result = RESULT.read();
        }
        if kind == SECTOR_READY {
            // Asking for the sector before the acknowledgement keeps the next from replacing it.
            BANK.write(0);
            REQUEST.write(0);
            settle();
            REQUEST.write(WANT_DATA);
        }
        clear(ALL_FLAGS);
        Some(Response { kind, bytes: [results[0], results[1]] })
    }

    fn read(&mut self, bytes: &mut [u8]) -> Option<()> {
        BANK.write(0);
        poll(STATUS, HAS_DATA, 0, PROMPTLY)?;
        bytes.fill_with(|| DATA.read_unordered());
        Some(())
    }
}

fn clear(bits: u8) {
    BANK.write(1);
    FLAGS.write(bits);
    settle();
}

/// Gives the controller, which has a slower clock of its own, time to act on a write.
fn settle() {
    for _ in 0..8 {
        STATUS.read();
    }
}

/// Waits for the bits of `mask` to read as anything but `unchanged`.
#[inline(never)]
fn poll(port: Register<u8>, mask: u8, unchanged: u8, milliseconds: u32) -> Option<()> {
    (0..milliseconds * POLLS_PER_MILLISECOND).any(|_| port.read() & mask != unchanged).then_some(())
}
