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
    /// Truevision TGA.
    Tga,
    /// Aseprite sprite.
    Aseprite,
    /// JASC-PAL palette, from Paint Shop Pro.
    Jasc,
    /// GIMP palette.
    Gimp,
    /// Adobe colour table.
    Act,
    /// Photoshop's swatches.
    Aco,
    /// Adobe Swatch Exchange.
    SwatchExchange,
    /// Red, green and blue bytes, or 15-bit words, with no header.
    Raw,
    /// Microsoft RIFF palette.
    Riff,
    /// `RRGGBB` or `RRGGBBAA` on each line.
    Hex,
    /// `AARRGGBB` on each line.
    PaintNet,
}

impl Format {
    /// The extensions of image files, in lower case.
    pub(crate) const IMAGE_EXTENSIONS: [&str; 9] =
        ["tim", "png", "bmp", "gif", "jpg", "jpeg", "tga", "aseprite", "ase"];

    /// The format's usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tim => "TIM",
            Self::Png => "PNG",
            Self::Bmp => "BMP",
            Self::Gif => "GIF",
            Self::Jpeg => "JPEG",
            Self::Tga => "TGA",
            Self::Aseprite => "Aseprite",
            Self::Jasc => "JASC-PAL",
            Self::Gimp => "GIMP palette",
            Self::Act => "Adobe ACT",
            Self::Aco => "Adobe ACO",
            Self::SwatchExchange => "Adobe Swatch Exchange",
            Self::Raw => "raw palette",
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
