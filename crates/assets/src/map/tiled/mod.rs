//! Maps from Tiled, as XML or as JSON.
//!
//! The `tiled` crate is not used. It refuses layers in the XML encoding, tilesets with no
//! `tilecount` and JSON, knows no `draworder`, and unpacks a layer with no limit on its size.

mod data;
mod element;
mod files;
mod json;
mod layers;
mod objects;
mod properties;
mod tileset;

use glam::DVec2;

use super::bitmap::{parse_color, Pair};
use super::document::{check_place, check_size, Document, Grid, Level};
use super::pictures::{Reader, Style};
use super::{catalog, Settings};
use crate::manifest::Entry;
use crate::Result;
use element::Element;
use layers::{Inherited, Layers};
use tileset::Tilesets;

pub fn read<'a>(bytes: &[u8], settings: &Settings, reader: Reader<'a>) -> Result<Document<'a>> {
    let root = &files::parse(bytes, &settings.file, "map")?;
    if let Some(other) = root.attribute("orientation").filter(|&name| name != "orthogonal") {
        return Err(root.error(format!("this map is {other}, and only orthogonal maps are read")));
    }
    let mut document = Document::new("Tiled", &settings.file, reader);
    let (grid, corner) = grid_of(root)?;
    let size = [0, 1].map(|way| i64::from(grid.cell[way]) * i64::from(grid.counts[way]));
    check_size(size).map_err(|error| root.locate(error))?;
    let size = size.map(|length| length as i32);
    let tilesets = &Tilesets::read(root, &mut document.pictures)?;
    let shift = -DVec2::from([0, 1].map(|way| f64::from(corner[way]) * f64::from(grid.cell[way])));
    let (layers, objects, contents, cells_read) = Default::default();
    let mut map =
        Layers { document, tilesets, grid, corner, shift, layers, objects, contents, cells_read };
    map.objects.find_ids(root, &mut 0)?;
    if let Some(color) = parse_color(root.word("backgroundcolor")).filter(|color| color[3] > 0) {
        map.layers.push(map.document.background(color)?);
    }
    map.read(root, Inherited::NOTHING)?;

    let Layers { mut document, layers, objects, .. } = map;
    for class in &settings.keep {
        for cell in tilesets.of_class(class) {
            let content = cell.in_grid(grid.cell, Style::PLAIN, &mut document)?;
            document.kept.push(content);
        }
    }
    let origin = DVec2::from(root.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?);
    let parallax_origin =
        (origin != DVec2::ZERO).then(|| check_place(origin + shift)).transpose()?;
    let (name, properties) = (Entry::stem(&settings.file), properties::read(root, &objects.ids)?);
    document.catalog.levels.push(catalog::Level { name, at: [0; 2], size, properties });
    document.catalog.layers = layers.iter().map(|layer| layer.name.clone()).collect();
    let objects = 0..document.catalog.objects.len();
    document.levels.push(Level { size, parallax_origin, layers, objects });
    Ok(document)
}

/// The grid of all the tile layers, and its first cell. An infinite map's is just round its tiles.
fn grid_of(root: &Element) -> Result<(Grid, Pair)> {
    let cell = root.pair::<u16>(["tilewidth", "tileheight"], 0)?.map(i32::from);
    let order = root.word("renderorder");
    let reversed = [order.starts_with("left"), order.ends_with("up")];
    let mut bounds = None;
    if root.flag("infinite", false) {
        find_chunks(root, &mut bounds, &mut 0)?;
    }
    let (min, max) = bounds.unwrap_or(([0; 2], root.pair(["width", "height"], 0)?));
    let counts = [0, 1].map(|way| max[way].saturating_sub(min[way]).max(0));
    Ok((Grid { cell, counts, reversed, ..Grid::default() }, min))
}

/// Widens `bounds` by blocks of 16 cells, as Tiled does, until they hold every tile in `parent`.
fn find_chunks(
    parent: &Element,
    bounds: &mut Option<(Pair, Pair)>,
    cells: &mut usize,
) -> Result<()> {
    for chunk in parent.all("chunk") {
        for (at, _) in data::decode(parent, chunk, chunk, cells)?.filter(|&(_, bits)| bits != 0) {
            let (first, end) = (at.map(|it| it & !15), at.map(|it| (it | 15).saturating_add(1)));
            let (min, max) = bounds.unwrap_or((first, end));
            *bounds = Some((
                [0, 1].map(|way| min[way].min(first[way])),
                [0, 1].map(|way| max[way].max(end[way])),
            ));
        }
    }
    let mut holders =
        parent.children.iter().filter(|it| matches!(&*it.name, "group" | "layer" | "data"));
    holders.try_for_each(|child| find_chunks(child, bounds, cells))
}
