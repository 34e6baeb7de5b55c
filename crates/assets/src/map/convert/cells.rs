//! Works out the pieces that each cell of each layer draws.

use std::collections::hash_map::{Entry, HashMap};

use super::blend::{self, Canvas};
use super::pieces::{Full, Pieces, Placed};
use crate::map::bitmap::{area, Pair};
use crate::map::document::{Arrangement, Content, Document, Layer, Level};
use crate::map::pictures::Part;
use crate::map::set::Set;
use crate::map::Settings;

/// The most pixels of a level in which each opacity is exact, and of all that is drawn in it.
const MOST_BAKED: usize = 1 << 24;
const MOST_PAINTED: usize = 8 * MOST_BAKED;

/// One value of a cell.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Kind {
    pub tile: usize,
    /// How long each frame shows, and its pieces from back to front.
    pub frames: Vec<(u32, Vec<Placed>)>,
}

pub struct Filled {
    pub kinds: Set<Kind>,
    /// For each level and each layer, the kind of each cell.
    pub levels: Vec<Vec<Vec<usize>>>,
    pub is_too_large_to_bake: bool,
}

pub struct Cells<'a> {
    document: &'a Document<'a>,
    pieces: &'a mut Pieces,
    filled: Filled,
    /// For each content, whether any of it is translucent.
    is_translucent: Vec<bool>,
    /// For each content, its kind wherever what is beneath does not count.
    plain: Vec<Option<usize>>,
    /// The same for parts, which many stacks share.
    plain_parts: HashMap<Part, Vec<Placed>>,
    /// For each bitmap, whether it hides all that is beneath it.
    is_opaque: Vec<bool>,
}

impl<'a> Cells<'a> {
    pub fn new(document: &'a Document, pieces: &'a mut Pieces) -> Self {
        let bitmaps = &document.pictures.bitmaps;
        let is_opaque =
            bitmaps.iter().map(|it| it.pixels.iter().all(|pixel| pixel[3] == 255)).collect();
        let is_faint = Vec::from_iter(bitmaps.iter().map(blend::is_translucent));
        let is_translucent = |content: &Content| {
            content
                .frames
                .iter()
                .flat_map(|it| &it.parts)
                .any(|it| it.opacity < 255 || is_faint[it.bitmap])
        };
        Self {
            document,
            pieces,
            filled: Filled {
                kinds: Set::starting_with(Kind::default()),
                levels: Vec::new(),
                is_too_large_to_bake: false,
            },
            is_translucent: document.contents.iter().map(is_translucent).collect(),
            plain: vec![None; document.contents.len()],
            plain_parts: HashMap::new(),
            is_opaque,
        }
    }

    pub fn add_all(&mut self, settings: &Settings, is_plain: bool) -> Result<(), Full> {
        for level in &self.document.levels {
            let is_exact = |layer: &Layer| {
                !is_plain && !settings.see_through.contains(&layer.name) && !repeats(layer)
            };
            self.add_level(level, is_exact)?;
        }
        self.document.kept.iter().try_for_each(|&content| self.plain_kind(content).map(drop))
    }

    pub fn finish(self) -> Filled {
        self.filled
    }

    fn add_level(&mut self, level: &Level, is_exact: impl Fn(&Layer) -> bool) -> Result<(), Full> {
        let needs_canvas =
            |it: &Layer| is_exact(it) && it.cells.iter().any(|&it| self.is_translucent[it]);
        let mut painted = level.layers.iter().rposition(needs_canvas).map_or(0, |last| last + 1);
        if painted > 0
            && (area(level.size) > MOST_BAKED
                || self.pixels(&level.layers[..painted], level) > MOST_PAINTED)
        {
            (painted, self.filled.is_too_large_to_bake) = (0, true);
        }
        let mut canvas = Canvas::new(if painted > 0 { level.size } else { [0; 2] });
        let (mut layers, mut parallax) = (Vec::new(), None);
        for (number, layer) in level.layers.iter().enumerate() {
            let mut kinds = vec![None; layer.cells.len()];
            let shows = layer.cells.iter().any(|&it| !self.document.contents[it].frames.is_empty());
            if number < painted && shows {
                // What scrolls at another speed is never in the same place beneath.
                if !layer.is_background
                    && parallax.replace(layer.parallax).is_some_and(|it| it != layer.parallax)
                {
                    canvas.forget();
                }
                for (slot, at) in corners(layer, level.size) {
                    kinds[slot] =
                        self.paint(layer.cells[slot], at, &mut canvas, is_exact(layer))?;
                }
            }
            let kinds = kinds.into_iter().zip(&layer.cells);
            layers.push(
                kinds
                    .map(|(kind, &it)| kind.map_or_else(|| self.plain_kind(it), Ok))
                    .collect::<Result<_, _>>()?,
            );
        }
        self.filled.levels.push(layers);
        Ok(())
    }

