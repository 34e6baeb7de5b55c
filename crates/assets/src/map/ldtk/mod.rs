//! Projects from LDtk.

mod fields;
mod json;
mod tiles;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2};

use super::bitmap::{parse_color, round, Pair};
use super::catalog::{self, Object};
use super::document::{beside, check_count, check_place, check_size};
use super::document::{Arrangement, Content, Document, Grid, Layer, Level};
use super::pictures::{Reader, Region, Style};
use super::Settings;
use crate::{limits, Error, Result};
use fields::Context;
use tiles::{Cells, Tileset};

pub fn read<'a>(bytes: &[u8], settings: &Settings, reader: Reader<'a>) -> Result<Document<'a>> {
    let (path, project) = (&*settings.file, json::parse::<json::Project>(bytes)?);
    let mut document = Document::new("LDtk", path, reader);
    let mut levels = Vec::new();
    for level in
        project.levels.into_iter().chain(project.worlds.into_iter().flat_map(|it| it.levels))
    {
        check_count(levels.len() + 1, limits::MAP_LEVELS, "levels")?;
        levels.push(whole_level(level, path, &mut document)?);
    }
    if levels.is_empty() {
        return Err(Error::new("this project has no levels"));
    }
    let layers = levels.iter().flat_map(|(level, _)| level.layer_instances.iter().flatten().rev());
    let entities = layers.flat_map(|layer| &layer.entity_instances);
    let mut map = Levels {
        path,
        definitions: project.defs.layers.iter().map(|it| (it.uid, it)).collect(),
        tilesets: project.defs.tilesets.iter().map(|it| (it.uid, Tileset::new(it, path))).collect(),
        ids: entities.enumerate().map(|(index, entity)| (entity.iid.clone(), index)).collect(),
        has_pictures: levels.iter().any(|(level, _)| level.bg_rel_path.is_some()),
        document,
    };
    for (level, file) in &levels {
        let located = |error| {
            Error::new(format!("in the level {:?}, {error}", level.identifier)).in_file(file)
        };
        map.read(level).map_err(located)?;
    }

    let Levels { mut document, tilesets, .. } = map;
    for class in &settings.keep {
        project
            .defs
            .tilesets
            .iter()
            .try_for_each(|it| tilesets[&it.uid].keep(class, &mut document))?;
    }
    // A game can name every value of an IntGrid, whether or not a level has it.
    for layer in &project.defs.layers {
        for value in &layer.int_grid_values {
            let tile = document.tiles.add(tiles::value_of(layer, value));
            document.kept.push(document.contents.add(Content::still(tile, Vec::new())));
        }
    }
    document.catalog.layers = document.levels[0].layers.iter().map(|it| it.name.clone()).collect();
    document.catalog.samples = fields::samples(&project.defs)?;
    Ok(document)
}

/// A level with its layers, which may be in a file of its own, and the file that they are in.
fn whole_level(
    level: json::Level,
    project: &Path,
    document: &mut Document,
) -> Result<(json::Level, PathBuf)> {
    let (None, Some(written)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok((level, project.into()));
    };
    let (path, name) = (beside(project, written), &level.identifier);
    let bytes = document.pictures.read(&path);
    let bytes =
        bytes.map_err(|error| Error::new(format!("cannot open the level {name:?}: {error}")))?;
    Ok((json::parse(&bytes).map_err(|error| error.in_file(&path))?, path))
}

struct Levels<'a, 'b> {
    document: Document<'a>,
    path: &'b Path,
    definitions: HashMap<i64, &'b json::LayerDefinition>,
    tilesets: HashMap<i64, Tileset<'b>>,
    ids: HashMap<String, usize>,
    /// Whether any level has a background image. If so, all get a layer for one, so that a layer
    /// has the same number in each.
    has_pictures: bool,
}

impl Levels<'_, '_> {
    fn read(&mut self, json: &json::Level) -> Result<()> {
        let (size, first_object) =
            ([json.px_wid, json.px_hei], self.document.catalog.objects.len());
        check_size(size.map(i64::from))?;
        let mut layers =
            vec![self.document.background(parse_color(&json.color).unwrap_or_default())?];
        if self.has_pictures {
            layers.push(self.picture(json, size)?);
        }
        for layer in json.layer_instances.iter().flatten().rev() {
            check_count(layers.len() + 1, limits::MAP_LAYERS, "layers")?;
            let located = |error| Error::new(format!("layer {:?}: {error}", layer.name));
            layers.push(self.layer(layer, layers.len(), size).map_err(located)?);
        }
        let cell =
            json.layer_instances.iter().flatten().next().map_or(1, |layer| layer.cell).into();
        let properties =
            Context { ids: &self.ids, cell, offset: DVec2::ZERO }.read(&json.field_instances)?;
        let (name, at) = (json.identifier.clone(), [json.world_x, json.world_y]);
        self.document.catalog.levels.push(catalog::Level { name, at, size, properties });
        let objects = first_object..self.document.catalog.objects.len();
        let parallax_origin = Some(size.map(|length| length / 2));
        self.document.levels.push(Level { size, parallax_origin, layers, objects });
        Ok(())
    }

