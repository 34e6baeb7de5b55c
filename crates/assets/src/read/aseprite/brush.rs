//! Draws one cel over the layers beneath it.

use std::ops::Range;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::{file::File, header::Header, image::Image as CelImage};
use aseprite_loader::loader::{self, AsepriteFile, FrameCel, LayerSelection};

use super::mix;
use super::pixels::Cel;
use crate::color::Rgba;
use crate::{Error, Result};

/// How a cel is drawn.
#[derive(Clone, Copy)]
pub struct Brush {
    /// Where the cel starts. All of it is on the canvas.
    pub corner: (usize, usize),
    pub opacity: u8,
    pub mode: BlendMode,
    pub is_background: bool,
}

impl Brush {
    /// The pixels of each row in the cel, and on a canvas in rows of `width`.
    fn rows(self, cel: &Cel, width: usize) -> impl Iterator<Item = [Range<usize>; 2]> {
        let ((x, y), columns) = (self.corner, cel.width);
        (0..cel.height)
            .map(move |row| [row * columns, (y + row) * width + x].map(|at| at..at + columns))
    }

    /// Draws indices, but for `hole`.
    pub fn stamp(self, canvas: &mut [u8], width: usize, cel: &Cel, hole: u8) {
        for [from, to] in self.rows(cel, width) {
            for (pixel, &index) in canvas[to].iter_mut().zip(&cel.bytes[from]) {
                *pixel = if index != hole || self.is_background { index } else { *pixel };
            }
        }
    }

    /// Draws colours.
    pub fn blend(mut self, canvas: &mut [Rgba], header: Header, mut cel: Cel) -> Result<()> {
        if cel.bytes.is_empty() {
            return Ok(());
        }
        let rows = self.rows(&cel, header.width.into());
        let size = usize::from(header.color_depth.bpp() / 8);
        let is_plain = (self.mode, self.opacity, size) == (BlendMode::Normal, 255, 4);
        // Most pixel art is only solid or clear, and so needs no arithmetic.
        if is_plain && cel.bytes.chunks_exact(4).all(|pixel| matches!(pixel[3], 0 | 255)) {
            let pixels: &[Rgba] = bytemuck::cast_slice(&cel.bytes);
            for [from, to] in rows {
                for (back, &front) in canvas[to].iter_mut().zip(&pixels[from]) {
                    *back = if front[3] == 0 { *back } else { front };
                }
            }
            return Ok(());
        }
        if let Some(mix) = mix::for_mode(self.mode) {
            for [from, to] in rows {
                let fronts = cel.bytes[from.start * size..].chunks_mut(size);
                for (&back, front) in canvas[to].iter().zip(fronts) {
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
        let size = (cel.width as u16, cel.height as u16);
        let origin = (self.corner.0 as i16, self.corner.1 as i16);
        let (layers, frames, tags, slices) = Default::default();
        let cels = vec![FrameCel { origin, size, layer_index: 0, image_index: 0 }];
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
