//! The sound processor's registers. They take only 16-bit writes, which land up to a sample late.

use super::register::Register;
use super::{cpu, dma, irq};

/// The register `offset` bytes into the sound processor's.
#[inline(always)]
const fn register(offset: u16) -> Register<u16> {
    // SAFETY: all 512 bytes are registers, and none of them reaches main RAM.
    unsafe { Register::port(0x1C00 + (offset & 0x1FE)) }
}

// SAFETY: this is the bus timing for the sound processor.
const DELAY: Register<u32> = unsafe { Register::port(0x1014) };
const USUAL_DELAY: u32 = 0x2009_31E1;
/// Without this, DMA from sound RAM loses words.
const READING_DELAY: u32 = 0x2209_31E1;

/// Two registers: left and right, or the low and high halves of a bit for each voice.
#[derive(Clone, Copy)]
pub struct Pair(u16);

impl Pair {
    #[inline(always)]
    pub fn write(self, first: u16, second: u16) {
        register(self.0).write(first);
        register(self.0 + 2).write(second);
    }

    #[inline(always)]
    pub fn write_voices(self, voices: u32) {
        self.write(voices as u16, (voices >> 16) as u16);
    }
}

pub const MAIN_VOLUME: Pair = Pair(0x180);
pub const REVERB_VOLUME: Pair = Pair(0x184);
pub const KEY_ON: Pair = Pair(0x188);
pub const KEY_OFF: Pair = Pair(0x18C);
pub const MODULATED: Pair = Pair(0x190);
pub const NOISY: Pair = Pair(0x194);
pub const REVERBERANT: Pair = Pair(0x198);
pub const CD_VOLUME: Pair = Pair(0x1B0);
pub const EXTERNAL_VOLUME: Pair = Pair(0x1B4);

/// Addresses of sound RAM are in eights of bytes.
pub const REVERB_ADDRESS: Register<u16> = register(0x1A2);
const TRAP_ADDRESS: Register<u16> = register(0x1A4);
const TRANSFER_ADDRESS: Register<u16> = register(0x1A6);
const CONTROL: Register<u16> = register(0x1AA);
const TRANSFER_KIND: Register<u16> = register(0x1AC);
const STATUS: Register<u16> = register(0x1AE);

/// The loudest that the main volume and a voice's go.
pub const FULL_VOLUME: u16 = 0x3FFF;

// Bits of the control register, of which the status repeats the lowest six.
const PLAYS_CD: u16 = 1;
const MODE: u16 = 3 << 4;
const WRITING: u16 = 2 << 4;
const READING: u16 = 3 << 4;
const TRAPS: u16 = 1 << 6;
const REVERBERATES: u16 = 1 << 7;
const ON: u16 = 3 << 14;
const BUSY: u16 = 1 << 10;

/// One voice's registers.
#[derive(Clone, Copy)]
pub struct Voice(usize);

impl Voice {
    #[inline(always)]
    pub fn number(number: usize) -> Self {
        Self(cpu::opaque(16 * (number & 31)))
    }

    #[inline(always)]
    fn register(self, offset: u16) -> Register<u16> {
        // SAFETY: as for `register`, with a voice below 32 and an offset below 16.
        unsafe { register(offset).plus(self.0) }
    }

    #[inline(always)]
    pub fn set_volume(self, left: u16, right: u16) {
        self.register(0).write(left);
        self.register(2).write(right);
    }

    #[inline(always)]
    pub fn set_pitch(self, pitch: u16) {
        self.register(4).write(pitch);
    }

    /// Where the next key-on starts it.
    #[inline(always)]
    pub fn start(self) -> Register<u16> {
        self.register(6)
    }

    #[inline(always)]
    pub fn set_envelope(self, bits: u32) {
        self.register(8).write(bits as u16);
        self.register(10).write((bits >> 16) as u16);
    }

    /// Whether its envelope is at zero, as it also is for a moment after a key-on.
    #[inline(always)]
    pub fn is_silent(self) -> bool {
        self.register(12).read_unordered() == 0
    }

    #[inline(always)]
    pub fn set_repeat(self, address: u16) {
        self.register(14).write(address);
    }
}

/// Ends whatever a BIOS, or a game that has crashed, left sounding.
#[inline(never)]
pub fn silence() {
    DELAY.write(USUAL_DELAY);
    MAIN_VOLUME.write(0, 0);
    CONTROL.write(0);
}

/// Turns the processor on, with the main volume still at zero.
pub fn enable() {
    dma::enable_spu();
    TRANSFER_KIND.write(4);
    CONTROL.write(ON | PLAYS_CD);
}

fn change(mask: u16, bits: u16) {
    CONTROL.write(CONTROL.read() & !mask | bits);
}

/// Waits for some bits of the status. That takes a sample or two, but some old emulators never show
/// them, so it gives up after about ten times as long.
#[inline(never)]
fn await_status(mask: u16, bits: u16) {
    (0..512).any(|_| STATUS.read() & mask == bits);
}

#[inline(never)]
fn begin_transfer(address: u32, mode: u16) {
    change(MODE, 0);
    await_status(MODE, 0);
    TRANSFER_ADDRESS.write((address / 8) as u16);
    change(MODE, mode);
    await_status(MODE, mode);
}

/// Writes whole granules of 64 bytes, which start on a word, to sound RAM at `address`.
#[inline(never)]
pub fn write(address: u32, cells: &[u16]) {
    begin_transfer(address, WRITING);
    dma::send_to_spu(cells);
    await_status(BUSY, 0);
}

/// Reads whole granules of sound RAM at `address`.
pub fn read(address: u32, words: &mut [u32]) {
    DELAY.write(READING_DELAY);
    begin_transfer(address, READING);
    dma::receive_from_spu(words);
    change(MODE, 0);
    await_status(MODE, 0);
    DELAY.write(USUAL_DELAY);
}

/// Sets the reverb unit's 32 registers and starts it, or with `None` stops it writing.
pub fn set_reverb(settings: Option<&[u16; 32]>) {
    for (at, &value) in settings.into_iter().flatten().enumerate() {
        register(0x1C0 + 2 * at as u16).write(value);
    }
    change(REVERBERATES, if settings.is_some() { REVERBERATES } else { 0 });
}

/// Watches for a voice or a transfer to reach the block at `address`, in place of any other.
pub fn set_trap(address: u32) {
    // Clearing the bit lowers the processor's own flag, but only if it is seen before the next write.
    change(TRAPS, 0);
    await_status(TRAPS, 0);
    TRAP_ADDRESS.write((address / 8) as u16);
    irq::acknowledge(irq::SPU);
    change(TRAPS, TRAPS);
}

pub fn trap_is_sprung() -> bool {
    irq::STATUS.read() & irq::SPU != 0
}
