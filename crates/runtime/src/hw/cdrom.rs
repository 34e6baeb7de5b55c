//! The CD-ROM controller's four ports. No call waits for the drive.

use super::register::Register;
use super::{cpu, dma};

// SAFETY: these are the controller's ports, and none of them reaches RAM.
const PORTS: [Register<u8>; 4] = unsafe {
    [Register::port(0x1800), Register::port(0x1801), Register::port(0x1802), Register::port(0x1803)]
};
// SAFETY: these are the bus timings for the controller, and those common to slow devices.
const DELAYS: [Register<u32>; 2] = unsafe { [Register::port(0x1018), Register::port(0x1020)] };

const STATUS: Register<u8> = PORTS[0];
const BANK: Register<u8> = PORTS[0];
const RESULT: Register<u8> = PORTS[1];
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
const RESPONSE_FLAGS: u8 = 7;
const ALL_FLAGS: u8 = 0x1F;
const CLEAR_PARAMETERS: u8 = 1 << 6;
const WANT_DATA: u8 = 1 << 7;

/// What the drive has to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Response {
    /// The interrupt's number, 1 to 7.
    pub kind: u8,
    /// Its first bytes, and then zeros. Most responses start with the drive's status.
    pub bytes: [u8; 8],
}

/// The way to the drive. Tests put a simulated one behind it.
pub trait Link {
    /// Sends a command, unless the controller is not ready for one.
    fn send(&mut self, command: u8, parameters: &[u8]) -> bool;

    /// The response that is waiting. No other comes until it is acknowledged.
    fn response(&mut self) -> Option<Response>;

    /// Reads the start of the sector that the waiting response announces, if the controller has it.
    fn read(&mut self, words: &mut [u32]) -> bool;

    fn acknowledge(&mut self);
}

/// The controller. It starts as someone else's, such as a BIOS's.
pub struct Controller {
    /// While it is ours: the interrupts that it raised before.
    found_mask: Option<u8>,
}

impl Controller {
    pub const fn new() -> Self {
        Self { found_mask: None }
    }

    /// Makes it ours. It must raise no interrupts where a BIOS's handler would take its responses.
    pub fn claim(&mut self, raises_interrupts: bool) {
        cpu::require_console();
        if self.found_mask.is_none() {
            // What the kernel sets before it reads. A loader that never touched the drive has not.
            DELAYS[0].write(0x0002_0943);
            DELAYS[1].write(0x0000_132C);
            dma::enable_cdrom();
            BANK.write(0);
            self.found_mask = Some(CURRENT_MASK.read() & ALL_FLAGS);
            clear(ALL_FLAGS);
        }
        BANK.write(1);
        MASK.write(if raises_interrupts { RESPONSE_FLAGS } else { 0 });
    }

    /// Sends each side of CD audio to the same side of the sound processor, as loud as it is.
    pub fn set_stereo(&mut self) {
        const UNIT: u8 = 0x80;
        const APPLY: u8 = 0x20;
        for (bank, port, value) in [(2, 2, UNIT), (2, 3, 0), (3, 1, UNIT), (3, 2, 0), (3, 3, APPLY)]
        {
            BANK.write(bank);
            PORTS[port].write(value);
        }
    }

    /// Leaves it as it was found.
    pub fn release(&mut self) {
        let Some(mask) = self.found_mask.take() else { return };
        BANK.write(0);
        REQUEST.write(0);
        BANK.write(1);
        MASK.write(mask);
        BANK.write(0);
    }
}

impl Link for Controller {
    fn send(&mut self, command: u8, parameters: &[u8]) -> bool {
        if STATUS.read() & BUSY != 0 || waiting_kind() != 0 {
            return false;
        }
        clear(CLEAR_PARAMETERS);
        BANK.write(0);
        parameters.iter().for_each(|&byte| PARAMETER.write(byte));
        COMMAND.write(command);
        true
    }

    fn response(&mut self) -> Option<Response> {
        if self.found_mask.is_none() || waiting_kind() == 0 {
            return None;
        }
        // On early consoles the first read can catch the bits half set.
        let kind = FLAGS.read() & RESPONSE_FLAGS;
        let mut results = [0_u8; 16];
        for result in results.iter_mut().take_while(|_| STATUS.read() & HAS_RESULT != 0) {
            *result = RESULT.read();
        }
        Some(Response { kind, bytes: bytemuck::must_cast::<_, [[u8; 8]; 2]>(results)[0] })
    }

    fn read(&mut self, words: &mut [u32]) -> bool {
        /// About a millisecond.
        const POLLS: u32 = 2000;
        BANK.write(0);
        REQUEST.write(0);
        settle();
        REQUEST.write(WANT_DATA);
        let has_data = (0..POLLS).any(|_| STATUS.read() & HAS_DATA != 0);
        if has_data {
            dma::receive_from_cdrom(words);
        }
        has_data
    }

    fn acknowledge(&mut self) {
        clear(ALL_FLAGS);
    }
}

fn waiting_kind() -> u8 {
    BANK.write(1);
    FLAGS.read() & RESPONSE_FLAGS
}

fn clear(bits: u8) {
    BANK.write(1);
    FLAGS.write(bits);
    settle();
}

/// Gives the controller, which has a slower clock of its own, time to act on a write.
#[inline(never)]
fn settle() {
    for _ in 0..8 {
        STATUS.read();
    }
}
