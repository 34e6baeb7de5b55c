//! Adobe's swatches: Photoshop's `.aco`, and the `.ase` that its programs exchange.

use crate::color::{opaque, to_srgb};
use crate::source::Image;
use crate::{limits, Error, Format, Result};

/// A colour in one of Adobe's spaces. Each part runs from 0 to 1, but for those of Lab.
#[derive(Clone, Copy)]
enum Swatch {
    Rgb([f64; 3]),
    Hsb([f64; 3]),
    /// The amount of each ink.
    Cmyk([f64; 4]),
    Lab([f64; 3]),
}

impl Swatch {
    fn to_rgb(self) -> [u8; 3] {
        let levels = match self {
            Self::Rgb(levels) => levels,
            Self::Hsb([hue, saturation, brightness]) => [5.0, 3.0, 1.0].map(|offset| {
                let sixth = (offset + hue * 6.0) % 6.0;
                brightness * (1.0 - saturation * sixth.min(4.0 - sixth).clamp(0.0, 1.0))
            }),
            Self::Cmyk([inks @ .., black]) => inks.map(|ink| (1.0 - ink) * (1.0 - black)),
            Self::Lab(lab) => return linear_from_lab(lab).map(to_srgb),
        };
        levels.map(|level| (level * 255.0).round() as u8)
    }
}

/// Adobe's Lab has a white of D50. The matrix is Bradford's adaptation and then that of sRGB.
fn linear_from_lab([lightness, a, b]: [f64; 3]) -> [f64; 3] {
    const FROM_XYZ: [[f64; 3]; 3] = [
        [3.1338561, -1.6168667, -0.4906146],
        [-0.9787684, 1.9161415, 0.0334540],
        [0.0719453, -0.2289914, 1.4052427],
    ];
    let y = (lightness + 16.0) / 116.0;
    let expand =
        |t: f64| if t > 6.0 / 29.0 { t.powi(3) } else { (116.0 * t - 16.0) * 27.0 / 24389.0 };
    let [x, y, z] = [0.96422 * expand(y + a / 500.0), expand(y), 0.82521 * expand(y - b / 200.0)];
    FROM_XYZ.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

/// Reads big-endian fields in order.
struct Fields<'a> {
    format: Format,
    bytes: &'a [u8],
    offset: usize,
}

impl Fields<'_> {
    fn next<const N: usize>(&mut self) -> Result<[u8; N]> {
        let field = self.bytes.get(self.offset..).and_then(<[u8]>::first_chunk);
        self.offset = self.offset.saturating_add(N);
        let cut_short = || Error::damaged(self.format.name(), "it is cut short", self.bytes.len());
        field.copied().ok_or_else(cut_short)
    }

    fn short(&mut self) -> Result<u16> {
        self.next().map(u16::from_be_bytes)
    }

    fn long(&mut self) -> Result<usize> {
        self.next().map(|bytes| u32::from_be_bytes(bytes) as usize)
    }

    fn floats<const N: usize>(&mut self) -> Result<[f64; N]> {
        let mut values = [0.0; N];
        for value in &mut values {
            *value = f32::from_be_bytes(self.next()?).into();
        }
        Ok(values)
    }

    fn skip_name(&mut self, letters: usize) {
        self.offset = self.offset.saturating_add(letters.saturating_mul(2));
    }
}

/// Whether a file of any name holds the colours of version 1, and then nothing or version 2.
pub fn is_aco(bytes: &[u8]) -> bool {
    let [0, 1, high, low, rest @ ..] = bytes else { return false };
    let after = rest.get(10 * usize::from(u16::from_be_bytes([*high, *low]))..);
    after.is_some_and(|after| after.is_empty() || after.starts_with(&[0, 2, *high, *low]))
}

/// Version 2, which adds names, usually follows version 1 and repeats its colours.
pub fn aco(bytes: &[u8]) -> Result<Image> {
    let mut fields = Fields { format: Format::Aco, bytes, offset: 0 };
    let (mut version, mut count) = (fields.short()?, fields.short()?);
    if (version, count) == (1, 0) && bytes.len() > fields.offset {
        (version, count) = (fields.short()?, fields.short()?);
    }
    if !matches!(version, 1 | 2) {
        return Err(Error::damaged(Format::Aco.name(), format!("its version is {version}"), 0));
    }
    let swatch = |_| {
        let (offset, space) = (fields.offset, fields.short()?);
        let [w, x, y, z] = [fields.short()?, fields.short()?, fields.short()?, fields.short()?];
        if version == 2 {
            let letters = fields.long()?;
            fields.skip_name(letters);
        }
        let part = |value: u16| f64::from(value) / 65535.0;
        let hundredths = |value: u16| f64::from(value as i16) / 100.0;
        Ok(match space {
            // Writers widen a byte by 256 or by 257, and the high byte is right for both.
            0 => Swatch::Rgb([w, x, y].map(|value| f64::from(value >> 8) / 255.0)),
            1 => Swatch::Hsb([w, x, y].map(part)),
            2 => Swatch::Cmyk([w, x, y, z].map(|value| 1.0 - part(value))),
            7 => Swatch::Lab([w, x, y].map(hundredths)),
            8 => Swatch::Rgb([1.0 - hundredths(w) / 100.0; 3]),
            9 => Swatch::Cmyk([w, x, y, z].map(|value| hundredths(value) / 100.0)),
            _ => return Err(unknown_space(offset)),
        })
    };
    palette(&(0..count).map(swatch).collect::<Result<Vec<_>>>()?)
}

/// The colours of all its groups, in order.
pub fn ase(bytes: &[u8]) -> Result<Image> {
    const COLOR_BLOCK: u16 = 1;
    let mut fields = Fields { format: Format::SwatchExchange, bytes, offset: 8 };
    let mut swatches = Vec::new();
    for _ in 0..fields.long()? {
        let (offset, kind, length) = (fields.offset, fields.short()?, fields.long()?);
        let end = fields.offset.saturating_add(length);
        if kind == COLOR_BLOCK {
            let letters = fields.short()?;
            fields.skip_name(letters.into());
            swatches.push(match &fields.next()?.map(|letter| letter.to_ascii_uppercase()) {
                b"RGB " => Swatch::Rgb(fields.floats()?),
                b"CMYK" => Swatch::Cmyk(fields.floats()?),
                b"LAB " => fields.floats().map(|[l, a, b]| Swatch::Lab([l * 100.0, a, b]))?,
                b"GRAY" => fields.floats().map(|[level]| Swatch::Rgb([level; 3]))?,
                _ => return Err(unknown_space(offset)),
            });
            limits::check_colors(swatches.len())?;
        }
        fields.offset = end;
    }
    palette(&swatches)
}

fn unknown_space(offset: usize) -> Error {
    Error::new("this swatch is not RGB, HSB, CMYK, Lab or grey")
        .at_offset(offset)
        .help("make it an RGB colour")
}

fn palette(swatches: &[Swatch]) -> Result<Image> {
    if swatches.is_empty() {
        return Err(Error::new("the palette has no colours").help("add a swatch"));
    }
    let mut image = Image::from_palette(swatches.iter().map(|it| opaque(it.to_rgb())).collect());
    if swatches.iter().any(|swatch| matches!(swatch, Swatch::Cmyk(_))) {
        image.notes.push("CMYK swatches are converted with no printer's profile".into());
    }
    Ok(image)
}
