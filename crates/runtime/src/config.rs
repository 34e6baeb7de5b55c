//! Choices that are made once, when the console is taken.

use clutch_core::time::VideoMode;

use crate::video::display::Width;

/// How to set the console up. `Config::default()` is what [`Console::take`] uses.
///
/// ```no_run
/// use clutch::{Config, Console, Width};
///
/// let config = Config { width: Width::W512, ..Config::default() };
/// let console = Console::take_with(config, clutch::packet_space!(128 * 1024));
/// ```
///
/// [`Console::take`]: crate::Console::take
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Config {
    /// The picture's width. Its height is always 240.
    pub width: Width,
    /// The television standard, or `None` for the console's own.
    pub video_mode: Option<VideoMode>,
}

/// The RAM that frames are built in. Make it with [`packet_space!`](crate::packet_space).
#[derive(Debug)]
pub struct PacketSpace(#[doc(hidden)] pub &'static mut [u32]);

/// Sets aside packet space of `bytes` for each frame, at least 512. It takes twice that in RAM,
/// since one frame is built while another is drawn.
///
/// A sprite, a tile or a letter takes up to 20 bytes, and a polygon 20 to 52.
#[macro_export]
macro_rules! packet_space {
    ($bytes:expr) => {{
        const WORDS: usize = 2 * ($bytes as usize / 4);
        const _: () = assert!(WORDS >= 256, "the packet space must be at least 512 bytes");
        static PACKET_SPACE: $crate::Static<[u32; WORDS]> = $crate::Static::new([0; WORDS]);
        match PACKET_SPACE.take() {
            Some(space) => $crate::PacketSpace(space),
            None => $crate::__private::already_taken(),
        }
    }};
}
