//! What the runtime keeps in VRAM for itself. The asset packer leaves the same places free.

use crate::rect::Rect;
use crate::vram::Vram;

/// The height of the picture in pixels.
pub const SCREEN_HEIGHT: u16 = 240;

/// The first rows of the two frame buffers, which start at column 0.
pub const FRAME_BUFFER_TOPS: [u16; 2] = [0, 256];

/// The built-in font, between the frame buffers: eight rows of glyphs, then three CLUTs.
pub const FONT: Rect = Rect::new(0, SCREEN_HEIGHT, 64, 11);

/// Marks the frame buffers, `screen_width` pixels wide, and the font in an empty map.
#[inline]
pub fn reserve(vram: &mut Vram, screen_width: u16) {
    for top in FRAME_BUFFER_TOPS {
        vram.mark(Rect::new(0, top, screen_width, SCREEN_HEIGHT), true);
    }
    vram.mark(FONT, true);
}
