//! Tile layers, auto-layers and IntGrids.

use std::collections::HashMap;
use std::path::Path;

use glam::{DAffine2, DVec2};

use super::json;
use crate::map::bitmap::{Pair, NO_TINT};
use crate::map::catalog::{Tile, Value};
use crate::map::document::{beside, check_count, check_place, Content, Document, Grid};
use crate::map::pictures::{Part, Region, Style};
use crate::{limits, Error, Result};

/// A tileset, with what is known of each tile that has tags or data.
pub struct Tileset<'a> {
    pub json: &'a json::Tileset,
    project: &'a Path,
    tiles: HashMap<u32, Tile>,
}

impl<'a> Tileset<'a> {
    pub fn new(json: &'a json::Tileset, project: &'a Path) -> Self {
        let mut tiles = HashMap::<_, Tile>::new();
        for json::Tag { enum_value_id: tag, tile_ids } in &json.enum_tags {
            for &id in tile_ids {
                let tile = tiles
                    .entry(id)
                    .or_insert_with(|| Tile { class: tag.clone(), ..Tile::default() });
                tile.is_solid |= matches!(&*tag.to_lowercase(), "solid" | "collides");
                tile.properties.insert(tag.clone(), Value::Bool(true));
            }
        }
        for json::CustomData { tile_id, data } in &json.custom_data {
            tiles
                .entry(*tile_id)
                .or_default()
                .properties
                .insert("data".into(), Value::Text(data.clone()));
        }
        Self { json, project, tiles }
    }

    fn tile(&self, id: u32) -> Tile {
        Tile { number: id.saturating_add(1), ..self.tiles.get(&id).cloned().unwrap_or_default() }
    }

    fn image(&self, document: &mut Document) -> Result<Region> {
        let name = &self.json.identifier;
        let written = self.json.rel_path.as_ref();
        let written =
            written.ok_or_else(|| Error::new(format!("the tileset {name:?} has no image")))?;
        let image = document.pictures.open(&beside(self.project, written), None);
        image.map_err(|error| {
            Error::new(format!("cannot open the image of the tileset {name:?}: {error}"))
        })
    }

    /// The tile whose corner in `image` is `at`.
    fn region(&self, image: Region, at: Pair) -> Result<Region> {
        if at[0] >= image.size[0] || at[1] >= image.size[1] {
            let ([x, y], [width, height], name) = (at, image.size, &self.json.identifier);
            let cause = format!("the tile at ({x}, {y}) of the tileset {name:?} is out of range: its image is {width}x{height}");
            return Err(Error::new(cause).help("open the project in LDtk, and replace that tile"));
        }
        Ok(Region { at, size: [self.json.tile_grid_size.into(); 2], ..image })
    }

    /// Keeps every tile that has the tag `class`.
    pub fn keep(&self, class: &str, document: &mut Document) -> Result<()> {
        let json::Tileset { tile_grid_size, spacing, padding, columns, .. } = *self.json;
        let tags = self.json.enum_tags.iter().filter(|tag| tag.enum_value_id == class);
        for &id in tags.flat_map(|tag| &tag.tile_ids) {
            let step = f64::from(tile_grid_size) + f64::from(spacing);
            let place = DVec2::new((id % columns.max(1)).into(), (id / columns.max(1)).into());
            let region = self
                .region(self.image(document)?, check_place(place * step + f64::from(padding))?)?;
            let part = document.pictures.place(region, DAffine2::IDENTITY, Style::PLAIN)?;
            let tile = document.tiles.add(Tile { class: class.into(), ..self.tile(id) });
            document.kept.push(document.contents.add(Content::still(tile, Vec::from_iter(part))));
        }
        Ok(())
    }
}

/// An IntGrid's value, as a tile.
pub fn value_of(layer: &json::LayerDefinition, value: &json::IntGridValue) -> Tile {
    let class =
        value.identifier.clone().unwrap_or_else(|| format!("{} {}", layer.identifier, value.value));
    Tile { number: value.value, class, is_solid: true, ..Tile::default() }
}

/// The cells of one layer, as its tiles are laid in them.
pub struct Cells<'a> {
    json: &'a json::Layer,
    definition: &'a json::LayerDefinition,
    grid: Grid,
    /// The first pixel of the level and one past its last, in the layer's coordinates.
    level: [Pair; 2],
    /// The tile in each, and its parts from back to front.
    stacks: Vec<(usize, Vec<Part>)>,
}

impl<'a> Cells<'a> {
    pub fn new(
        json: &'a json::Layer,
        definition: &'a json::LayerDefinition,
        grid: Grid,
        level: [Pair; 2],
        document: &mut Document,
    ) -> Result<Self> {
        Ok(Self {
            json,
            definition,
            grid,
            level,
            stacks: vec![Default::default(); document.claim_grid(grid)?],
        })
    }

