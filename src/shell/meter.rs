//! How much of each frame's time the CPU and the GPU take.

use clutch::math::Fixed;
use clutch::{Buttons, Console, Frame, Pad};

use crate::ui;

/// Figures that changed every frame could not be read, so each is the peak of this many.
const FRAMES: u32 = 16;

#[derive(Default)]
pub struct Meter {
    is_hidden: bool,
    /// The CPU's and the GPU's share, in percent.
    shown: [u32; 2],
    peaks: [u32; 2],
    frames_to_skip: u8,
}

impl Meter {
    /// Starts afresh, and leaves out the frames whose time includes a scene's loading.
    pub fn restart(&mut self) {
        *self = Self { is_hidden: self.is_hidden, frames_to_skip: 3, ..Self::default() };
    }

    pub fn update(&mut self, console: &mut Console, pad: &Pad) {
        self.is_hidden ^= pad.pressed(Buttons::SELECT);
        console.watch_gpu(!self.is_hidden);
        if self.frames_to_skip > 0 {
            self.frames_to_skip -= 1;
            return;
        }
        let stats = console.stats();
        for (peak, cycles) in self.peaks.iter_mut().zip([stats.cpu_cycles, stats.gpu_cycles]) {
            *peak = cycles.checked_div(stats.budget_cycles / 100).unwrap_or(0).max(*peak);
        }
        if stats.frames % FRAMES == 0 || self.shown.contains(&0) {
            self.shown = core::mem::take(&mut self.peaks);
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        if self.is_hidden || self.shown == [0; 2] {
            return;
        }
        // In a busy frame the GPU is first seen idle when the CPU is done, which is only a bound.
        let gpu = if self.shown[0].abs_diff(self.shown[1]) <= 1 { "GPU<" } else { "GPU " };
        for ((name, percent), x) in ["CPU ", gpu].into_iter().zip(self.shown).zip([202, 256]) {
            let percent = percent.min(999) as i32;
            let color = if percent <= 100 { ui::GREEN } else { ui::RED };
            frame.text((x, ui::TOP), ui::WHITE, format_args!("{name}{percent}%"));
            ui::bar(frame, (x, ui::TOP + 8), (42, 2), Fixed::percent(percent), color);
        }
    }
}
