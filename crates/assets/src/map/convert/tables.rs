//! Writes the words of a map.

use clutch_core::halves::pack;
use clutch_core::map::format::{self, Cell, Place, Tables};

use super::cells::Kind;
use super::looks::{Art, Looks};
use super::pieces::Placed;
use crate::map::bitmap::Pair;
use crate::map::catalog::Catalog;
use crate::map::document::{check_count, Arrangement, Document, Grid, Layer};
use crate::map::set::Set;
use crate::{limits, Result};

/// The most that a cell's size or a tile's reach may be, for all its corners to fit a packet.
const NEAR: i32 = 256;

/// The first pixel that a kind covers and one past its last, counted from its cell's corner.
type Bounds = Option<[Pair; 2]>;

/// `levels` has the kind of each cell of each layer. It also gives `catalog` the cells of its
/// objects and classes.
pub fn write(
    document: &Document,
    kinds: &Set<Kind>,
    levels: &[Vec<Vec<usize>>],
    art: &Art,
    catalog: &mut Catalog,
) -> Result<Vec<u32>> {
    check_count(kinds.len(), limits::MAP_TILES, "different tiles")?;
    let stamps = kinds.iter().flat_map(|kind| &kind.frames).map(|(_, placed)| placed.len().max(1));
    check_count(
        stamps.sum::<usize>() * size_of::<format::Stamp>(),
        2 * limits::MAP_BYTES,
        "bytes of RAM",
    )?;
    let mut uses = vec![0; kinds.len()];
    levels.iter().flatten().flatten().for_each(|&kind| uses[kind] += 1);
    let looks = Looks::new(kinds, &uses, art)?;
    let bounds = Vec::from_iter(kinds.iter().map(|kind| bounds_of(kind, art)));
    let is_solid = Vec::from_iter(kinds.iter().map(|kind| document.tiles[kind.tile].is_solid));
    // The game may put these in any layer.
    let kept = union((0..kinds.len()).filter(|&kind| uses[kind] == 0).map(|kind| bounds[kind]));
    let (mut records, mut layers, mut places, mut cells) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (level, filled) in document.levels.iter().zip(levels) {
        let (first_layer, first_cell) = (layers.len(), cells.len());
        for (layer, own) in level.layers.iter().zip(filled) {
            let mut record = record_of(layer, cells.len() - first_cell);
            let covered = union(own.iter().map(|&kind| bounds[kind]).chain([kept]));
            match &layer.arrangement {
                Arrangement::Grid(grid) => describe_grid(&mut record, grid, covered),
                Arrangement::List(corners) => {
                    record.flags |= format::Layer::LIST;
                    record.counts = [corners.len() as u32, places.len() as u32];
                    places.extend(
                        corners.iter().zip(own).map(|(&at, &kind)| place(at, bounds[kind])),
                    );
                }
            }
            if layer.is_hidden || own.is_empty() {
                record.flags |= format::Layer::HIDDEN;
            }
            if !layer.is_int_grid && !own.iter().any(|&kind| is_solid[kind]) {
                record.flags |= format::Layer::ALL_SOLID;
            }
            layers.push(record);
            cells.extend(own.iter().map(|&kind| Cell(kind as u16)));
        }
        for object in &mut catalog.objects[level.objects.clone()] {
            object.slot = object
                .slot
                .map(|slot| slot + layers[first_layer + object.layer].first_cell as usize);
            object.cell = object.slot.map_or(0, |slot| cells[first_cell + slot].0);
        }
        catalog.most_cells = catalog.most_cells.max(cells.len() - first_cell);
        let range = |first: usize, end: usize| [first as u32, end as u32];
        records.push(format::Level {
            size: level.size,
            parallax_origin: level.parallax_origin.unwrap_or(format::Level::NO_ORIGIN),
            layers: range(first_layer, layers.len()),
            cells: range(first_cell, cells.len()),
            objects: range(level.objects.start, level.objects.end),
        });
    }
    list_tiles(document, kinds, &uses, catalog);
    let word = |bits: &[bool]| bits.iter().rev().fold(0, |word, &bit| word << 1 | u32::from(bit));
    let tables = Tables {
        tile_size: pack(looks.tile_size[0], looks.tile_size[1]),
        levels: &records,
        layers: &layers,
        places: &places,
        looks: &looks.looks,
        stamps: &looks.stamps,
        solid: &Vec::from_iter(is_solid.chunks(32).map(word)),
        clocks: &looks.clocks,
        ends: &looks.ends,
        cells: &cells,
    };
    let mut bytes = Vec::new();
    tables.write(|part| bytes.extend_from_slice(part));
    check_count(bytes.len(), limits::MAP_BYTES, "bytes of RAM")?;
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}

