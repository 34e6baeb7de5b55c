//! PNG files: indexed, unless the art is 16 or 24-bit.

use clutch_core::color::Color;
use clutch_core::tim::Mode;
use png::{ColorType, DeflateCompression, Encoder, Filter};
use serde::{Deserialize, Serialize};

use crate::color::{from_words, Rgba, CLEAR};
use crate::source::{Image, Pixels, TimLayout};
use crate::{Converted, Error, Result};

/// What a TIM holds and a PNG has no place for: further palettes, and a place in VRAM. It travels
/// in a text chunk, so that converting back loses nothing.
#[derive(Serialize, Deserialize)]
pub struct Keepsake {
    tim: Option<TimLayout>,
    /// False if the PNG's pixels only show a palette.
    has_pixels: bool,
    /// The PNG's own palette, to tell whether it has been edited since.
    shown: Vec<u16>,
    palettes: Vec<Vec<u16>>,
}

impl Keepsake {
    pub const KEY: &str = "Clutch";

    /// Gives `image` back what `text` kept, unless its palette has changed.
    pub fn restore(text: &str, image: &mut Image) {
        let Ok(kept) = serde_json::from_str::<Self>(text) else { return };
        let is_indexed = matches!(image.pixels, Pixels::Indexed(_));
        let is_sound = kept.palettes.iter().all(|palette| (1..=256).contains(&palette.len()))
            && kept.tim.map_or(is_indexed, |tim| (tim.bits < 16) == is_indexed)
            && (kept.tim.is_some() || !kept.palettes.is_empty());
        if is_sound && kept.shown == words(image.palettes.first().map_or(&[], |own| own)) {
            let colors = |words: &Vec<u16>| from_words(bytemuck::cast_slice(words));
            (image.tim, image.palettes) = (kept.tim, kept.palettes.iter().map(colors).collect());
            if !kept.has_pixels && !image.palettes.is_empty() {
                (image.frames, image.pixels) = (Vec::new(), Pixels::Indexed(Vec::new()));
            }
        }
    }
}

fn words(palette: &[Rgba]) -> Vec<u16> {
    palette.iter().map(|&color| Color::from_rgba(color, false).0).collect()
}

impl Converted {
    /// The first frame under the first palette as a PNG. A palette alone becomes a strip with a
    /// pixel for each entry.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let image = &self.image;
        let (mut size, mut palette) = ((image.width(), image.height()), Vec::new());
        let data = match &image.pixels {
            Pixels::Indexed(indices) => {
                palette = image.shown_palette().into_owned();
                palette.resize(palette.len().max(image.entries()), CLEAR);
                if indices.is_empty() {
                    size = (palette.len(), 1);
                    (0..=255).take(palette.len()).collect()
                } else {
                    indices[..size.0 * size.1].to_vec()
                }
            }
            Pixels::Rgba(_) if self.mode == Mode::Sixteen => {
                from_words(bytemuck::cast_slice(&self.cells(0, 0, size.0, size.1))).concat()
            }
            Pixels::Rgba(pixels) => pixels[..size.0 * size.1].concat(),
        };
        let kind = if palette.is_empty() { ColorType::Rgba } else { ColorType::Indexed };
        encode_png(size, kind, &data, |encoder| {
            if !palette.is_empty() {
                encoder
                    .set_palette(palette.iter().flat_map(|c| &c[..3]).copied().collect::<Vec<_>>());
            }
            if let Some(last) = palette.iter().rposition(|color| color[3] < 255) {
                encoder.set_trns(palette[..=last].iter().map(|color| color[3]).collect::<Vec<_>>());
            }
            if image.tim.is_some() || image.palettes.len() > 1 {
                let text = serde_json::to_string(&self.keepsake(&palette)).map_err(Error::new)?;
                encoder.add_text_chunk(Keepsake::KEY.into(), text).map_err(Error::new)?;
            }
            Ok(())
        })
    }

    fn keepsake(&self, shown: &[Rgba]) -> Keepsake {
        let padded = self.palettes().into_iter().zip(&self.image.palettes);
        let palettes = padded.map(|(words, own)| bytemuck::cast_slice(&words[..own.len()]).into());
        let tim = self.image.tim.map(|tim| TimLayout { bits: self.mode.bits(), ..tim });
        let has_pixels = !self.image.frames.is_empty();
        Keepsake { tim, has_pixels, shown: words(shown), palettes: palettes.collect() }
    }
}

/// A PNG of 8 bits a sample, with whatever further chunks `describe` gives it.
pub fn encode_png(
    (width, height): (usize, usize),
    kind: ColorType,
    data: &[u8],
    describe: impl FnOnce(&mut Encoder<&mut Vec<u8>>) -> Result<()>,
) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(kind);
    // On art of few colours, the defaults take several times as long for a file of about this size.
    encoder.set_deflate_compression(DeflateCompression::Level(2));
    encoder.set_filter(if kind == ColorType::Indexed { Filter::NoFilter } else { Filter::Up });
    describe(&mut encoder)?;
    let mut writer = encoder.write_header().map_err(Error::new)?;
    writer.write_image_data(data).and_then(|()| writer.finish()).map_err(Error::new)?;
    Ok(file)
}
