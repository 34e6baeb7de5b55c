//! Moving rectangles between RAM and VRAM.

use clutch_core::clut::Clut;
use clutch_core::rect::Rect;

use crate::hw::cpu::unroll;
use crate::hw::dma;
use crate::hw::gpu::{self, FIFO_WORDS, GP0, GP1, GPUREAD, HAS_IMAGE, STATUS, WANTS_BLOCK};

const FIFO_BYTES: usize = 4 * FIFO_WORDS;
const DMA_STEP_CELLS: usize = 2 * dma::STEP_WORDS;

/// The status bits that govern transfers, and the values that ours need.
const SETTINGS: u32 = 3 << 11 | 3 << 29;
const PLAIN: u32 = gpu::TO_GPU << 29;

/// A run of transfers. It starts when the GPU is idle. Dropping it flushes the texture and CLUT
/// caches, and puts back the mask setting and DMA direction that it found.
///
/// Rectangles must be valid and match their data, or the GPU takes the surplus for commands.
///
/// Every wait is for a state that lasts until the CPU acts, so an interrupt or another channel's
/// DMA can only delay a transfer.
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
        let blocks = if is_aligned_ram(bytes.as_ptr()) { bytes.len() / FIFO_BYTES } else { 0 };
        let (by_dma, by_cpu) = bytes.split_at(blocks * FIFO_BYTES);
        if !by_dma.is_empty() {
            // SAFETY: they are aligned words of main RAM, and a multiple of DMA's step.
            unsafe { dma::send(by_dma.as_ptr().cast(), by_dma.len() / 4) };
        }
        if !by_cpu.is_empty() {
            send_by_cpu(by_cpu);
        }
        STATUS.wait(gpu::IDLE, gpu::IDLE);
    }

    /// Copies `from` to the cell `to`, row by row from the top left.
    pub fn copy(&mut self, from: Rect, (x, y): (u16, u16)) {
        GP0.write(gpu::COPY);
        GP0.write(u32::from(from.x) | u32::from(from.y) << 16);
        GP0.write(u32::from(x) | u32::from(y) << 16);
        GP0.write(u32::from(from.width) | u32::from(from.height) << 16);
        STATUS.wait(gpu::IDLE, gpu::IDLE);
    }

    /// As [`Self::copy`], and sets bit 15 of each cell that it writes.
    pub fn copy_flagged(&mut self, from: Rect, to: (u16, u16)) {
        GP0.write(gpu::SET_MASK | 1);
        self.copy(from, to);
        GP0.write(gpu::SET_MASK);
    }

    /// Reads `rect` into `bytes`, two for each cell.
    ///
    /// PCSX-Redux dies if DMA takes only part of an image. So the rows that DMA can take are asked
    /// for as one image, and those left for the CPU as another.
    pub fn download(&mut self, rect: Rect, bytes: &mut [u8]) {
        let dma_rows = match rect.area() % DMA_STEP_CELLS {
            _ if !is_aligned_ram(bytes.as_ptr()) => 0,
            0 => rect.height,
            _ => rect.height - rect.height % DMA_STEP_CELLS as u16,
        };
        let upper = Rect { height: dma_rows, ..rect };
        let (by_dma, by_cpu) = bytes.split_at_mut(2 * upper.area());
        if !by_dma.is_empty() {
            command(gpu::DOWNLOAD, upper);
            GP1.write(gpu::SET_DIRECTION | gpu::FROM_GPU);
            STATUS.wait_unordered(HAS_IMAGE, HAS_IMAGE);
            // SAFETY: they are aligned words of main RAM, and a multiple of DMA's step.
            unsafe { dma::receive(by_dma.as_mut_ptr().cast(), by_dma.len() / 4) };
            GP1.write(gpu::SET_DIRECTION | gpu::TO_GPU);
            STATUS.wait(gpu::IDLE, gpu::IDLE);
        }
        if !by_cpu.is_empty() {
            let lower = Rect { y: rect.y + dma_rows, height: rect.height - dma_rows, ..rect };
            command(gpu::DOWNLOAD, lower);
            receive_by_cpu(by_cpu);
            STATUS.wait(gpu::IDLE, gpu::IDLE);
        }
    }
}

/// Writes 16 colours to the CLUT with this `id`, and says whether it could: the GPU must be idle,
/// and set as a [`Transfer`] would set it. So few take less time through the FIFO than by DMA.
#[inline(always)]
pub fn upload_row(id: u32, words: &[u32; 8]) -> bool {
    if dma::gpu_is_busy() || STATUS.read() & (gpu::IDLE | SETTINGS) != gpu::IDLE | PLAIN {
        return false;
    }
    // The idle GPU's FIFO has room for both commands and all eight words.
    let words = *words;
    send_command(gpu::UPLOAD, id >> 6 << 16 | (id & 63) << 4, 1 << 16 | 16);
    unroll!(index < 8 => GP0.write(words[index]));
    GP0.write(gpu::CLEAR_CACHES);
    STATUS.wait_unordered(gpu::IDLE, gpu::IDLE);
    true
}

/// Writes `words` to `clut` and its spare rows by DMA alone, and says whether it could: they must
/// match it, and lie in main RAM.
#[inline(always)]
pub fn upload_clut(clut: Clut, words: &[u32]) -> bool {
    let rect = clut.family_rect();
    if clut == Clut::NONE
        || rect.area() != 2 * words.len()
        || !is_aligned_ram(words.as_ptr().cast())
    {
        return false;
    }
    let _transfer = Transfer::begin();
    command(gpu::UPLOAD, rect);
    // SAFETY: the words are in main RAM, each row is a multiple of DMA's step, and the transfer
    // began idle.
    unsafe { dma::send(words.as_ptr(), words.len()) };
    STATUS.wait_unordered(gpu::IDLE, gpu::IDLE);
    true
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
fn command(code: u32, rect: Rect) {
    let pack = |low: u16, high: u16| u32::from(low) | u32::from(high) << 16;
    send_command(code, pack(rect.x, rect.y), pack(rect.width, rect.height));
}

#[inline(always)]
pub(super) fn send_command(code: u32, position: u32, size: u32) {
    GP0.write(code);
    GP0.write(position);
    GP0.write(size);
}

/// Whether DMA can reach `address`: it is on a word, and not in the scratchpad.
#[inline(always)]
fn is_aligned_ram(address: *const u8) -> bool {
    address.addr() & 0x1F80_0003 == 0
}

/// Feeds the FIFO as DMA would: a block each time the GPU asks for one.
fn send_by_cpu(bytes: &[u8]) {
    for block in bytes.chunks(FIFO_BYTES) {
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
    for block in bytes.chunks_mut(FIFO_BYTES) {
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