fn record_of(layer: &Layer, first_cell: usize) -> format::Layer {
    let drift =
        layer.parallax.map(|factor| ((1.0 - factor).clamp(-1e3, 1e3) * 65536.0).round() as i32);
    format::Layer {
        offset: layer.offset,
        drift,
        first_cell: first_cell as u32,
        ..Default::default()
    }
}

fn describe_grid(record: &mut format::Layer, grid: &Grid, covered: Bounds) {
    let [min, end] = covered.filter(|_| grid.repeats == [false; 2]).unwrap_or_default();
    (record.counts, record.cell_size) = (grid.counts.map(|count| count as u32), grid.cell);
    record.reach_before = min.map(|first| (-first).max(0));
    record.reach_after = [0, 1].map(|way| (end[way] - grid.cell[way]).max(0));
    let reach = record.reach_before.into_iter().chain(record.reach_after).max().unwrap_or(0);
    let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
    for way in 0..2 {
        record.flags |= flag(grid.repeats[way], format::Layer::REPEATS[way]);
        // Unless tiles overlap, their order makes no difference.
        record.flags |= flag(grid.reversed[way] && reach > 0, format::Layer::REVERSED[way]);
        record.flags |= flag(reach.max(grid.cell[way]) > NEAR, format::Layer::FAR_REACHING);
    }
}

fn place(at: Pair, bounds: Bounds) -> Place {
    let short = |pixel: i32| pixel.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    let [across, down] = [0, 1].map(|way| match bounds {
        // What starts past these coordinates lies outside any level.
        Some([min, end]) if i32::from(short(at[way])) == at[way] => {
            [at[way] + min[way], at[way] + end[way] - 1].map(short)
        }
        _ => [i16::MAX, i16::MIN],
    });
    Place { across, down, at: at.map(short) }
}

fn bounds_of(kind: &Kind, art: &Art) -> Bounds {
    let of_piece = |&Placed { piece, offset }: &Placed| {
        Some([offset, [0, 1].map(|way| offset[way] + art.pieces.size(piece)[way])])
    };
    union(kind.frames.iter().flat_map(|(_, placed)| placed).map(of_piece))
}

fn union(all: impl Iterator<Item = Bounds>) -> Bounds {
    all.flatten().reduce(|[a, b], [c, d]| {
        [[a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])]]
    })
}

fn list_tiles(document: &Document, kinds: &Set<Kind>, uses: &[usize], catalog: &mut Catalog) {
    let mut tiles = Set::default();
    catalog.tile_of_cell = kinds.iter().map(|kind| tiles.add(kind.tile)).collect();
    catalog.tiles = tiles.iter().map(|&tile| document.tiles[tile].clone()).collect();
    for (cell, kind) in kinds.iter().enumerate() {
        let class = &document.tiles[kind.tile].class;
        if !class.is_empty()
            && catalog.classes.get(class).is_none_or(|&it| uses[cell] > uses[usize::from(it)])
        {
            catalog.classes.insert(class.clone(), cell as u16);
        }
    }
}
