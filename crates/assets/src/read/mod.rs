//! Reading images and palettes. The format is told by content, since extensions are shared.

#[cfg(feature = "aseprite")]
mod aseprite;
mod bmp;
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
mod orientation;
mod packed;
mod palette_binary;
mod palette_text;
mod png;
mod swatches;
mod tga;
mod tim;

use std::path::Path;

use crate::model_kind::Kind;
use crate::source::{Image, Pixels};
use crate::{extension, read_file, Error, Format, Result};
use orientation::Orientation;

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

    /// As [`Self::decode`]. The lower-case `extension` settles what content cannot: a raw palette
    /// has no signature, and eight hex digits have alpha first in `.txt` and last in `.hex`.
    pub fn decode_as(bytes: &[u8], extension: &str) -> Result<Self> {
        let image = Self::decode_unturned(bytes, extension)?;
        let exif = match image.format {
            Format::Png => png::exif(bytes),
            #[cfg(feature = "jpeg")]
            Format::Jpeg => jpeg::exif(bytes),
            _ => None,
        };
        Ok(exif.and_then(Orientation::from_exif).unwrap_or_default().apply(image))
    }

    /// As [`Self::decode_as`], whatever its EXIF tag says, which is how a glTF's UVs see it.
    pub(crate) fn decode_unturned(bytes: &[u8], extension: &str) -> Result<Self> {
        if bytes.is_empty() {
            return Err(Error::new("the file is empty").help("save it again"));
        }
        let table = || palette_binary::table(bytes, extension);
        let found = match by_signature(bytes) {
            _ if extension == "act" && palette_binary::has_act_size(bytes) => table(),
            // The first colours of a table may spell a short signature.
            Some(
                failed @ (Format::Tim | Format::Bmp | Format::Jpeg | Format::Aseprite, Err(_)),
            ) => {
                table().filter(|(_, table)| table.is_ok() && !extension.is_empty()).or(Some(failed))
            }
            Some(found) => Some(found),
            None => without_signature(bytes, extension),
        };
        let (format, image) = found.ok_or_else(|| unknown(bytes, extension))?;
        let image = Self { format, ..image? };
        image.check_indices()?;
        Ok(image)
    }

    /// A TIM may leave entries out, since the console then shows whatever VRAM holds.
    fn check_indices(&self) -> Result<()> {
        let (Pixels::Indexed(indices), None) = (&self.pixels, self.tim) else { return Ok(()) };
        for (frame, range) in self.frame_ranges() {
            let entries = self.palettes.get(frame.palette).map_or(256, Vec::len);
            if let Some(at) = range.into_iter().find(|&at| usize::from(indices[at]) >= entries) {
                let (pixel, index) = (self.describe_pixel(at), indices[at]);
                let cause = format!("{pixel} has index {index}, but the palette ends at {entries}");
                return Err(Error::new(cause).help("save the file again"));
            }
        }
        Ok(())
    }
}

#[cfg(not(feature = "aseprite"))]
mod aseprite {
    pub fn read(_: &[u8]) -> crate::Result<crate::Image> {
        Err(crate::importer::missing(&["aseprite"]))
    }
}

#[cfg(not(feature = "jpeg"))]
mod jpeg {
    pub fn read(_: &[u8]) -> crate::Result<crate::Image> {
        Err(crate::importer::missing(&["jpeg"]))
    }
}

/// A format, and what came of reading a file as that.
type Found = Option<(Format, Result<Image>)>;

fn by_signature(bytes: &[u8]) -> Found {
    Some(match bytes {
        [0x10, 0, 0, 0, ..] => (Format::Tim, tim::read(bytes)),
        [0x89, b'P', b'N', b'G', ..] => (Format::Png, png::read(bytes)),
        [b'B', b'M', ..] => (Format::Bmp, bmp::read(bytes)),
        [b'B', b'A', ..] if bytes.get(14..16) == Some(b"BM") => (Format::Bmp, bmp::read(bytes)),
        [b'G', b'I', b'F', b'8', ..] => (Format::Gif, gif::read(bytes)),
        [0xFF, 0xD8, 0xFF, ..] => (Format::Jpeg, jpeg::read(bytes)),
        [_, _, _, _, 0xE0, 0xA5, ..] => (Format::Aseprite, aseprite::read(bytes)),
        [b'A', b'S', b'E', b'F', ..] => (Format::SwatchExchange, swatches::ase(bytes)),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', ..] => {
            (Format::Riff, palette_binary::riff(bytes))
        }
        _ => return None,
    })
}

fn without_signature(bytes: &[u8], extension: &str) -> Found {
    let aco = || (Format::Aco, swatches::aco(bytes));
    let tga = || tga::has_header(bytes).then(|| (Format::Tga, tga::read(bytes)));
    let by_name = || match extension {
        "aco" => Some(aco()),
        "tga" => tga(),
        _ => palette_binary::table(bytes, extension),
    };
    palette_text::read(bytes, extension)
        .or_else(by_name)
        .or_else(|| swatches::is_aco(bytes).then(aco))
        .or_else(|| tga().filter(|(_, image)| image.is_ok()))
}

fn unknown(bytes: &[u8], extension: &str) -> Error {
    if bytes.starts_with(b"version https://git-lfs") {
        Error::new("this is a Git LFS pointer, not the file itself").help("run `git lfs pull`")
    } else if Kind::of(bytes, extension).is_some() {
        Error::new("this is a model, not an image")
            .help("list it under [[model]], or see it with `clutch view`")
    } else if matches!(extension, "blend" | "dae" | "fbx") {
        Error::new("models of this format are not read").help("export it as glTF (.glb)")
    } else if Format::IMAGE_EXTENSIONS.contains(&extension) {
        let cause = format!("it does not start as a .{extension} file does");
        Error::new(cause).at_offset(0).help("it is damaged or misnamed, so save it again")
    } else {
        Error::new("not an image or palette in a known format").at_offset(0).help(
            "save it as TIM, PNG, BMP, GIF, JPEG, TGA or Aseprite, \
             or as a JASC-PAL, GIMP, Adobe, RIFF, hex or Paint.NET palette",
        )
    }
}
