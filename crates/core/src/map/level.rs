//! One level of a map, as a game holds it.

use super::format::{within, Cell, Layer, Tables, MAX_CLOCKS, MAX_SHEETS};
use super::object::Object;
use super::scenery::{Page, Scenery};
use crate::clut::Clut;
use crate::position::Position;
use crate::time::Time;

/// One level of a map: its cells, and where its animations are. Like a sprite, it owns no VRAM.
///
/// Layers go by number, from 0 at the back; the manifest gives each a constant. A number past the
/// last panics. `C` holds the cells, which are the map's own until [`Self::editable`] copies them.
///
/// ```
/// # use clutch_core::{map::MapLevel, math::Vec2};
/// /// Moves a hero of 10 by 16 pixels up to the walls, and returns where the camera should be.
/// fn walk(level: &MapLevel, walls: usize, hero: &mut Vec2, step: Vec2) -> (i32, i32) {
///     *hero = level.slide(walls, *hero, (10, 16), step).at;
///     level.camera_on(*hero, (320, 240))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct MapLevel<'a, C = &'a [Cell]> {
    scenery: Scenery<'a>,
    cells: C,
    time: Time,
}

impl<'a> MapLevel<'a> {
    #[doc(hidden)]
    #[track_caller]
    pub fn new(tables: Tables<'a>, number: usize, pages: [Page; MAX_SHEETS], clut: Clut) -> Self {
        let Some(level) = tables.levels.get(number) else { panic!("the map has no such level") };
        let (layers, frames) = (within(tables.layers, level.layers), [0; MAX_CLOCKS]);
        let scenery = Scenery { tables, level, layers, clut, pages, frames };
        Self { scenery, cells: within(tables.cells, level.cells), time: Time::ZERO }
    }
}

impl<'a, C: AsRef<[Cell]>> MapLevel<'a, C> {
    /// The width and height in pixels.
    #[inline]
    pub fn size(&self) -> (i32, i32) {
        self.scenery.level.size.into()
    }

    /// How many layers it has.
    #[inline]
    pub fn layer_count(&self) -> usize {
        self.scenery.layers.len()
    }

    /// The camera that has `target` in the middle of a view of `size`, or as near to that as it can
    /// be with nothing outside the level in view. A smaller level is put in the view's middle.
    pub fn camera_on(&self, target: impl Position, size: (i32, i32)) -> (i32, i32) {
        let along = |target: i32, view: i32, level: i32| match level - view {
            spare @ ..0 => spare / 2,
            spare => target.saturating_sub(view / 2).clamp(0, spare),
        };
        let ((x, y), level) = (target.pixels(), self.size());
        (along(x, size.0, level.0), along(y, size.1, level.1))
    }

    /// Moves its animated tiles on by `delta`.
    pub fn update(&mut self, delta: Time) {
        self.time += delta;
        let Tables { clocks, ends, .. } = self.scenery.tables;
        for (frame, &clock) in self.scenery.frames.iter_mut().zip(clocks) {
            let ends = within(ends, clock);
            let now = ends.last().map_or(0, |&period| self.time.divided(period).1);
            *frame = ends.partition_point(|&end| end <= now) as u8;
        }
    }

    /// Draws it in other colours from now on: `map.clut().row(2)`, for a map with `spare_rows`.
    #[inline]
    pub fn set_clut(&mut self, clut: Clut) {
        self.scenery.clut = clut;
    }

    /// This level's part of all the map's objects.
    pub fn objects<'o, K>(&self, all: &'o [Object<K>]) -> &'o [Object<K>] {
        within(all, self.scenery.level.objects)
    }

    /// The cell of `layer` at a pixel of the level, whatever the layer's parallax. In a layer of
    /// objects, it is that of the frontmost tile object there. Past the edges it is empty.
    pub fn cell(&self, layer: usize, at: impl Position) -> Cell {
        self.find(layer, at.pixels()).map_or(Cell::EMPTY, |index| self.cells.as_ref()[index])
    }

    /// Whether that cell stops a box: see [`Self::slide`].
    pub fn is_solid(&self, layer: usize, at: impl Position) -> bool {
        self.blocks(self.layer(layer), self.cell(layer, at))
    }

    /// A copy whose cells can be changed, because they are in `cells`. That may be an array or a
    /// borrowed buffer, and it panics if that is shorter than the map's constant `NAME_CELLS`.
    #[track_caller]
    pub fn editable<D: AsMut<[Cell]>>(&self, mut cells: D) -> MapLevel<'a, D> {
        let [first, end] = self.scenery.level.cells;
        let own = &self.cells.as_ref()[..(end - first) as usize];
        let Some(room) = cells.as_mut().get_mut(..own.len()) else {
            panic!("the buffer is too short for the level's cells")
        };
        room.copy_from_slice(own);
        MapLevel { scenery: self.scenery.clone(), cells, time: self.time }
    }

    /// What drawing needs.
    #[doc(hidden)]
    #[inline(always)]
    pub fn parts(&self) -> (&Scenery<'a>, &[Cell]) {
        (&self.scenery, self.cells.as_ref())
    }

    #[inline]
    #[track_caller]
    pub(super) fn layer(&self, number: usize) -> &'a Layer {
        self.scenery.layers.get(number).unwrap_or_else(|| panic!("the map has no such layer"))
    }

    #[inline]
    pub(super) fn blocks(&self, layer: &Layer, Cell(cell): Cell) -> bool {
        let is_marked =
            || self.scenery.tables.solid[usize::from(cell / 32)] >> (cell % 32) & 1 != 0;
        cell != 0 && (layer.has(Layer::ALL_SOLID) || is_marked())
    }

    /// Which of the level's cells is at a pixel.
    fn find(&self, layer: usize, (x, y): (i32, i32)) -> Option<usize> {
        let layer = self.layer(layer);
        let (x, y) = (x.saturating_sub(layer.offset[0]), y.saturating_sub(layer.offset[1]));
        let (first, count) = (layer.first_cell as usize, layer.counts[0] as usize);
        if !layer.has(Layer::LIST) {
            return Some(first + layer.axis(1).cell_at(y)? * count + layer.axis(0).cell_at(x)?);
        }
        let holds = |[min, max]: [i16; 2], pixel| (i32::from(min)..=max.into()).contains(&pixel);
        let places = &self.scenery.tables.places[layer.counts[1] as usize..][..count];
        let mut items = places.iter().zip(&self.cells.as_ref()[first..]);
        let found = items.rposition(|(place, &cell)| {
            holds(place.across, x) && holds(place.down, y) && cell != Cell::EMPTY
        });
        Some(first + found?)
    }
}

impl<C: AsRef<[Cell]> + AsMut<[Cell]>> MapLevel<'_, C> {
    /// Puts `cell` where [`Self::cell`] looks, and returns what was there. Past the layer's edges
    /// it changes nothing, and returns `None`.
    pub fn set_cell(&mut self, layer: usize, at: impl Position, cell: Cell) -> Option<Cell> {
        let index = self.find(layer, at.pixels())?;
        Some(core::mem::replace(&mut self.cells.as_mut()[index], cell))
    }

    /// Stops drawing one of this level's tile objects, for a game that moves or removes it.
    pub fn hide<K>(&mut self, object: &Object<K>) {
        if object.cell != Cell::EMPTY {
            self.cells.as_mut()[object.slot as usize] = Cell::EMPTY;
        }
    }
}
