//! Sound as the console holds it: ADPCM blocks, sound RAM, compiled modules and streams.

pub mod adpcm;
mod ram;
pub mod score;
pub mod stream;

pub use ram::{Region, SoundRam, GRANULE_BYTES, RAM_BYTES, RESERVED_BYTES};

/// Samples a second that the console puts out, and that a CD has.
pub const OUTPUT_RATE: u32 = 44_100;
/// The pitch register's value for [`OUTPUT_RATE`].
pub const UNIT_PITCH: u16 = 0x1000;
/// The highest pitch, which is nearly four times that.
pub const TOP_PITCH: u16 = 0x3FFF;
/// How many sounds can play at once.
pub const VOICES: usize = 24;

/// The contents of a file as `N` little-endian words, aligned for DMA at compile time.
#[derive(Debug)]
pub struct Words<const N: usize>([u32; N]);

impl<const N: usize> Words<N> {
    /// Takes what `include_bytes!` gives. It does not compile unless `BYTES` is four times `N`.
    pub const fn new<const BYTES: usize>(bytes: &[u8; BYTES]) -> Self {
        Self(bytemuck::must_cast(*bytes))
    }

    /// `count` words from word `start`. Panics if they pass the end.
    pub const fn part(&self, start: usize, count: usize) -> &[u32] {
        self.0.split_at(start).1.split_at(count).0
    }
}

/// The start of a 16-bit WAV file, up to its samples.
pub const fn wav_header(rate: u32, channels: u32, frames: usize) -> [u8; 44] {
    const fn name(text: &[u8; 4]) -> u32 {
        u32::from_le_bytes(*text)
    }
    let (size, frame_bytes) = (frames as u32 * channels * 2, channels * 2);
    #[rustfmt::skip]
    let words = [
        name(b"RIFF"), 36 + size, name(b"WAVE"),
        name(b"fmt "), 16, 1 | channels << 16, rate, rate * frame_bytes, frame_bytes | 16 << 16,
        name(b"data"), size,
    ];
    bytemuck::must_cast(words)
}
