//! Drawing the levels of maps.

use core::ops::{Bound, RangeBounds};

use clutch_core::map::{Cell, MapLevel, Scenery, Target, View};
use clutch_core::packet::{DrawMode, TexturedRectangle, TexturedSquare};
use clutch_core::point::Point;
use clutch_core::position::Position;

use super::encoder::Encoder;
use super::frame::Frame;
use crate::video::packets::Packets;

impl Target for Packets {
    #[inline(always)]
    fn take(&mut self) -> Self {
        Packets::take(self)
    }

    #[inline(always)]
    fn mode(&mut self, mode: DrawMode) {
        self.push(mode);
    }

    #[inline(always)]
    fn rectangle(&mut self, rectangle: TexturedRectangle) {
        self.push(rectangle);
    }

    #[inline(always)]
    fn square(&mut self, square: TexturedSquare) {
        self.push(square);
    }
}

impl Frame<'_> {
    /// Draws a level so that its pixel `camera` is at the top left of the screen or viewport. Each
    /// layer scrolls by its own parallax factor.
    #[inline]
    pub fn map(&mut self, level: &MapLevel<impl AsRef<[Cell]>>, camera: impl Position) {
        self.map_layers(level, .., camera);
    }

    /// As [`Self::map`], for one layer. It panics if there is no such layer.
    #[inline]
    pub fn map_layer(
        &mut self,
        level: &MapLevel<impl AsRef<[Cell]>>,
        layer: usize,
        camera: impl Position,
    ) {
        self.map_layers(level, layer..=layer, camera);
    }

    /// As [`Self::map`], for a range of layers, so that sprites can go between two ranges. It panics
    /// if the range passes the last layer.
    #[inline]
    pub fn map_layers(
        &mut self,
        level: &MapLevel<impl AsRef<[Cell]>>,
        layers: impl RangeBounds<usize>,
        camera: impl Position,
    ) {
        let first = match layers.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before + 1,
            Bound::Unbounded => 0,
        };
        let end = match layers.end_bound() {
            Bound::Included(&last) => last + 1,
            Bound::Excluded(&end) => end,
            Bound::Unbounded => level.layer_count(),
        };
        assert!(end <= level.layer_count(), "the map has no such layer");
        let ((scenery, cells), view) = (level.parts(), self.view(camera.pixels()));
        self.encoder.with_copy(|encoder| draw_layers(encoder, scenery, cells, first..end, &view));
    }

    /// Draws what `cell` shows as a sprite is drawn: a tile object that moves, or a block that falls.
    #[inline]
    pub fn map_cell(
        &mut self,
        level: &MapLevel<impl AsRef<[Cell]>>,
        cell: Cell,
        at: impl Position,
    ) {
        let (view, at) = (self.view((0, 0)), self.encoder.viewport.locate_near(at));
        self.encoder.with_copy(|encoder| draw_cell(encoder, level.parts().0, cell, at, &view));
    }

    #[inline(always)]
    fn view(&self, camera: (i32, i32)) -> View {
        let viewport = &self.encoder.viewport;
        let (min, max) = (viewport.min, viewport.max);
        View { camera, size: self.viewport_size(), corner: viewport.shift, min, max }
    }
}

#[inline(never)]
fn draw_layers(
    encoder: &mut Encoder,
    scenery: &Scenery,
    cells: &[Cell],
    layers: core::ops::Range<usize>,
    view: &View,
) {
    encoder.forget_mode();
    for layer in layers {
        scenery.draw_layer(&mut encoder.packets, cells, layer, view);
    }
}

#[inline(never)]
fn draw_cell(encoder: &mut Encoder, scenery: &Scenery, cell: Cell, at: Point, view: &View) {
    encoder.forget_mode();
    scenery.draw_cell(&mut encoder.packets, cell, at, view);
}
