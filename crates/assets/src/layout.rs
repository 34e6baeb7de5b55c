//! What is in VRAM before any art is.

use clutch_core::layout::{FONT, FRAME_BUFFER_TOPS, SCREEN_HEIGHT};
use clutch_core::rect::Rect;
use clutch_core::vram::Vram;

/// A part of VRAM, and what has it.
pub type Taken = (&'static str, Rect);

/// The name of the parts that a manifest reserves.
pub const FOR_THE_GAME: &str = "reserved";

/// The frame buffers, the built-in font, and the parts that the `game` keeps for itself.
pub fn taken(screen_width: u16, game: &[Rect]) -> Vec<Taken> {
    let screens = FRAME_BUFFER_TOPS
        .map(|top| ("frame buffer", Rect::new(0, top, screen_width, SCREEN_HEIGHT)));
    let game = game.iter().map(|&rect| (FOR_THE_GAME, rect));
    screens.into_iter().chain([("font", FONT)]).chain(game).collect()
}

/// VRAM with nothing in it but what is `taken`, which may overlap.
pub fn vram_beside(taken: &[(&str, Rect)]) -> Vram {
    let mut vram = Vram::new();
    for &(_, rect) in taken {
        vram.free(rect);
        vram.reserve(rect).expect("it is in VRAM, and was just freed");
    }
    vram
}
