//! The engine's error.

use core::fmt;

use crate::vram::VramError;

/// Why [`Palettes`](super::Palettes) or a [`Family`](super::Family) refused a call, which then
/// changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaletteError {
    /// It already holds `PALETTES` palettes.
    TooManyPalettes,
    /// The palette's rows would take it past `COLORS` colours.
    TooManyColors,
    /// It already holds that CLUT, or one that overlaps it.
    AlreadyAdded,
    /// The colours pass the end of the palette.
    TooLong,
    /// An effect of the family names no entry that the palette has.
    NoSuchEntry,
    /// VRAM could not be had, or the rows beneath a CLUT are too few.
    Vram(VramError),
}

impl PaletteError {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::TooManyPalettes => "Palettes is full: raise its PALETTES",
            Self::TooManyColors => {
                "Palettes is full: size it with `palettes!`, or raise its COLORS"
            }
            Self::AlreadyAdded => "that CLUT is already in Palettes",
            Self::TooLong => "the colours pass the end of the palette",
            Self::NoSuchEntry => "an effect names no entry of the palette",
            Self::Vram(error) => error.message(),
        }
    }
}

impl From<VramError> for PaletteError {
    #[inline]
    fn from(error: VramError) -> Self {
        Self::Vram(error)
    }
}

impl fmt::Display for PaletteError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for PaletteError {}
