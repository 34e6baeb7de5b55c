//! The video signal.

use clutch_core::layout::SCREEN_HEIGHT;
use clutch_core::time::VideoMode;

use crate::hw::gpu::{self, GP1, STATUS};
use crate::hw::{cpu, dma};

/// A width of the picture. All fill the screen, so pixels get narrower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u16)]
pub enum Width {
    /// 256 pixels.
    W256 = 256,
    /// 320 pixels, which are square.
    #[default]
    W320 = 320,
    /// 368 pixels.
    W368 = 368,
    /// 512 pixels.
    W512 = 512,
    /// 640 pixels.
    W640 = 640,
}

/// The console's own standard. Ask before [`reset`], which wipes the mode that the BIOS chose.
pub fn native_mode() -> VideoMode {
    if cpu::bios_is_european() || STATUS.read() & gpu::IS_PAL != 0 {
        VideoMode::Pal
    } else {
        VideoMode::Ntsc
    }
}

/// Resets the GPU and sets a progressive picture, which stays black until [`show`].
pub fn reset(mode: VideoMode, width: Width) {
    const CENTRE: u32 = 0x260 + 1280;
    let (width_bits, half_span) = match width {
        Width::W256 => (0x00, 256 * 10 / 2),
        Width::W320 => (0x01, 320 * 8 / 2),
        Width::W368 => (0x40, 368 * 7 / 2),
        Width::W512 => (0x02, 512 * 5 / 2),
        Width::W640 => (0x03, 640 * 4 / 2),
    };
    let (mode_bits, top) = match mode {
        VideoMode::Ntsc => (0x00, 16),
        VideoMode::Pal => (0x08, 43),
    };
    dma::stop();
    GP1.write(0);
    GP1.write(0x0800_0000 | mode_bits | width_bits);
    GP1.write(0x0600_0000 | (CENTRE - half_span) | (CENTRE + half_span) << 12);
    GP1.write(0x0700_0000 | top | (top + u32::from(SCREEN_HEIGHT)) << 10);
    GP1.write(gpu::SET_DIRECTION | gpu::TO_GPU);
}

/// Shows the picture whose first row is row `top` of VRAM.
#[inline]
pub fn show(top: u32) {
    GP1.write(0x0500_0000 | top << 10);
    GP1.write(0x0300_0000);
}
