//! PNG files: indexed, unless the art is 16 or 24-bit.

use clutch_core::tim::Mode;
use png::{ColorType, DeflateCompression, Encoder, Filter};

use crate::color::{from_words, CLEAR};
use crate::keepsake::Keepsake;
use crate::source::Pixels;
use crate::{Converted, Error, Result};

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
                let text = serde_json::to_string(&Keepsake::new(self, &palette, &data))
                    .map_err(Error::new)?;
                encoder.add_text_chunk(Keepsake::KEY.into(), text).map_err(Error::new)?;
            }
            Ok(())
        })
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
