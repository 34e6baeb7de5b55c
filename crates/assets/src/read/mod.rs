//! Reading images and palettes. The format is told by content, since extensions are shared.

mod aseprite;
mod bmp;
mod decoder;
mod gif;
mod jpeg;
mod palette_binary;
mod palette_text;
mod png;
mod tim;

use std::path::Path;

use crate::model::Kind;
use crate::source::{Image, Pixels};
use crate::{extension, read_file, Error, Format, Result};

impl Image {
    /// Reads an image or palette file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::decode_as(&read_file(path)?, &extension(path)).map_err(|error| error.in_file(path))
    }

    /// As [`Self::open`], for a file that is to give its palette.
    pub fn open_palette(path: impl AsRef<Path>) -> Result<Self> {
        let image = Self::open(&path)?;
        match image.lacks_colors() {
            true => Err(Error::new("this TIM has no CLUT to give").in_file(path)),
            false => Ok(image),
        }
    }

    /// Reads an image or palette from memory.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_as(bytes, "")
    }

    /// As [`Self::decode`]. The lower-case `extension` settles what content cannot: ACT has no
    /// signature, and eight hex digits have alpha first in `.txt` and last in `.hex`.
    pub fn decode_as(bytes: &[u8], extension: &str) -> Result<Self> {
        let (format, image) = match bytes {
            [] => return Err(Error::new("the file is empty").help("save it again")),
            _ if extension == "act" && palette_binary::has_act_size(bytes) => {
                (Format::Act, palette_binary::act(bytes))
            }
            [0x10, 0, 0, 0, ..] => (Format::Tim, tim::read(bytes)),
            [0x89, b'P', b'N', b'G', ..] => (Format::Png, png::read(bytes)),
            [b'B', b'M', ..] => (Format::Bmp, bmp::read(bytes)),
            [b'G', b'I', b'F', b'8', ..] => (Format::Gif, gif::read(bytes)),
            [0xFF, 0xD8, 0xFF, ..] => (Format::Jpeg, jpeg::read(bytes)),
            [_, _, _, _, 0xE0, 0xA5, ..] => (Format::Aseprite, aseprite::read(bytes)),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', ..] => {
                (Format::Riff, palette_binary::riff(bytes))
            }
            _ => match palette_text::read(bytes, extension) {
                Some(palette) => palette,
                None if palette_binary::is_table(bytes, extension) => {
                    (Format::Act, palette_binary::act(bytes))
                }
                None => return Err(unknown(bytes, extension)),
            },
        };
        let image = Self { format, ..image? };
        image.check_indices()?;
        Ok(image)
    }

    /// A TIM may leave entries out, since the console then shows whatever VRAM holds.
    fn check_indices(&self) -> Result<()> {
        let (Pixels::Indexed(indices), Some(palette), None) =
            (&self.pixels, self.palettes.first(), self.tim)
        else {
            return Ok(());
        };
        let entries = palette.len();
        match indices.iter().position(|&index| index as usize >= entries) {
            None => Ok(()),
            Some(at) => {
                let (pixel, index) = (self.describe_pixel(at), indices[at]);
                let cause = format!("{pixel} has index {index}, but the palette ends at {entries}");
                Err(Error::new(cause).help("save the file again"))
            }
        }
    }
}

fn unknown(bytes: &[u8], extension: &str) -> Error {
    if bytes.starts_with(b"version https://git-lfs") {
        Error::new("this is a Git LFS pointer, not the file itself").help("run `git lfs pull`")
    } else if bytes.starts_with(b"ASEF") {
        Error::new("this is an Adobe swatch file, not an Aseprite sprite").help("save it as ACT")
    } else if Kind::of(bytes, extension).is_some() {
        Error::new("this is a model, not an image")
            .help("list it under [[model]], or give it as ART=")
    } else if matches!(extension, "blend" | "dae" | "fbx" | "obj") {
        Error::new("models of this format are not read").help("export it as glTF (.glb)")
    } else if Format::IMAGE_EXTENSIONS.contains(&extension) {
        let cause = format!("it does not start as a .{extension} file does");
        Error::new(cause).at_offset(0).help("it is damaged or misnamed, so save it again")
    } else {
        Error::new("not an image or palette in a known format").at_offset(0).help(
            "save it as TIM, PNG, BMP, GIF, JPEG or Aseprite, \
             or as a JASC-PAL, GIMP, ACT, RIFF, hex or Paint.NET palette",
        )
    }
}
