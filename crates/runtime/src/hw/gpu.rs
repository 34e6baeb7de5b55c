//! The GPU's ports and status bits.

use super::dma;
use super::register::{Register, PATIENCE};

// SAFETY: these are the GPU's two ports, which reach only VRAM.
const PORTS: [Register<u32>; 2] = unsafe { [Register::port(0x1810), Register::port(0x1814)] };

/// Drawing commands and image data.
pub const GP0: Register<u32> = PORTS[0];
/// Image data on its way back.
pub const GPUREAD: Register<u32> = PORTS[0];
/// Display control.
pub const GP1: Register<u32> = PORTS[1];
pub const STATUS: Register<u32> = PORTS[1];

pub const IS_PAL: u32 = 1 << 20;
pub const WANTS_COMMAND: u32 = 1 << 26;
pub const HAS_IMAGE: u32 = 1 << 27;
/// The FIFO has room for [`FIFO_WORDS`].
pub const WANTS_BLOCK: u32 = 1 << 28;
pub const IDLE: u32 = WANTS_COMMAND | WANTS_BLOCK;

pub const FIFO_WORDS: usize = 16;

pub const CLEAR_CACHES: u32 = 0x0100_0000;
pub const COPY: u32 = 0x8000_0000;
pub const UPLOAD: u32 = 0xA000_0000;
pub const DOWNLOAD: u32 = 0xC000_0000;
pub const SET_MASK: u32 = 0xE600_0000;

pub const SET_DIRECTION: u32 = 0x0400_0000;
pub const TO_GPU: u32 = 2;
pub const FROM_GPU: u32 = 3;

/// Waits until everything sent so far is drawn, and returns the status.
#[inline(always)]
pub fn wait_idle() -> u32 {
    dma::wait_gpu();
    STATUS.wait(IDLE, IDLE)
}

/// As [`wait_idle`], in less code, for where a call's few cycles do not matter.
#[inline(never)]
pub fn wait_drawn() {
    wait_idle();
}

#[inline]
pub fn is_idle() -> bool {
    !dma::gpu_is_busy() && STATUS.read() & IDLE == IDLE
}

/// Sends a word for the crash screen, which must not crash again if the GPU is dead.
#[inline(never)]
pub fn send_regardless(word: u32, ready: u32) {
    let _ = (0..PATIENCE >> 12).any(|_| STATUS.read() & ready == ready);
    GP0.write(word);
}
