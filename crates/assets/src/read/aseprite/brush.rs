//! Draws one cel over the layers beneath it.

use std::ops::Range;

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
    /// Each row of the cel that falls on a canvas of `length` pixels in rows of `width`: its pixels in
    /// the cel, and on the canvas.
    fn rows(
        self,
        cel: &Cel,
        width: usize,
        length: usize,
    ) -> impl Iterator<Item = [Range<usize>; 2]> {
        // The first in the cel, the first on the canvas, and how many.
        let overlap = |origin: i16, own: usize, canvas: usize| {
            let (skipped, first) = (origin.min(0).unsigned_abs().into(), origin.max(0) as usize);
            (skipped, first, own.saturating_sub(skipped).min(canvas.saturating_sub(first)))
        };
        let (cel_x, x, columns) = overlap(self.origin.0, cel.width, width);
        let (cel_y, y, rows) = overlap(self.origin.1, cel.height, length / width);
        let cel_width = cel.width;
        (0..if columns == 0 { 0 } else { rows }).map(move |row| {
            [(cel_y + row) * cel_width + cel_x, (y + row) * width + x].map(|at| at..at + columns)
        })
    }

    /// Draws indices, but for `hole`.
    pub fn stamp(self, canvas: &mut [u8], width: usize, cel: &Cel, hole: u8) {
        for [from, to] in self.rows(cel, width, canvas.len()) {
            for (pixel, &index) in canvas[to].iter_mut().zip(&cel.bytes[from]) {
                *pixel = if index != hole || self.is_background { index } else { *pixel };
            }
        }
    }

    /// Draws colours.
    pub fn blend(mut self, canvas: &mut [Rgba], header: Header, mut cel: Cel) -> Result<()> {
        let rows = self.rows(&cel, header.width.into(), canvas.len());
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
