//! Moving rectangles between RAM and VRAM.

use clutch_core::rect::Rect;

use crate::hw::dma;
use crate::hw::gpu::{self, FIFO_WORDS, GP0, GP1, GPUREAD, HAS_IMAGE, STATUS, WANTS_BLOCK};

const BLOCK_BYTES: usize = 4 * FIFO_WORDS;

/// The status bits that govern transfers, and the values that ours need.
const SETTINGS: u32 = 3 << 11 | 3 << 29;
const PLAIN: u32 = gpu::TO_GPU << 29;

/// A run of transfers. It starts when the GPU is idle. Dropping it flushes the texture and CLUT
/// caches, and puts back the mask setting and DMA direction that it found.
///
/// Rectangles must be valid and match their data, or the GPU takes the surplus for commands.
pub struct Transfer {
    found: u32,
}

impl Transfer {
    #[inline(always)]
    pub fn begin() -> Self {
        let found = gpu::wait_idle();
        if found & SETTINGS != PLAIN {
            apply_settings(PLAIN);
        }
        Self { found }
    }

    /// Writes `bytes`, two for each cell, to `rect`.
    #[inline]
    pub fn upload(&mut self, rect: Rect, bytes: &[u8]) {
        command(gpu::UPLOAD, rect);
        let (blocks, rest) = bytes.split_at(dma_bytes(bytes));
        if !blocks.is_empty() {
            // SAFETY: `dma_bytes` allows only whole, aligned blocks of main RAM.
            unsafe { dma::send(blocks.as_ptr().cast(), blocks.len() / BLOCK_BYTES, FIFO_WORDS) };
        }
        if !rest.is_empty() {
            send_by_cpu(rest);
        }
        STATUS.wait(gpu::IDLE, gpu::IDLE);
    }

    /// Reads `rect` into `bytes`, two for each cell.
    pub fn download(&mut self, rect: Rect, bytes: &mut [u8]) {
        command(gpu::DOWNLOAD, rect);
        let (blocks, rest) = bytes.split_at_mut(dma_bytes(bytes));
        if !blocks.is_empty() {
            GP1.write(gpu::SET_DIRECTION | gpu::FROM_GPU);
            STATUS.wait_unordered(HAS_IMAGE, HAS_IMAGE);
            let count = blocks.len() / BLOCK_BYTES;
            // SAFETY: `dma_bytes` allows only whole, aligned blocks of main RAM.
            unsafe { dma::receive(blocks.as_mut_ptr().cast(), count, FIFO_WORDS) };
            GP1.write(gpu::SET_DIRECTION | gpu::TO_GPU);
        }
        receive_by_cpu(rest);
        STATUS.wait(gpu::IDLE, gpu::IDLE);
    }
}

impl Drop for Transfer {
    #[inline(always)]
    fn drop(&mut self) {
        GP0.write(gpu::CLEAR_CACHES);
        if self.found & SETTINGS != PLAIN {
            apply_settings(self.found);
        }
    }
}

#[inline(always)]
fn apply_settings(status: u32) {
    GP0.write(gpu::SET_MASK | status >> 11 & 3);
    GP1.write(gpu::SET_DIRECTION | status >> 29 & 3);
}

#[inline(always)]
pub(super) fn command(code: u32, rect: Rect) {
    let pack = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    send_command(code, pack(rect.x, rect.y), pack(rect.width, rect.height));
}

#[inline(always)]
pub(super) fn send_command(code: u32, position: u32, size: u32) {
    GP0.write(code);
    GP0.write(position);
    GP0.write(size);
}

/// How many of the first bytes DMA can move: whole blocks, aligned and not in the scratchpad.
#[inline(always)]
fn dma_bytes(bytes: &[u8]) -> usize {
    if is_aligned_ram(bytes.as_ptr()) {
        bytes.len() & !(BLOCK_BYTES - 1)
    } else {
        0
    }
}

#[inline(always)]
pub(super) fn is_aligned_ram(address: *const u8) -> bool {
    address.addr() & 0x1F80_0003 == 0
}

/// Feeds the FIFO as DMA would: a block each time the GPU asks for one.
fn send_by_cpu(bytes: &[u8]) {
    for block in bytes.chunks(BLOCK_BYTES) {
        STATUS.wait(WANTS_BLOCK, WANTS_BLOCK);
        let words = block.chunks_exact(4);
        let last_cell = words.remainder();
        for word in words {
            GP0.write(word.try_into().map_or(0, u32::from_le_bytes));
        }
        if let [low, high, ..] = *last_cell {
            GP0.write(u16::from_le_bytes([low, high]).into());
        }
    }
}

fn receive_by_cpu(bytes: &mut [u8]) {
    for block in bytes.chunks_mut(BLOCK_BYTES) {
        STATUS.wait_unordered(HAS_IMAGE, HAS_IMAGE);
        let mut words = block.chunks_exact_mut(4);
        for word in &mut words {
            word.copy_from_slice(&GPUREAD.read_unordered().to_le_bytes());
        }
        if let [low, high, ..] = words.into_remainder() {
            [*low, *high] = (GPUREAD.read_unordered() as u16).to_le_bytes();
        }
    }
}
