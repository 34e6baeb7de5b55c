//! The top byte of a drawing command's first word. The other three bytes are its colour.

/// Texels are shown exactly, with no tint and no dither.
pub const RAW: u32 = 1 << 24;
/// The shape mixes with the picture.
pub const BLENDED: u32 = 1 << 25;
/// The shape has a texture.
pub const TEXTURED: u32 = 1 << 26;
/// Each vertex has a colour of its own.
pub const GOURAUD: u32 = 1 << 28;

/// The bits that hold the colour.
pub const COLOR_BITS: u32 = 0x00FF_FFFF;
/// The bits that any shape may have: its colour, [`RAW`] and [`BLENDED`].
pub const PAINT_BITS: u32 = COLOR_BITS | RAW | BLENDED;

pub(super) const FILL: u32 = 0x0200_0000;
pub(super) const RECTANGLE: u32 = 0x6000_0000;

/// The command for a line, a triangle or a quad, which have 2, 3 and 4 `vertices`.
#[inline(always)]
pub const fn polygon(vertices: usize, is_gouraud: bool, is_textured: bool) -> u32 {
    let shape = match vertices {
        2 => 0x4000_0000,
        3 => 0x2000_0000,
        _ => 0x2800_0000,
    };
    shape | if is_gouraud { GOURAUD } else { 0 } | if is_textured { TEXTURED } else { 0 }
}