    fn picture(&mut self, json: &json::Level, level: Pair) -> Result<Layer> {
        let mut layer = Layer::named("background image");
        let (Some(written), Some(place)) = (&json.bg_rel_path, &json.picture) else {
            return Ok(layer);
        };
        let image = self.document.pictures.open(&beside(self.path, written), None);
        let image =
            image.map_err(|error| Error::new(format!("cannot open its background: {error}")))?;
        let repeats = json.bg_pos.as_deref() == Some("Repeat");
        let (region, matrix) = if repeats {
            let pivot = DVec2::from([json.bg_pivot_x, json.bg_pivot_y].map(|it| it.unwrap_or(0.5)));
            layer.offset = check_place(
                pivot * DVec2::from([0, 1].map(|way| f64::from(level[way] - image.size[way]))),
            )?;
            (image, DAffine2::IDENTITY)
        } else {
            let [x, y, width, height] = place.crop_rect;
            let (at, size) =
                (check_place(DVec2::new(x, y))?, check_place(DVec2::new(width, height))?);
            layer.offset = check_place(place.top_left_px.into())?;
            (
                Region { at, size: size.map(|it| it.max(1)), ..image },
                DAffine2::from_scale(place.scale.into()),
            )
        };
        self.document.fill(&mut layer, region, matrix, Style::PLAIN, [repeats; 2])?;
        Ok(layer)
    }

    fn layer(&mut self, json: &json::Layer, number: usize, level: Pair) -> Result<Layer> {
        let definition = self.definitions.get(&json.layer_def_uid);
        let definition = *definition.ok_or_else(|| Error::new("the project does not define it"))?;
        let parallax = [1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y];
        if parallax[0] != 1.0 && definition.parallax_scaling {
            self.document.note(format!(
                "the layer {:?} scrolls by its parallax, but is not scaled by it",
                json.name
            ));
        }
        let is_hidden = json.visible == Some(false) || json.tileset.is_none();
        let mut layer = Layer { parallax, is_hidden, ..Layer::named(&json.name) };
        let offset = DVec2::new(json.x, json.y);
        for entity in &json.entity_instances {
            let size = DVec2::new(entity.width, entity.height);
            let at =
                check_place(DVec2::from(entity.px) - DVec2::from(entity.pivot) * size + offset)?;
            let properties = Context { ids: &self.ids, cell: json.cell.into(), offset }
                .read(&entity.field_instances)?;
            let (class, size) = (entity.class.clone(), check_place(size)?);
            self.document.add_object(Object {
                class,
                properties,
                at,
                size,
                layer: number,
                ..Object::default()
            })?;
        }
        if json.kind == "Entities" {
            return Ok(layer);
        }
        let grid =
            Grid { cell: [json.cell; 2], counts: [json.columns, json.rows], ..Grid::default() };
        (layer.offset, layer.is_int_grid) = (check_place(offset)?, json.kind == "IntGrid");
        let bounds = [round(-offset), [0, 1].map(|way| level[way] - layer.offset[way])];
        let mut cells = Cells::new(json, definition, grid, bounds, &mut self.document)?;
        if json.auto_layer_tiles.len() + json.grid_tiles.len() > 0 {
            match json.tileset.and_then(|uid| self.tilesets.get(&uid)) {
                None => return Err(Error::new("it has tiles, but its tileset is missing")),
                Some(tileset) if tileset.json.embed_atlas.is_some() => self.document.note(format!(
                    "the layer {:?} is not drawn: the editor's own icons are in no file",
                    json.name
                )),
                Some(tileset) => cells.lay(tileset, &mut self.document)?,
            }
        }
        layer.cells = cells.contents(&mut self.document)?;
        if !layer.cells.is_empty() {
            layer.arrangement = Arrangement::Grid(grid);
        }
        Ok(layer)
    }
}
