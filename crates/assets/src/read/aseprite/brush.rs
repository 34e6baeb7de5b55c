//! Draws one cel over the layers beneath it.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::{file::File, header::Header, image::Image as CelImage};
use aseprite_loader::loader::{self, AsepriteFile, FrameCel, LayerSelection};

use super::cel::Cel;
use super::mix;
use crate::color::Rgba;
use crate::{Error, Result};

/// How a cel is drawn.
#[derive(Clone, Copy)]
pub struct Brush {
    pub origin: (i16, i16),
    pub opacity: u8,
    pub mode: BlendMode,
    pub is_background: bool,
}

impl Brush {
    /// Where on a canvas `width` wide the cel's pixel `at` falls, unless it is off a side or the top.
    fn target(&self, at: usize, cel_width: usize, width: usize) -> Option<usize> {
        let x = (at % cel_width).checked_add_signed(self.origin.0.into()).filter(|&x| x < width)?;
        Some((at / cel_width).checked_add_signed(self.origin.1.into())? * width + x)
    }

    /// Draws indices, but for `hole`.
    pub fn stamp(self, canvas: &mut [u8], width: usize, cel: &Cel, hole: u8) {
        for (at, &index) in cel.bytes.iter().enumerate() {
            let pixel = self.target(at, cel.width, width).and_then(|at| canvas.get_mut(at));
            if let Some(pixel) = pixel.filter(|_| index != hole || self.is_background) {
                *pixel = index;
            }
        }
    }

    /// Draws colours.
    pub fn blend(mut self, canvas: &mut [Rgba], header: Header, mut cel: Cel) -> Result<()> {
        if let Some(mix) = mix::for_mode(self.mode) {
            let size = usize::from(header.color_depth.bpp() / 8);
            for (at, front) in cel.bytes.chunks_mut(size).enumerate() {
                let at = self.target(at, cel.width, header.width.into());
                if let Some(&back) = at.and_then(|at| canvas.get(at)) {
                    mix::apply(mix, back, front, self.opacity);
                }
            }
            self.mode = BlendMode::Normal;
        }
        self.render(canvas, header, &cel)
    }

    /// The loader has Aseprite's blend modes, but only behind its renderer, which ignores groups, cel
    /// opacity and tiles. So it is given a sprite of one cel to draw over the canvas.
    fn render(self, canvas: &mut [Rgba], header: Header, cel: &Cel) -> Result<()> {
        let side = |side: usize| u16::try_from(side).map_err(|_| Error::new("a cel is too large"));
        let size = (side(cel.width)?, side(cel.height)?);
        let (layers, frames, tags, slices) = Default::default();
        let cels = vec![FrameCel { origin: self.origin, size, layer_index: 0, image_index: 0 }];
        let sprite = AsepriteFile {
            file: File { header, palette: None, layers, frames, tags, slices },
            layers: vec![loader::Layer {
                name: String::new(),
                opacity: self.opacity,
                blend_mode: self.mode,
                visible: true,
                layer_type: LayerType::Normal,
            }],
            frames: vec![loader::Frame { duration: 0, origin: (0, 0), cels }],
            tags: Vec::new(),
            images: vec![CelImage {
                width: size.0,
                height: size.1,
                data: &cel.bytes,
                compressed: false,
            }],
        };
        sprite.render_frame(0, canvas.as_flattened_mut(), &LayerSelection::All).map_err(Error::new)
    }
}
