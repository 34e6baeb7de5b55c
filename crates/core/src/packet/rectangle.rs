//! Upright rectangles. Positions and sizes are [pairs of halves](crate::halves).

use super::command::{FILL, RECTANGLE, TEXTURED};
use crate::color::Rgb;
use crate::halves::pack;
use crate::rect::Rect;

/// Sets part of VRAM to a colour, whatever the draw area. Its x and width go in steps of 16.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FillRectangle {
    command: u32,
    position: u32,
    size: u32,
}

const _: () = assert!(size_of::<FillRectangle>() == 3 * 4);

impl FillRectangle {
    /// Fills `area` with `color`.
    #[inline(always)]
    pub const fn new(area: Rect, color: Rgb) -> Self {
        Self {
            command: FILL | color.word(),
            position: pack(area.x as i32, area.y as i32),
            size: pack(area.width as i32, area.height as i32),
        }
    }
}

/// A rectangle of one colour.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Rectangle {
    command: u32,
    position: u32,
    size: u32,
}

const _: () = assert!(size_of::<Rectangle>() == 3 * 4);

impl Rectangle {
    /// `paint` has only [`PAINT_BITS`](super::command::PAINT_BITS).
    #[inline(always)]
    pub const fn new(paint: u32, position: u32, size: u32) -> Self {
        Self { command: RECTANGLE | paint, position, size }
    }
}

/// A rectangle that shows a texel in each pixel, from the page of the last [`DrawMode`].
///
/// [`DrawMode`]: super::DrawMode
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TexturedRectangle {
    /// [`Self::COMMAND`], with the tint and the other [`PAINT_BITS`](super::command::PAINT_BITS).
    pub command: u32,
    /// Its top left pixel.
    pub position: u32,
    /// Its top left texel, `v << 8 | u`, and the CLUT's id in the high half.
    pub texel: u32,
    /// Its width and height.
    pub size: u32,
}

const _: () = assert!(size_of::<TexturedRectangle>() == 4 * 4);

impl TexturedRectangle {
    /// The bits that make a command this one.
    pub const COMMAND: u32 = RECTANGLE | TEXTURED;

    /// Calls `emit` for each of up to three rectangles that draw the same. A console samples wrongly
    /// every 16 pixels if a rectangle's left texel or width is odd, so such a column goes by itself.
    #[inline(always)]
    pub fn pieces(self, mut emit: impl FnMut(Self)) {
        let Self { command, mut position, mut texel, mut size } = self;
        let column = size & 0xFFFF_0000 | 1;
        if texel & 1 != 0 && size & 0xFFFF != 0 {
            emit(Self { size: column, ..self });
            // A piece that starts past 1023 wraps to far left of the screen, and is as little seen.
            (position, texel, size) = (position.wrapping_add(1), texel.wrapping_add(1), size - 1);
        }
        let even = size & 0xFFFE;
        if even != 0 {
            emit(Self { command, position, texel, size: size & !1 });
        }
        if size & 1 != 0 {
            let (position, texel) = (position.wrapping_add(even), texel.wrapping_add(even));
            emit(Self { command, position, texel, size: column });
        }
    }
}

/// A [`TexturedRectangle`] of 8×8 or 16×16, whose command says its size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct TexturedSquare {
    /// [`Self::command`], with the tint and the other [`PAINT_BITS`](super::command::PAINT_BITS).
    pub command: u32,
    /// Its top left pixel.
    pub position: u32,
    /// Its top left texel, `v << 8 | u`, and the CLUT's id in the high half.
    pub texel: u32,
}

const _: () = assert!(size_of::<TexturedSquare>() == 3 * 4);

impl TexturedSquare {
    /// The bits that make a command one of `size`, which is `height << 16 | width`, if any do.
    #[inline(always)]
    pub const fn command(size: u32) -> Option<u32> {
        match size {
            0x0008_0008 => Some(TexturedRectangle::COMMAND | 2 << 27),
            0x0010_0010 => Some(TexturedRectangle::COMMAND | 3 << 27),
            _ => None,
        }
    }
}
