//! A level as a picture, painted from the packets that the console would send.

use clutch_core::art::Depth;
use clutch_core::clut::Clut;
use clutch_core::color::Color;
use clutch_core::map::format::{Layer, Tables};
use clutch_core::map::{MapLevel, Page, Target, View};
use clutch_core::packet::command::BLENDED;
use clutch_core::packet::{DrawMode, TexturedRectangle, TexturedSquare};
use clutch_core::point::Point;
use clutch_core::time::Time;
use png::ColorType;

use super::convert::Map;
use crate::color::{Rgba, CLEAR};
use crate::write::encode_png;
use crate::{limits, Error, Image, Result};

/// The pixels that are painted at a time. A packet's coordinates reach no further.
const WINDOW: (i32, i32) = (512, 512);
/// The most pixels that all the packets of a picture may cover.
const MOST_PAINTED: usize = 16 * limits::PIXELS;

impl Map {
    /// Level `number`, for asking about its cells on the host, as a test of a game's logic may.
    /// Panics if there is no such level.
    pub fn level(&self, number: usize) -> MapLevel<'_> {
        // Each sheet gets a mode of its own, by which the painter knows it.
        let page = |sheet| Page { mode: mode_of(sheet), texel: 0 };
        MapLevel::new(Tables::new(&self.words), number, std::array::from_fn(page), Clut::NONE)
    }

    /// The whole of level `number` at `time`, with its layers lined up. A pixel that nothing covers is
    /// clear. As in Tiled's own exports, that editor's background colour is left out.
    pub fn picture(&self, number: usize, time: Time) -> Result<Image> {
        let mut tables = Tables::new(&self.words);
        if number >= tables.levels.len() {
            let cause = format!("its levels are 0 to {}", tables.levels.len() - 1);
            return Err(Error::new(cause));
        }
        let layers =
            Vec::from_iter(tables.layers.iter().map(|&layer| Layer { drift: [0; 2], ..layer }));
        tables.layers = &layers;
        let pages = std::array::from_fn(|sheet| Page { mode: mode_of(sheet), texel: 0 });
        let mut level = MapLevel::new(tables, number, pages, Clut::NONE);
        level.update(time);
        let ((width, height), (scenery, cells)) = (level.size(), level.parts());
        limits::check_size(width as usize, height as usize, 1)?;
        let pixels = vec![CLEAR; width as usize * height as usize];
        let (corner, size, sheet, painted) = Default::default();
        let mut painter = Painter {
            map: self,
            cluts: &self.clut_cells(),
            pixels,
            width,
            corner,
            size,
            sheet,
            painted,
        };
        for top in (0..height).step_by(WINDOW.1 as usize) {
            for left in (0..width).step_by(WINDOW.0 as usize) {
                let size = (WINDOW.0.min(width - left), WINDOW.1.min(height - top));
                let max = Point::from((size.0 - 1, size.1 - 1));
                let view =
                    View { camera: (left, top), size, corner: (0, 0), min: Point::ZERO, max };
                (painter.corner, painter.size) = ((left, top), size);
                for layer in usize::from(self.hides_background)..level.layer_count() {
                    scenery.draw_layer(&mut painter, cells, layer, &view);
                    if painter.painted > MOST_PAINTED {
                        return Err(Error::new("its tiles overlap too much to be drawn"));
                    }
                }
            }
        }
        Ok(Image::from_rgba(width as usize, height as usize, painter.pixels))
    }

    /// [`Self::picture`] at time zero, as a PNG.
    pub fn to_png(&self, number: usize) -> Result<Vec<u8>> {
        let image = self.picture(number, Time::ZERO)?;
        encode_png(
            (image.width(), image.height()),
            ColorType::Rgba,
            image.rgba().as_flattened(),
            |_| Ok(()),
        )
    }

    /// The palettes as they lie in VRAM, so that a CLUT's id times 16 is the index of its first entry.
    fn clut_cells(&self) -> Vec<Color> {
        let grid = self.clut_grid();
        let mut cells = vec![Color::TRANSPARENT; 1024 * usize::from(grid.size().1)];
        for (palette, number) in self.palettes.iter().zip(0..) {
            cells[16 * usize::from(grid.id_offset(number))..][..palette.len()]
                .copy_from_slice(palette);
        }
        cells
    }
}

fn mode_of(sheet: usize) -> DrawMode {
    DrawMode::of_page(sheet as u16 % 16 * 64, sheet as u16 / 16 * 256, Depth::Four)
}

struct Painter<'a> {
    map: &'a Map,
    cluts: &'a [Color],
    pixels: Vec<Rgba>,
    width: i32,
    /// Where in the picture the window is.
    corner: (i32, i32),
    size: (i32, i32),
    sheet: usize,
    painted: usize,
}

impl Target for Painter<'_> {
    fn take(&mut self) -> Self {
        Self { pixels: std::mem::take(&mut self.pixels), ..*self }
    }

    fn mode(&mut self, mode: DrawMode) {
        self.sheet = usize::from(mode.texture_page() & 31);
    }

    fn square(&mut self, TexturedSquare { command, position, texel }: TexturedSquare) {
        let size = if command >> 27 & 1 == 0 { 0x0008_0008 } else { 0x0010_0010 };
        self.rectangle(TexturedRectangle { command, position, texel, size });
    }

    fn rectangle(
        &mut self,
        TexturedRectangle { command, position, texel, size }: TexturedRectangle,
    ) {
        let (left, top) = ((position as i32) << 21 >> 21, (position as i32) << 5 >> 21);
        let (right, bottom) = (left + (size & 0xFFFF) as i32, top + (size >> 16) as i32);
        self.painted += (size & 0xFFFF) as usize * (size >> 16) as usize;
        if self.painted > MOST_PAINTED {
            return;
        }
        let (sheet, clut) = (&self.map.sheets[self.sheet], 16 * (texel >> 16) as usize);
        let ([u, v, ..], bits) = (texel.to_le_bytes(), usize::from(sheet.depth.bits()));
        let (stride, mask) = (usize::from(sheet.depth.cells(sheet.size.0)), (1 << bits) - 1);
        for y in top.max(0)..bottom.min(self.size.1) {
            let cells = &sheet.cells[(usize::from(v) + (y - top) as usize) * stride..][..stride];
            let row =
                &mut self.pixels[((self.corner.1 + y) * self.width + self.corner.0) as usize..];
            for x in left.max(0)..right.min(self.size.0) {
                let bit = (usize::from(u) + (x - left) as usize) * bits;
                let color = self.cluts[clut + (usize::from(cells[bit / 16]) >> (bit % 16) & mask)];
                if color.0 != 0 {
                    let pixel = &mut row[x as usize];
                    *pixel = paint(*pixel, color, command & BLENDED != 0 && color.blends());
                }
            }
        }
    }
}

/// What the GPU makes of `color` over `beneath`. Over nothing, a blend stays half clear.
#[inline(always)]
fn paint(beneath: Rgba, mut color: Color, blends: bool) -> Rgba {
    if blends && beneath[3] != 0 {
        let half = |channel: usize| ((beneath[channel] >> 3) + color.channels()[channel]) / 2;
        color = Color::new(half(0), half(1), half(2));
    }
    let rgb = color.to_rgb();
    [rgb.r, rgb.g, rgb.b, if blends { beneath[3].max(128) } else { 255 }]
}
