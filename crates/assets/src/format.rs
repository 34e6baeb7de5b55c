//! The formats of images and palettes.

use std::path::Path;

/// A file format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The console's own image format.
    Tim,
    /// PNG of any colour type.
    Png,
    /// Windows or OS/2 bitmap.
    Bmp,
    /// GIF, still or animated.
    Gif,
    /// JPEG.
    Jpeg,
    /// Aseprite sprite.
    Aseprite,
    /// JASC-PAL palette, from Paint Shop Pro.
    Jasc,
    /// GIMP palette.
    Gimp,
    /// Adobe colour table, or plain red, green and blue bytes.
    Act,
    /// Microsoft RIFF palette.
    Riff,
    /// `RRGGBB` or `RRGGBBAA` on each line.
    Hex,
    /// `AARRGGBB` on each line.
    PaintNet,
}

impl Format {
    /// The extensions of image files, in lower case.
    pub(crate) const IMAGE_EXTENSIONS: [&str; 8] =
        ["tim", "png", "bmp", "gif", "jpg", "jpeg", "aseprite", "ase"];

    /// The format's usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tim => "TIM",
            Self::Png => "PNG",
            Self::Bmp => "BMP",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Aseprite => "Aseprite",
            Self::Jasc => "JASC-PAL",
            Self::Gimp => "GIMP palette",
            Self::Act => "Adobe ACT",
            Self::Riff => "RIFF palette",
            Self::Hex => "hex palette",
            Self::PaintNet => "Paint.NET palette",
        }
    }
}

/// A path's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