    /// How many pixels painting `layers` takes.
    fn pixels(&self, layers: &[Layer], level: &Level) -> usize {
        let of_content = |&content: &usize| {
            let parts =
                self.document.contents[content].frames.iter().flat_map(|frame| &frame.parts);
            parts.map(|part| area(self.document.pictures.bitmaps[part.bitmap].size)).sum::<usize>()
        };
        layers
            .iter()
            .map(|layer| {
                area(level.size) / 8
                    + if repeats(layer) {
                        area(level.size)
                    } else {
                        layer.cells.iter().map(of_content).sum()
                    }
            })
            .sum()
    }

    /// Paints a content's first frame at `at`. Returns its kind, if that depends on what is beneath.
    fn paint(
        &mut self,
        number: usize,
        at: Pair,
        canvas: &mut Canvas,
        is_exact: bool,
    ) -> Result<Option<usize>, Full> {
        let (content, mut frames) = (&self.document.contents[number], Vec::new());
        let is_baked = is_exact && self.is_translucent[number];
        // The first frame comes last, since the others must not find it beneath them.
        for (index, frame) in content.frames.iter().enumerate().rev() {
            let mut placed = Vec::new();
            for part in self.uncovered(&frame.parts) {
                let bitmap = &self.document.pictures.bitmaps[part.bitmap];
                let at = [at[0] + part.offset[0], at[1] + part.offset[1]];
                if is_baked {
                    self.pieces.cut(
                        canvas.texels(bitmap, at, part.opacity),
                        part.offset,
                        bitmap.size,
                        &mut placed,
                    )?;
                }
                if index == 0 {
                    canvas.paint(bitmap, at, part.opacity, is_exact, content.frames.len() > 1);
                }
            }
            frames.push((frame.millis, placed));
        }
        frames.reverse();
        Ok(is_baked.then(|| self.filled.kinds.add(Kind { tile: content.tile, frames })))
    }

    fn plain_kind(&mut self, number: usize) -> Result<usize, Full> {
        if let Some(kind) = self.plain[number] {
            return Ok(kind);
        }
        let (content, mut frames) = (&self.document.contents[number], Vec::new());
        for frame in &content.frames {
            let mut placed = Vec::new();
            for &part in self.uncovered(&frame.parts) {
                let unmoved = Part { offset: [0; 2], ..part };
                if let Entry::Vacant(entry) = self.plain_parts.entry(unmoved) {
                    let (bitmap, mut own) =
                        (&self.document.pictures.bitmaps[part.bitmap], Vec::new());
                    let texels =
                        bitmap.pixels.iter().map(|&pixel| blend::plain(pixel, part.opacity));
                    self.pieces.cut(texels.collect(), [0; 2], bitmap.size, &mut own)?;
                    entry.insert(own);
                }
                let moved = |it: &Placed| Placed {
                    offset: [0, 1].map(|way| it.offset[way] + part.offset[way]),
                    ..*it
                };
                placed.extend(self.plain_parts[&unmoved].iter().map(moved));
            }
            frames.push((frame.millis, placed));
        }
        Ok(*self.plain[number].insert(self.filled.kinds.add(Kind { tile: content.tile, frames })))
    }

    /// A stack, from the last part that hides all those beneath it.
    fn uncovered<'p>(&self, parts: &'p [Part]) -> &'p [Part] {
        let (mut first, mut min, mut max) = (0, [i32::MAX; 2], [i32::MIN; 2]);
        for (index, part) in parts.iter().enumerate() {
            let size = self.document.pictures.bitmaps[part.bitmap].size;
            let end = [part.offset[0] + size[0], part.offset[1] + size[1]];
            min = [min[0].min(part.offset[0]), min[1].min(part.offset[1])];
            max = [max[0].max(end[0]), max[1].max(end[1])];
            if (min, max) == (part.offset, end)
                && part.opacity == 255
                && self.is_opaque[part.bitmap]
            {
                first = index;
            }
        }
        &parts[first..]
    }
}

fn repeats(layer: &Layer) -> bool {
    matches!(layer.arrangement, Arrangement::Grid(grid) if grid.repeats != [false; 2])
}

/// Each cell that is not empty and its corner in a level of `size`, in the order of drawing.
fn corners(layer: &Layer, size: Pair) -> Vec<(usize, Pair)> {
    let grid = match &layer.arrangement {
        Arrangement::List(corners) => return corners.iter().copied().enumerate().collect(),
        Arrangement::Grid(grid) => grid,
    };
    let [columns, rows] = [0, 1].map(|way| {
        let (cell, offset, count) = (grid.cell[way], layer.offset[way], grid.counts[way]);
        let steps = match grid.repeats[way] {
            true => (-offset).div_euclid(cell)..(size[way] - offset).div_euclid(cell) + 1,
            false => 0..count,
        };
        let mut steps =
            Vec::from_iter(steps.map(|step| (step.rem_euclid(count), offset + step * cell)));
        if grid.reversed[way] {
            steps.reverse();
        }
        steps
    });
    let row = |&(row, y): &(i32, i32)| {
        columns.iter().map(move |&(column, x)| ((row * grid.counts[0] + column) as usize, [x, y]))
    };
    rows.iter().flat_map(row).filter(|&(slot, _)| layer.cells[slot] != 0).collect()
}
