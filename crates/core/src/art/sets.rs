//! Art that takes more than one texture, or that comes with variants.

use core::ops::Deref;

use super::cells::CellMap;
use super::{Art, PaletteSet, PAGE_TEXELS};
use crate::color::Color;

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

    /// Its texture `index`, counted from 0. Panics if there is none.
    pub const fn frame(&self, index: usize) -> &Art<'a> {
        &self.0[index]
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

impl<'a> Picture<'a> {
    /// The most pieces that load as one picture; as many whole 4-bit pages fill VRAM.
    pub const MAX_PIECES: usize = 32;

    /// The palettes that its pieces share.
    pub const fn colors(&self) -> PaletteSet<'a> {
        self.pieces[0].colors()
    }

    /// The top left corners of the pieces of a picture of this size, in texels and in order.
    pub fn corners(width: u16, height: u16) -> impl Iterator<Item = (u16, u16)> {
        let starts = |length| (0..length).step_by(PAGE_TEXELS.into());
        starts(height).flat_map(move |y| starts(width).map(move |x| (x, y)))
    }
}

/// A 4-bit picture whose cells each take a palette of their own, or one of a few. A manifest's
/// `cell` makes it.
#[derive(Clone, Copy, Debug)]
pub struct CellPicture<'a> {
    /// The texels, and all the palettes.
    pub picture: Picture<'a>,
    /// Which palette goes where.
    pub cells: CellMap,
}

impl<'a> CellPicture<'a> {
    /// The palettes of its cells.
    pub const fn colors(&self) -> PaletteSet<'a> {
        self.picture.colors()
    }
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

impl<A, V> Deref for Varied<A, V> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.base
    }
}

/// Gives each kind of art the same way to its colours, with variants or without. A trait would do,
/// but that could not be used in a constant.
macro_rules! palette_accessors {
    ($([$($generics:tt)*] $kind:ty),*) => {$(
        impl<'a, $($generics)*> $kind {
            /// The colours of palette `number`, counted from 0. Panics if there is none.
            pub const fn palette(&self, number: usize) -> &'a [Color] {
                self.colors().row(number)
            }

            /// The colours that a palette engine must have room for, to hold all its palettes.
            pub const fn palette_room(&self) -> usize {
                self.colors().palette_room()
            }
        }

        impl<'a, V, $($generics)*> Varied<$kind, V> {
            /// Its palettes, without the variants.
            pub const fn colors(&self) -> PaletteSet<'a> {
                self.base.colors()
            }

            /// The colours of palette `number`, counted from 0. Panics if there is none.
            pub const fn palette(&self, number: usize) -> &'a [Color] {
                self.base.palette(number)
            }

            /// The colours that a palette engine must have room for, to hold all its palettes.
            pub const fn palette_room(&self) -> usize {
                self.base.palette_room()
            }
        }
    )*};
}

palette_accessors!([] Art<'a>, [const N: usize] Sheet<'a, N>, [] Picture<'a>, [] CellPicture<'a>);

impl<V> Varied<PaletteSet<'_>, V> {
    /// The colours that a palette engine must have room for, to hold all its palettes.
    pub const fn palette_room(&self) -> usize {
        self.base.palette_room()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Depth;

    #[test]
    fn every_kind_of_art_gives_its_palettes_to_a_constant() {
        const COLORS: [[Color; 16]; 2] = [[Color(1); 16], [Color(2); 16]];
        const ART: Art = Art::new((4, 1), Depth::Four, &[0], COLORS.as_flattened());
        const SHEET: Sheet<2> = Sheet([ART, Art { width: 3, ..ART }]);
        const PICTURE: Picture = Picture { width: 4, height: 1, pieces: &[ART] };
        const VARIED: Varied<Sheet<2>, ()> = Varied { base: SHEET, variants: () };
        const SECONDS: [&[Color]; 4] =
            [ART.palette(1), SHEET.palette(1), PICTURE.palette(1), VARIED.palette(1)];
        assert_eq!(SECONDS, [&COLORS[1]; 4]);
        assert_eq!(VARIED.frame(1).width, 3);
    }
}
