//! The safe area, colours and captions.

use core::fmt::Display;

use clutch::{Blend, Buttons, Console, Font, Frame, Pad, Rgb};

/// Of the screen.
pub const WIDTH: i32 = 320;
/// Of the screen.
pub const HEIGHT: i32 = 240;

/// A television may crop what lies left of this.
pub const LEFT: i32 = 16;
/// Or right of this.
pub const RIGHT: i32 = 304;
/// Or above this.
pub const TOP: i32 = 12;
/// Or beneath this.
pub const BOTTOM: i32 = 228;

/// The pixels from one line of text to the next.
pub const LINE: i32 = 10;

/// For text.
pub const WHITE: Rgb = Rgb::hex(0xF8F8F8);
/// For text that matters less.
pub const GREY: Rgb = Rgb::hex(0xA8B0D0);
/// For names and buttons.
pub const GOLD: Rgb = Rgb::hex(0xF8D060);
/// For shadows and panels.
pub const NIGHT: Rgb = Rgb::hex(0x080820);
/// A background on which both dark and light things show.
pub const PLAIN: Rgb = Rgb::hex(0x485880);

/// Writes text with a shadow, so that it reads over any picture.
pub fn label(frame: &mut Frame, (x, y): (i32, i32), color: Rgb, text: impl Display) {
    frame.text((x + 1, y + 1), NIGHT, &text);
    frame.text((x, y), color, &text);
}

/// Writes a [`label`] whose middle is at `x`.
pub fn centered(frame: &mut Frame, (x, y): (i32, i32), color: Rgb, text: impl Display) {
    label(frame, (x - Font::BUILT_IN.width(&text) / 2, y), color, text);
}

/// Darkens a box, for text to stand on.
pub fn panel(frame: &mut Frame, at: (i32, i32), size: (i32, i32)) {
    // Twice, to leave a quarter of the picture.
    frame.rect(at, size, (NIGHT, Blend::Average));
    frame.rect(at, size, (NIGHT, Blend::Average));
}

/// Writes the start of the top line.
pub fn title(frame: &mut Frame, name: &str) {
    panel(frame, (0, 0), (WIDTH, TOP + 12));
    frame.text((LEFT, TOP + 1), WHITE, name);
}

/// Tells whoever runs the program when its first frame is on screen.
pub fn announce_once(console: &mut Console, is_announced: &mut bool) {
    if !*is_announced && console.stats().frames > 0 {
        console.finish();
        clutch::println!("clutch: ready");
        *is_announced = true;
    }
}

/// Writes the bottom line: what the scene shows on the left, and its buttons on the right.
pub fn caption(frame: &mut Frame, about: impl Display, buttons: &str) {
    let y = BOTTOM - 9;
    panel(frame, (0, y - 3), (WIDTH, HEIGHT));
    frame.text((LEFT, y), WHITE, about);
    frame.text_in(&Font::BUILT_IN.right_aligned(), (RIGHT, y), GOLD, buttons);
}

/// Moves `index` through `count` places, wrapping, when `back` or `forward` is pressed.
pub fn step(index: usize, count: usize, pad: &Pad, back: Buttons, forward: Buttons) -> usize {
    (index + count + usize::from(pad.pressed(forward)) - usize::from(pad.pressed(back))) % count
}

/// Covers `size` pixels with grey checks, on which dark, light and transparent art all show.
pub fn checks(frame: &mut Frame, (width, height): (i32, i32)) {
    const SIDE: i32 = 16;
    frame.rect((0, 0), (width, height), Rgb::hex(0x687088));
    for y in (0..height).step_by(SIDE as usize) {
        for x in (y & SIDE..width).step_by(2 * SIDE as usize) {
            frame.rect((x, y), (SIDE, SIDE), Rgb::hex(0x788098));
        }
    }
}
