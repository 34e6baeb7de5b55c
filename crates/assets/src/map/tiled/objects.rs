//! Object layers.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::{DAffine2, DMat2, DVec2};

use super::element::Element;
use super::files;
use super::properties::{self, Ids};
use super::tileset::{Cell, Tilesets};
use crate::map::catalog::{Object, Properties, Shape};
use crate::map::document::{beside, check_count, check_place, Arrangement, Document, Layer};
use crate::map::pictures::Style;
use crate::{limits, Result};

/// So much text counts as one value.
const TEXT_BYTES: usize = 128;

/// What the object layers of a map share.
#[derive(Default)]
pub struct Objects {
    pub ids: Ids,
    /// The object of each template that was read, and its tileset.
    templates: HashMap<PathBuf, (Element, Tilesets)>,
    /// The properties and points of all the objects, which templates and tiles can multiply. Long
    /// text counts as several.
    values: usize,
}

/// What an object layer's objects have from it and from its map.
pub struct Surroundings<'a> {
    pub tilesets: &'a Tilesets,
    /// The style of the layer, with its opacity times that of an object.
    pub style: &'a dyn Fn(f64) -> Style,
    pub offset: DVec2,
    pub number: usize,
}

impl Objects {
    /// Numbers the objects in `parent`, in the order in which they will be read.
    pub fn find_ids(&mut self, parent: &Element, count: &mut usize) -> Result<()> {
        for child in &parent.children {
            match (&*parent.name, &*child.name) {
                ("objectgroup", "object") => {
                    self.ids
                        .extend(child.optional("id")?.filter(|&id| id != 0).map(|id| (id, *count)));
                    *count += 1;
                }
                ("map" | "group", "group" | "objectgroup") => self.find_ids(child, count)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds the objects of `group` to the catalog, and its tile objects to `layer`.
    pub fn read(
        &mut self,
        group: &Element,
        around: &Surroundings,
        layer: &mut Layer,
        document: &mut Document,
    ) -> Result<()> {
        let mut drawn = Vec::new();
        for element in group.all("object") {
            let (object, content) = self.read_one(element, around, document)?;
            if let Some(content) = content {
                drawn.push((element.number("y", 0.0)?, document.catalog.objects.len(), content));
            }
            let points = match &object.shape {
                Shape::Polygon(points) | Shape::Polyline(points) => points.len(),
                _ => 0,
            };
            let texts = object.properties.iter().map(|(name, value)| name.len() + value.bytes());
            self.values += object.properties.len() + points + texts.sum::<usize>() / TEXT_BYTES;
            check_count(self.values, limits::MAP_VALUES, "properties and points")
                .and_then(|()| document.add_object(object))
                .map_err(|error| element.locate(error))?;
        }
        if group.word("draworder") != "index" {
            drawn.sort_by(|a, b| f64::total_cmp(&a.0, &b.0));
        }
        let mut corners = Vec::new();
        for (slot, (_, index, content)) in drawn.into_iter().enumerate() {
            document.catalog.objects[index].slot = Some(slot);
            corners.push(document.catalog.objects[index].at);
            layer.cells.push(content);
        }
        layer.arrangement = Arrangement::List(corners);
        Ok(())
    }

    /// An object, and its content if it is drawn.
    fn read_one(
        &mut self,
        own: &Element,
        around: &Surroundings,
        document: &mut Document,
    ) -> Result<(Object, Option<usize>)> {
        let path = own.attribute("template").map(|written| beside(&own.file, written));
        if let Some(path) = path.as_ref().filter(|path| !self.templates.contains_key(*path)) {
            let root = files::open(own, "template", "template", &mut document.pictures)?;
            let object =
                root.child("object").ok_or_else(|| root.error("this template has no object"))?;
            self.templates.insert(
                path.clone(),
                (object.clone(), Tilesets::read(&root, &mut document.pictures)?),
            );
        }
        let template = path.map(|path| &self.templates[&path]);
        self.values += template.map_or(0, |(object, _)| object.bytes() / TEXT_BYTES);
        let element = &template.map_or_else(|| own.clone(), |(template, _)| merged(own, template));
        let tilesets = match template {
            Some((_, tilesets)) if own.attribute("gid").is_none() => tilesets,
            _ => around.tilesets,
        };
        let cell = tilesets.cell(element.number("gid", 0)?, &mut document.pictures);
        let cell = cell.map_err(|error| element.locate(error))?;
        let mut object = Object { layer: around.number, ..Object::default() };
        if let Some(tile) = cell.map(|cell| cell.tile()).transpose()? {
            (object.class, object.properties) = (tile.class, tile.properties);
        }
        describe(element, properties::read(element, &self.ids)?, &mut object);
        let content = place(element, cell, around, &mut object, document)?;
        Ok((object, content))
    }
}

/// An instance with whatever it leaves to its template.
fn merged(own: &Element, template: &Element) -> Element {
    let mut merged = own.clone();
    merged.attributes.retain(|(_, value)| !value.is_empty());
    merged.attributes.extend(template.attributes.iter().cloned());
    // The last of two properties counts, and the last of two shapes.
    merged.children.splice(..0, template.children.iter().cloned());
    merged
}

fn describe(element: &Element, properties: Properties, object: &mut Object) {
    object.name = element.word("name").into();
    object.properties.extend(properties);
    if !element.class().is_empty() {
        object.class = element.class().into();
    }
}

/// Gives `object` its box and shape, and returns its content if it is drawn.
fn place(
    element: &Element,
    cell: Option<Cell>,
    around: &Surroundings,
    object: &mut Object,
    document: &mut Document,
) -> Result<Option<usize>> {
    let whole = |place| check_place(place).map_err(|error| element.locate(error));
    let position = DVec2::from(element.pair(["x", "y"], 0.0)?) + around.offset;
    let mut size = DVec2::from(element.pair(["width", "height"], 0.0)?).max(DVec2::ZERO);
    if let Some(cell) = cell.filter(|_| size.min_element() == 0.0) {
        size = cell.size(&mut document.pictures)?;
    }
    let degrees: f64 = element.number("rotation", 0.0)?;
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [sin, cos] = [sin, cos].map(|it| if degrees % 90.0 == 0.0 { it.round() + 0.0 } else { it });
    let turn = DAffine2::from_mat2_translation(
        DMat2::from_cols_array(&[cos, sin, 0.0 - sin, cos]),
        position,
    );
    let matrix =
        turn * DAffine2::from_translation(-size * cell.map_or(DVec2::ZERO, |it| it.alignment()));
    // Tiled turns an object about its position, and Clutch turns a box about its centre.
    (object.at, object.size) =
        (whole(matrix.transform_point2(size / 2.0) - size / 2.0)?, whole(size)?);
    object.angle = (degrees.rem_euclid(360.0) * 4096.0 / 360.0).round() as i32 % 4096;
    for child in &element.children {
        object.shape = match &*child.name {
            "ellipse" | "capsule" => Shape::Ellipse,
            "point" => Shape::Point,
            "text" => Shape::Text(child.text.clone()),
            "polygon" | "polyline" => {
                let points =
                    points(child)?.into_iter().map(|point| whole(turn.transform_point2(point)));
                let points = points.collect::<Result<Vec<_>>>()?;
                let min =
                    [0, 1].map(|way| points.iter().map(|point| point[way]).min().unwrap_or(0));
                let max =
                    [0, 1].map(|way| points.iter().map(|point| point[way]).max().unwrap_or(0));
                (object.at, object.size, object.angle) =
                    (min, [max[0] - min[0], max[1] - min[1]], 0);
                if child.name == "polygon" {
                    Shape::Polygon(points)
                } else {
                    Shape::Polyline(points)
                }
            }
            _ => continue,
        };
    }
    let style = (around.style)(element.number("opacity", 1.0)?);
    let Some(cell) = cell.filter(|_| element.flag("visible", true) && style.opacity > 0) else {
        return Ok(None);
    };
    let from_corner = DAffine2::from_translation(-DVec2::from(object.at.map(f64::from))) * matrix;
    cell.in_box(size, from_corner, style, document).map(Some).map_err(|error| element.locate(error))
}

fn points(shape: &Element) -> Result<Vec<DVec2>> {
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?))
    };
    let points: Option<_> = shape.word("points").split_whitespace().map(point).collect();
    points.ok_or_else(|| shape.error("these points are not pairs of numbers"))
}
