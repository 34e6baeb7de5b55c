//! Turns looks into packets, and changes the draw mode only when the sheet does.

use super::format::{Cell, Look, Stamp};
use super::scenery::{Scenery, View};
use crate::color::Rgb;
use crate::packet::command::{BLENDED, RAW};
use crate::packet::{DrawMode, TexturedRectangle, TexturedSquare};
use crate::point::Point;

/// What a command needs to show texels as they are.
pub const PAINT: u32 = RAW | Rgb::NEUTRAL.word();
/// No look is of this kind.
const NO_SHEET: u32 = u32::MAX;

/// What takes the packets.
#[allow(missing_docs)]
pub trait Target {
    /// Moves it out for a while, so that the console keeps it in registers.
    fn take(&mut self) -> Self;
    fn mode(&mut self, mode: DrawMode);
    fn rectangle(&mut self, rectangle: TexturedRectangle);
    fn square(&mut self, square: TexturedSquare);
}

/// A target, and the sheet that its last draw mode selected.
pub struct Painter<'a, T> {
    scenery: &'a Scenery<'a>,
    pub out: T,
    pub sheet: u32,
    /// That sheet's first texel, and the first CLUT.
    pub first_texel: u32,
    /// A stamp shows only if it ends at this or beyond.
    least_end: Point,
    max: Point,
}

impl<'a, T: Target> Painter<'a, T> {
    #[inline(always)]
    pub fn new(scenery: &'a Scenery, out: &mut T, view: &View) -> Self {
        let (least_end, max) = (view.min + Point::new(1, 1), view.max);
        Self { scenery, out: out.take(), sheet: NO_SHEET, first_texel: 0, least_end, max }
    }

    #[inline(always)]
    pub fn select(&mut self, sheet: u32) {
        if sheet != self.sheet {
            let page = self.scenery.pages[sheet as usize];
            (self.sheet, self.first_texel) = (sheet, page.texel + self.scenery.clut.packet_bits());
            self.out.mode(page.mode);
        }
    }

    #[inline(always)]
    pub fn cell(&mut self, cell: Cell, at: Point) {
        let tables = &self.scenery.tables;
        let look = self.scenery.current(tables.looks[usize::from(cell.0)]);
        if look.kind & Look::STAMPS != 0 {
            return self.stamps(look, at);
        }
        let shape = tables.tile_size | look.kind << Stamp::SHEET_SHIFT;
        self.stamp(&Stamp { offset: 0, shape, texel: look.value }, at);
    }

    #[inline(always)]
    pub fn stamps(&mut self, look: Look, at: Point) {
        for stamp in &self.scenery.tables.stamps[look.value as usize..][..look.kind as usize >> 8] {
            self.stamp(stamp, at);
        }
    }

    #[inline(always)]
    fn stamp(&mut self, stamp: &Stamp, corner: Point) {
        let (at, size) = (corner + Point::from_raw(stamp.offset), stamp.shape & Stamp::SIZE);
        let margins = (self.max - at).raw() | (at + Point::from_raw(size) - self.least_end).raw();
        if margins & 0x8000_8000 == 0 {
            self.select(stamp.shape >> Stamp::SHEET_SHIFT);
            let command = TexturedRectangle::COMMAND | PAINT | stamp.shape & BLENDED;
            let texel = stamp.texel + self.first_texel;
            self.out.rectangle(TexturedRectangle { command, position: at.word(), texel, size });
        }
    }
}
