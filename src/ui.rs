//! What the scenes share: the viewer's captions, more colours, bars and a view of VRAM.

use clutch::math::Fixed;
use clutch::{Clut, Depth, Frame, Rect, Rgb, Sprite};
pub use clutch_viewer::ui::*;

pub const GREEN: Rgb = Rgb::hex(0x60E890);
pub const RED: Rgb = Rgb::hex(0xF86870);
pub const SLATE: Rgb = Rgb::hex(0x384070);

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
