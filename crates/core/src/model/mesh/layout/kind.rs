//! The kinds of face, and where things lie in the record of each.

use crate::model::Shape;
use crate::packet::command;

/// What the faces of a run have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(pub u8);

impl Kind {
    /// Four corners.
    pub const QUAD: u8 = 1;
    /// Texels follow.
    pub const TEXTURED: u8 = 2;
    /// A normal follows.
    pub const LIT: u8 = 4;
    /// Each corner has its own normal or, if unlit, its own colour.
    pub const SMOOTH: u8 = 8;
    /// Lit and smooth, and each corner has its own colour too.
    pub const GRADATION: u8 = 16;
    /// Two corners. With texels, it is a sprite.
    pub const LINE: u8 = 32;
    /// Semi-transparent.
    pub const BLENDED: u8 = 64;
    /// White, and so to be tinted.
    pub const TINTED: u8 = 128;

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub const fn has(self, flags: u8) -> bool {
        self.0 & flags != 0
    }

    /// The shape of its faces.
    #[inline(always)]
    pub const fn shape(self) -> Shape {
        match (self.has(Self::LINE), self.has(Self::QUAD)) {
            (true, _) if self.has(Self::TEXTURED) => Shape::Sprite,
            (true, _) => Shape::Line,
            (false, true) => Shape::Quad,
            (false, false) => Shape::Triangle,
        }
    }

    /// The GPU's command for its faces.
    #[inline(always)]
    pub const fn command(self) -> u32 {
        let blended = if self.has(Self::BLENDED) { command::BLENDED } else { 0 };
        command::polygon(self.shape().corners(), self.has(Self::SMOOTH), self.has(Self::TEXTURED))
            | blended
    }

    /// The colours in a record. They start at word 1, and the first holds the GPU's command.
    #[inline(always)]
    pub const fn colors(self) -> usize {
        if self.has(Self::GRADATION) || (self.has(Self::SMOOTH) && !self.has(Self::LIT)) {
            self.shape().corners()
        } else {
            1
        }
    }

    /// The normals in a record: a word of X and Y for each, and then their Z in pairs.
    #[inline(always)]
    pub const fn normals(self) -> usize {
        match (self.has(Self::LIT), self.has(Self::SMOOTH)) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => self.shape().corners(),
        }
    }

    /// The word of a record that has X and Y of normal `index`.
    #[inline(always)]
    pub const fn normal_xy_at(self, index: usize) -> usize {
        1 + self.colors() + index
    }

    /// The word that has its Z: in the low half if `index` is even.
    #[inline(always)]
    pub const fn normal_z_at(self, index: usize) -> usize {
        self.normal_xy_at(self.normals()) + index / 2
    }

    /// The word that has the texel of `corner`: in the low half if `corner` is even.
    #[inline(always)]
    pub const fn texel_at(self, corner: usize) -> usize {
        self.normal_z_at(self.normals() + 1) + corner / 2
    }

    /// The size of a record.
    #[inline(always)]
    pub const fn record_words(self) -> usize {
        self.texel_at(if self.has(Self::TEXTURED) { 4 } else { 0 })
    }
}
