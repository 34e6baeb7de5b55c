//! The two frame buffers, and the pace at which they swap.

use clutch_core::time::VideoMode;

use super::display;
use crate::hw::{cpu, gpu, timer};
use crate::system::blank;
use crate::system::stopwatch::scanline_cycles;
use crate::video::packets::{Buffers, Packets};

/// The first VRAM row of the second frame buffer. The first starts at row 0.
const SECOND_TOP: u32 = clutch_core::layout::FRAME_BUFFER_TOPS[1] as u32;

/// What frames have cost. Times are in CPU cycles, to the nearest scanline (about 2,150).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How long the game took over the last frame, from the one before until presenting it.
    pub cpu_cycles: u32,
    /// How long the GPU took over the frame last drawn. When it finishes before the game does,
    /// this is only an upper bound: see [`Console::watch_gpu`](crate::Console::watch_gpu).
    pub gpu_cycles: u32,
    /// The time that a frame may take.
    pub budget_cycles: u32,
    /// The packet space that the last frame used, in bytes.
    pub packet_bytes: u32,
    /// Frames presented so far. All three counts wrap.
    pub frames: u32,
    /// Frames that missed their vertical blank.
    pub late_frames: u32,
    /// Frames that were cut short for want of packet space.
    pub overflowed_frames: u32,
}

/// The vertical blank at which the next swap is due.
#[derive(Clone, Copy)]
pub struct Deadline {
    swapped_at: u16,
    scanlines: u32,
}

impl Deadline {
    /// Whether so many scanlines can still pass before it.
    pub fn allows(self, scanlines: u32) -> bool {
        u32::from(timer::scanlines().wrapping_sub(self.swapped_at)) + scanlines < self.scanlines
    }
}

pub struct Screen {
    pub buffers: Buffers,
    pub mode: VideoMode,
    pub width: u16,
    /// The first row of the buffer that the next frame is drawn in.
    pub drawing_top: u32,
    /// Vertical blanks that each frame is shown for.
    pub interval: u32,
    /// Vertical blanks between the last two swaps.
    pub elapsed: u32,
    pub watches_gpu: bool,
    pub stats: Stats,
    /// The scanline count at the last swap, and when the game got control back after it.
    swapped_at: u16,
    resumed_at: u16,
    gpu_was_timed: bool,
    /// The time of the last frame that the GPU was seen to finish.
    known_gpu_cycles: u32,
}

impl Screen {
    #[inline]
    pub fn new(buffers: Buffers, mode: VideoMode, width: u16) -> Self {
        Self {
            buffers,
            mode,
            width,
            drawing_top: 0,
            interval: 1,
            elapsed: 1,
            watches_gpu: false,
            stats: Stats::default(),
            swapped_at: 0,
            resumed_at: 0,
            gpu_was_timed: false,
            known_gpu_cycles: 0,
        }
    }

    /// As [`Self::close`] and then [`Self::swap`].
    #[inline(never)]
    pub fn present(&mut self, packets: Packets, layer: usize) {
        self.close(packets, layer);
        self.swap();
    }

    /// Closes the frame's packets, and waits until the frame before is drawn.
    #[inline(never)]
    pub fn close(&mut self, packets: Packets, layer: usize) {
        if packets.overflowed() {
            if self.stats.overflowed_frames == 0 {
                cpu::put_text("clutch: a frame was cut short: enlarge its packet_space!\n");
            }
            self.stats.overflowed_frames = self.stats.overflowed_frames.wrapping_add(1);
        }
        self.stats.packet_bytes = self.buffers.close(packets, layer) as u32;
        self.stats.cpu_cycles = self.cycles_since(self.resumed_at);
        if !self.gpu_was_timed {
            self.time_gpu();
        }
    }

    /// Shows the frame before at its vertical blank, and starts drawing the closed one.
    #[inline(never)]
    pub fn swap(&mut self) {
        self.elapsed = 0;
        while self.elapsed < self.interval {
            blank::wait();
            // Counting scanlines also sees the blanks that passed while the game was busy.
            let lines = u32::from(now().wrapping_sub(self.swapped_at));
            let frame = self.mode.scanlines();
            self.elapsed = ((lines + frame / 2) / frame).max(self.elapsed + 1);
        }
        self.drawing_top ^= SECOND_TOP;
        if self.has_drawn() {
            display::show(self.drawing_top);
        } else {
            self.elapsed = self.interval;
        }
        self.buffers.send();
        self.swapped_at = now();

        let stats = &mut self.stats;
        stats.frames = stats.frames.wrapping_add(1);
        stats.late_frames = stats.late_frames.wrapping_add((self.elapsed > self.interval).into());
        stats.budget_cycles = self.interval * self.mode.frame_cycles();
        let spare = stats.budget_cycles.saturating_sub(stats.cpu_cycles + self.known_gpu_cycles);
        self.gpu_was_timed = self.watches_gpu && spare > stats.budget_cycles / 4;
        if self.gpu_was_timed {
            self.time_gpu();
        }
        self.resumed_at = now();
    }

    pub fn deadline(&self) -> Deadline {
        // The last swap may have been held back from its blank.
        let scanlines =
            self.interval * self.mode.scanlines() - u32::from(blank::MOST_SCANLINES_HELD);
        Deadline { swapped_at: self.swapped_at, scanlines }
    }

    /// Waits until the last frame presented is on screen.
    #[inline(never)]
    pub fn finish(&mut self) {
        gpu::wait_drawn();
        blank::wait();
        if self.has_drawn() {
            display::show(self.drawn_top());
        }
    }

    /// The first row of the buffer that the last frame went to.
    pub fn drawn_top(&self) -> u32 {
        self.drawing_top ^ SECOND_TOP
    }

    fn has_drawn(&self) -> bool {
        self.stats.budget_cycles != 0
    }

    #[inline(never)]
    fn time_gpu(&mut self) {
        let was_busy = !gpu::is_idle();
        gpu::wait_drawn();
        self.stats.gpu_cycles = self.cycles_since(self.swapped_at);
        self.known_gpu_cycles = match was_busy {
            true => self.stats.gpu_cycles,
            false => self.known_gpu_cycles.min(self.stats.gpu_cycles),
        };
    }

    #[inline(never)]
    fn cycles_since(&self, scanlines: u16) -> u32 {
        u32::from(now().wrapping_sub(scanlines)) * scanline_cycles(self.mode)
    }
}

/// The scanline count. A call takes less code than the reads, and a frame makes only a few.
#[inline(never)]
fn now() -> u16 {
    timer::scanlines()
}
