//! What the scenes share: the safe area, colours, labels and a view of VRAM.

use core::fmt::Display;

use clutch::math::Fixed;
use clutch::{Blend, Buttons, Clut, Depth, Font, Frame, Pad, Rect, Rgb, Sprite};

pub const WIDTH: i32 = 320;
pub const HEIGHT: i32 = 240;

// A television may crop what lies outside these.
pub const LEFT: i32 = 16;
pub const RIGHT: i32 = 304;
pub const TOP: i32 = 12;
pub const BOTTOM: i32 = 228;

/// The pixels from one line of text to the next.
pub const LINE: i32 = 10;

pub const WHITE: Rgb = Rgb::hex(0xF8F8F8);
pub const GREY: Rgb = Rgb::hex(0xA8B0D0);
pub const GOLD: Rgb = Rgb::hex(0xF8D060);
pub const GREEN: Rgb = Rgb::hex(0x60E890);
pub const RED: Rgb = Rgb::hex(0xF86870);
pub const SLATE: Rgb = Rgb::hex(0x384070);
pub const NIGHT: Rgb = Rgb::hex(0x080820);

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

/// Writes the bottom line: what the scene shows on the left, and its buttons on the right.
pub fn caption(frame: &mut Frame, about: impl Display, buttons: &str) {
    let y = BOTTOM - 9;
    panel(frame, (0, y - 3), (WIDTH, HEIGHT));
    frame.text((LEFT, y), WHITE, about);
    frame.text_in(&Font::BUILT_IN.right_aligned(), (RIGHT, y), GOLD, buttons);
}

/// Draws a line a pixel wide just outside a box.
pub fn outline(frame: &mut Frame, (x, y): (i32, i32), (width, height): (i32, i32), color: Rgb) {
    frame.rect((x - 1, y - 1), (width + 2, 1), color);
    frame.rect((x - 1, y + height), (width + 2, 1), color);
    frame.rect((x - 1, y), (1, height), color);
    frame.rect((x + width, y), (1, height), color);
}

/// Draws a bar that is filled to `share`, from 0 to 1.
pub fn bar(frame: &mut Frame, at: (i32, i32), size: (i32, i32), share: Fixed, color: Rgb) {
    frame.rect(at, size, SLATE);
    frame.rect(at, ((share * size.0).round().clamp(1, size.0), size.1), color);
}

/// Draws the `cells` of VRAM as colours, scaled by `zoom` across and down. The GPU reads them as
/// a 16-bit texture, so this is what they hold in this very frame.
pub fn vram(frame: &mut Frame, (x, y): (i32, i32), cells: Rect, zoom: (Fixed, Fixed)) {
    const PAGE: u16 = 256;
    let pages = |start: u16, length: u16| {
        let end = start + length;
        (start / PAGE..end.div_ceil(PAGE))
            .map(move |page| start.max(page * PAGE)..end.min((page + 1) * PAGE))
    };
    for rows in pages(cells.y, cells.height) {
        for columns in pages(cells.x, cells.width) {
            let (width, height) = (columns.len() as u16, rows.len() as u16);
            let piece = Sprite::new(columns.start, rows.start, width, height, Depth::Sixteen);
            let left = (zoom.0 * i32::from(columns.start - cells.x)).round();
            let top = (zoom.1 * i32::from(rows.start - cells.y)).round();
            frame.sprite(&piece.stretch(zoom.0, zoom.1), (x + left, y + top), Clut::NONE);
        }
    }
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
