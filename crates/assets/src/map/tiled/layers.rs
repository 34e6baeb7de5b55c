//! Layers and groups.

use std::collections::HashMap;

use glam::{DAffine2, DVec2};

use super::element::Element;
use super::objects::{Objects, Surroundings};
use super::tileset::Tilesets;
use super::{data, files};
use crate::color::Rgba;
use crate::map::bitmap::{multiply, parse_color, Pair, NO_TINT};
use crate::map::document::{check_count, check_place, Arrangement, Document, Grid, Layer};
use crate::map::pictures::Style;
use crate::{limits, Result};

/// The settings of a layer, with those of the groups that it is in.
#[derive(Clone, Copy)]
pub struct Inherited {
    offset: DVec2,
    parallax: DVec2,
    tint: Rgba,
    /// It is 0 if the layer is hidden.
    opacity: f64,
}

impl Inherited {
    pub const NOTHING: Self =
        Self { offset: DVec2::ZERO, parallax: DVec2::ONE, tint: NO_TINT, opacity: 1.0 };

    fn within(self, layer: &Element) -> Result<Self> {
        let is_old = layer.name == "imagelayer" && layer.attribute("offsetx").is_none();
        let offset = layer.pair(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
        let opacity = if layer.flag("visible", true) { layer.number("opacity", 1.0)? } else { 0.0 };
        Ok(Self {
            offset: self.offset + DVec2::from(offset),
            parallax: self.parallax * DVec2::from(layer.pair(["parallaxx", "parallaxy"], 1.0)?),
            tint: multiply(self.tint, parse_color(layer.word("tintcolor")).unwrap_or(NO_TINT)),
            opacity: self.opacity * opacity,
        })
    }

    /// With a further `opacity`. Tiled counts that in 256ths, and then rounds down to 255ths.
    fn style(self, opacity: f64) -> Style {
        let parts = ((self.opacity * opacity).clamp(0.0, 1.0) * 256.0) as u32;
        Style { tint: self.tint, opacity: ((parts * 255) >> 8) as u8 }
    }
}

pub struct Layers<'a, 'b> {
    pub document: Document<'a>,
    pub tilesets: &'b Tilesets,
    pub grid: Grid,
    /// The first cell of the grid, and the step from Tiled's pixels to the level's.
    pub corner: Pair,
    pub shift: DVec2,
    pub layers: Vec<Layer>,
    pub objects: Objects,
    /// The content that each number has in each style.
    pub contents: HashMap<(u32, Style), usize>,
    pub cells_read: usize,
}

impl Layers<'_, '_> {
    pub fn read(&mut self, parent: &Element, inherited: Inherited) -> Result<()> {
        let is_layer =
            |it: &&Element| matches!(&*it.name, "group" | "layer" | "imagelayer" | "objectgroup");
        for element in parent.children.iter().filter(is_layer) {
            let (own, name, number) =
                (inherited.within(element)?, element.word("name"), self.layers.len());
            let located = |error| element.locate(error);
            let count = number + self.document.catalog.groups.len() + 1;
            check_count(count, limits::MAP_LAYERS, "layers").map_err(located)?;
            if let Some(mode) = element.attribute("mode").filter(|&mode| mode != "normal") {
                self.document
                    .note(format!("the layer {name:?} is drawn without its blend mode, {mode}"));
            }
            let mut layer = Layer {
                parallax: own.parallax.into(),
                is_hidden: own.opacity <= 0.0,
                ..Layer::named(name)
            };
            match &*element.name {
                "group" => {
                    self.read(element, own)?;
                    self.document.catalog.groups.push((name.into(), number..self.layers.len()));
                    continue;
                }
                "layer" => {
                    layer.offset = check_place(own.offset).map_err(located)?;
                    layer.cells = self.read_cells(element, own.style(1.0))?;
                    layer.arrangement = Arrangement::Grid(self.grid);
                }
                "imagelayer" => {
                    let (style, image) = (own.style(1.0), element.child("image"));
                    if let Some(image) =
                        image.filter(|it| style.opacity > 0 && !it.word("source").is_empty())
                    {
                        let picture = files::open_image(image, &mut self.document.pictures)?;
                        let repeats = ["repeatx", "repeaty"].map(|name| element.flag(name, false));
                        layer.offset = check_place(own.offset + self.shift).map_err(located)?;
                        self.document
                            .fill(&mut layer, picture, DAffine2::IDENTITY, style, repeats)
                            .map_err(located)?;
                    }
                }
                _ => {
                    let (tilesets, offset) = (self.tilesets, own.offset + self.shift);
                    let around =
                        Surroundings { tilesets, style: &|it| own.style(it), offset, number };
                    self.objects.read(element, &around, &mut layer, &mut self.document)?;
                }
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn read_cells(&mut self, layer: &Element, style: Style) -> Result<Vec<usize>> {
        let mut cells = vec![0; self.document.claim_grid(self.grid).map_err(|e| layer.locate(e))?];
        let Some(data) = layer.child("data") else { return Ok(cells) };
        let mut holders = Vec::from_iter(data.all("chunk").map(|chunk| (chunk, chunk)));
        if holders.is_empty() && (data.child("tile").is_some() || !data.text.trim().is_empty()) {
            holders.push((layer, data));
        }
        let [columns, rows] = self.grid.counts;
        for (bounds, holder) in holders {
            let mut last = (0, 0);
            for ([x, y], bits) in data::decode(data, holder, bounds, &mut self.cells_read)? {
                if bits != last.0 {
                    let name = layer.word("name");
                    let at = |error| {
                        holder.error(format!("at cell ({x}, {y}) of the layer {name:?}, {error}"))
                    };
                    last = (bits, self.content(bits, style).map_err(at)?);
                }
                let (x, y) = (x.saturating_sub(self.corner[0]), y.saturating_sub(self.corner[1]));
                if (0..columns).contains(&x) && (0..rows).contains(&y) {
                    cells[(y * columns + x) as usize] = last.1;
                }
            }
        }
        Ok(cells)
    }

    fn content(&mut self, bits: u32, style: Style) -> Result<usize> {
        if let Some(&content) = self.contents.get(&(bits, style)) {
            return Ok(content);
        }
        let content = match self.tilesets.cell(bits, &mut self.document.pictures)? {
            Some(cell) => cell.in_grid(self.grid.cell, style, &mut self.document)?,
            None => 0,
        };
        check_count(content, limits::MAP_TILES, "different tiles")?;
        Ok(*self.contents.entry((bits, style)).or_insert(content))
    }
}
