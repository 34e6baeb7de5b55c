//! Art that takes more than one texture, or that comes with variants.

use super::{Art, PaletteSet, PAGE_TEXELS};

/// Textures that share their palettes: the frames of an animation, or a group of images.
///
/// Loading the sheet uploads the palettes once, from the first.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a, const N: usize>(pub [Art<'a>; N]);

impl<'a, const N: usize> Sheet<'a, N> {
    /// The palettes that its textures share.
    pub const fn colors(&self) -> PaletteSet<'a> {
        self.0[0].colors()
    }
}

/// An image of any size, cut into pieces of at most 256×256 texels that share their palettes.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    /// The width in texels.
    pub width: u16,
    /// The height in texels.
    pub height: u16,
    /// The pieces, row by row from the top left. Each can also be loaded alone.
    pub pieces: &'a [Art<'a>],
}

impl Picture<'_> {
    /// The most pieces that load as one picture; as many whole 4-bit pages fill VRAM.
    pub const MAX_PIECES: usize = 32;

    /// The top left corners of the pieces of a picture of this size, in texels and in order.
    pub fn corners(width: u16, height: u16) -> impl Iterator<Item = (u16, u16)> {
        let starts = |length| (0..length).step_by(PAGE_TEXELS.into());
        starts(height).flat_map(move |y| starts(width).map(move |x| (x, y)))
    }
}

/// A picture and the name of the file that it came from.
#[derive(Clone, Copy, Debug)]
pub struct Exhibit<'a> {
    /// The file's name, in printable ASCII.
    pub name: &'a str,
    /// Its pixels and palettes.
    pub picture: Picture<'a>,
}

/// An asset whose spare rows are filled as it loads.
#[derive(Clone, Copy, Debug)]
pub struct Varied<A, V> {
    /// The art, sheet, picture or palettes.
    pub base: A,
    /// A `Family` that the console makes of each palette, or the colours of rows made in advance:
    /// all those of the first palette, then those of the next.
    pub variants: V,
}
