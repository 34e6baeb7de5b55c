//! The main job's transfer: one row of VRAM in, and five rows out.

use core::mem::MaybeUninit;

use clutch_core::rect::VRAM_WIDTH;

use super::transfer::{send_command, Transfer};
use crate::hw::cpu::{opaque, unroll};
use crate::hw::dma;
use crate::hw::gpu::{self, FIFO_WORDS, GPUREAD, HAS_IMAGE, STATUS};

const ROWS: usize = 5;
const ROW_WORDS: usize = VRAM_WIDTH as usize / 2;
/// A shorter row gains less from a second upload than fetching its code costs.
const OVERLAP_WORDS: usize = 192;

impl Transfer {
    /// Reads the row of `width` cells at `position`, and writes five rows beneath it, of which
    /// `expand` makes a word each from every word read.
    ///
    /// `width` is a multiple of 16, up to 1024. `STEP` words, 1 to 8, are handled in a turn of the
    /// loop: more is faster once the code is in the cache.
    #[inline(always)]
    pub fn expand_row<const STEP: usize>(
        &mut self,
        position: u32,
        width: u32,
        expand: impl Fn(u32) -> [u32; ROWS],
    ) {
        // The arithmetic keeps any width inside the buffer, at no cost to a right one.
        let words = ((width as usize / 2).wrapping_sub(8) & (ROW_WORDS - 8)) + 8;
        // DMA takes a quarter of the arithmetic's time. So about a fifth of a long row is put
        // aside, and expanded while the rest is on its way.
        let aside = if words < OVERLAP_WORDS { 0 } else { (3 * words / 16) & !(FIFO_WORDS - 1) };
        let first = words - aside;
        let mut buffer = MaybeUninit::<[u32; ROWS * ROW_WORDS + ROW_WORDS / 4]>::uninit();
        let out = buffer.as_mut_ptr().cast::<u32>();

        send_command(gpu::DOWNLOAD, position, 1 << 16 | width);
        // Bit 27 stays set until the last word is read, so one wait serves the row.
        STATUS.wait_unordered(HAS_IMAGE, HAS_IMAGE);
        // SAFETY: the buffer holds five rows of `words` and then the words put aside. It is on the
        // stack, which is in main RAM, and outlives the last wait.
        unsafe {
            expand_part::<STEP>(|| GPUREAD.read_unordered(), out, first, &expand);
            let (mut position, mut rows, mut words) = (position, out, first);
            if aside > 0 {
                let stored = out.add(ROWS * (first + aside));
                put_aside(stored, aside);
                start_upload(position, rows, words);
                (position, rows, words) =
                    (position + 2 * first as u32, out.add(ROWS * first), aside);
                let mut next = stored.sub(1);
                let read = || {
                    next = next.add(1);
                    next.read_volatile()
                };
                expand_part::<STEP>(read, rows, words, &expand);
                dma::wait_gpu();
            }
            start_upload(position, rows, words);
        }
        dma::wait_gpu();
        STATUS.wait_unordered(gpu::IDLE, gpu::IDLE);
    }
}

/// Reads `words`, a multiple of 8, from the GPU.
///
/// # Safety
///
/// `out` must have room for them.
#[inline(always)]
unsafe fn put_aside(out: *mut u32, words: usize) {
    for index in (0..words).step_by(8) {
        let mut read = [0; 8];
        unroll!(next < 8 => read[next] = GPUREAD.read_unordered());
        // SAFETY: passed on to the caller.
        unroll!(next < 8 => unsafe { out.add(index + next).write(read[next]) });
    }
}

/// Starts sending five rows of `words`, a multiple of 8, to the rows beneath `position`.
///
/// # Safety
///
/// As for [`dma::start_sending`].
#[inline(always)]
unsafe fn start_upload(position: u32, rows: *const u32, words: usize) {
    STATUS.wait_unordered(gpu::IDLE, gpu::IDLE);
    send_command(gpu::UPLOAD, position + (1 << 16), (ROWS << 16 | (2 * words)) as u32);
    // SAFETY: passed on to the caller.
    unsafe { dma::start_sending(rows, ROWS * words) };
}

/// Reads `words`, a multiple of 8, and expands them into five rows at `out`.
///
/// # Safety
///
/// `out` must have room for them.
#[inline(always)]
unsafe fn expand_part<const STEP: usize>(
    mut read: impl FnMut() -> u32,
    mut out: *mut u32,
    words: usize,
    expand: impl Fn(u32) -> [u32; ROWS],
) {
    const { assert!(8 % STEP == 0) };
    // SAFETY: passed on to the caller.
    unsafe {
        let end = out.add(opaque(words));
        loop {
            let mut next = read();
            out = out.add(STEP);
            if STEP == 1 {
                // Hiding the sum keeps it here, where it fills the wait for that word.
                out = out.with_addr(opaque(out.addr()));
            }
            let columns = out.sub(STEP);
            unroll!(column < STEP => {
                // Reading a word ahead hides the latency behind the arithmetic.
                let word = next;
                next = if column + 1 < STEP { read() } else { 0 };
                let made = expand(word);
                unroll!(row < ROWS => columns.add(row * words + column).write_volatile(made[row]));
            });
            let _ = next;
            if out == end {
                break;
            }
        }
    }
}