    pub fn lay(&mut self, tileset: &Tileset, document: &mut Document) -> Result<()> {
        let (json, image) = (self.json, tileset.image(document)?);
        let side = f64::from(tileset.json.tile_grid_size);
        let pivot = DVec2::new(self.definition.tile_pivot_x, self.definition.tile_pivot_y);
        let mut tiles = HashMap::new();
        for tile in json.auto_layer_tiles.iter().chain(&json.grid_tiles) {
            let region = tileset.region(image, tile.src.map(i32::from))?;
            let flips = DVec2::new((tile.f & 1).into(), (tile.f >> 1 & 1).into());
            let flipped =
                DAffine2::from_translation(flips * side) * DAffine2::from_scale(1.0 - 2.0 * flips);
            let opacity = if json.visible == Some(false) {
                0.0
            } else {
                json.opacity * tile.a.unwrap_or(1.0)
            };
            let style = Style { tint: NO_TINT, opacity: (opacity * 255.0).round() as u8 };
            let at = check_place(DVec2::from(tile.px) + pivot * (f64::from(json.cell) - side))?;
            if let Some(part) = document.pictures.place(region, flipped, style)? {
                self.spread(Part { offset: at, ..part }, region.size, document)?;
            }
            let home = self.index([0, 1].map(|way| at[way] + region.size[way] / 2));
            if let (Some((home, _)), Some(id)) = (home, tile.t) {
                self.stacks[home].0 =
                    *tiles.entry(id).or_insert_with(|| document.tiles.add(tileset.tile(id)));
            }
        }
        Ok(())
    }

    /// The cell at a pixel, and its corner.
    fn index(&self, pixel: Pair) -> Option<(usize, Pair)> {
        let Grid { cell, counts, .. } = self.grid;
        let [column, row] = [0, 1].map(|way| pixel[way].div_euclid(cell[way]));
        let is_inside = (0..counts[0]).contains(&column) && (0..counts[1]).contains(&row);
        is_inside.then(|| ((row * counts[0] + column) as usize, [column * cell[0], row * cell[1]]))
    }

    /// Gives each cell its own piece of a tile that is off the grid, so that the order of the tiles
    /// holds though cells are drawn row by row. As in the editor, nothing shows outside the level.
    fn spread(&mut self, part: Part, size: Pair, document: &mut Document) -> Result<()> {
        let cell = self.grid.cell[0];
        let cuts = |way: usize| {
            let (start, end) = (
                part.offset[way].max(self.level[0][way]),
                (part.offset[way] + size[way]).min(self.level[1][way]),
            );
            let next = move |&at: &i32| Some((at.div_euclid(cell) + 1) * cell);
            let starts = std::iter::successors(Some(start), next).take_while(move |&at| at < end);
            Vec::from_iter(starts.map(|at| (at, end.min((at.div_euclid(cell) + 1) * cell) - at)))
        };
        let (columns, rows) = (cuts(0), cuts(1));
        document.count_parts(columns.len() * rows.len())?;
        for &(y, height) in &rows {
            for &(x, width) in &columns {
                // What lies past the grid's edge hangs from the nearest cell.
                let nearest =
                    [0, 1].map(|way| [x, y][way].min(self.grid.counts[way] * cell - 1).max(0));
                if let Some((index, corner)) = self.index(nearest) {
                    let piece = document.pictures.crop(part, [x, y], [width, height])?;
                    self.stacks[index]
                        .1
                        .push(Part { offset: [x - corner[0], y - corner[1]], ..piece });
                }
            }
        }
        Ok(())
    }

    /// The content of each cell. In an IntGrid, its value stands in for its tile.
    pub fn contents(mut self, document: &mut Document) -> Result<Vec<usize>> {
        if self.json.kind == "IntGrid" {
            let (values, count) = (&self.json.int_grid_csv, self.stacks.len());
            if values.len() != count {
                return Err(Error::new(format!(
                    "it should have {count} values, and it has {}",
                    values.len()
                )));
            }
            let declared = self.definition.int_grid_values.iter();
            let mut tiles: HashMap<_, _> = declared
                .map(|it| (it.value, document.tiles.add(value_of(self.definition, it))))
                .collect();
            tiles.insert(0, 0);
            for ((tile, _), &value) in self.stacks.iter_mut().zip(values) {
                let undeclared =
                    || value_of(self.definition, &json::IntGridValue { value, identifier: None });
                *tile = *tiles.entry(value).or_insert_with(|| document.tiles.add(undeclared()));
            }
        }
        let content = |(tile, parts): (usize, Vec<Part>)| {
            let is_empty = tile == 0 && parts.is_empty();
            let content =
                if is_empty { 0 } else { document.contents.add(Content::still(tile, parts)) };
            check_count(content, limits::MAP_TILES, "different tiles").map(|()| content)
        };
        self.stacks.into_iter().map(content).collect()
    }
}
