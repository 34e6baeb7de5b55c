//! Sprites whose order is free, grouped so that the GPU seldom reloads its CLUT.

use clutch_core::clut::Clut;
use clutch_core::packet::{TexturedRectangle, Then};
use clutch_core::position::Position;

use super::frame::Frame;
use super::sprite::{Place, Sprite};
use super::viewport::Viewport;
use crate::video::ordering::OrderingTable;

const GROUPS: usize = 128;

/// Sprites that may be drawn in any order among themselves. They are drawn grouped by CLUT,
/// which matters for 8-bit art: loading its CLUT takes the GPU as long as a 16×16 sprite.
pub struct Batch<'a> {
    viewport: Viewport,
    table: OrderingTable<'a>,
}

impl Frame<'_> {
    /// Starts a [`Batch`], which is drawn at this point of the frame.
    #[inline]
    pub fn batch(&mut self) -> Batch<'_> {
        Batch { viewport: self.encoder.viewport, table: self.ordering_table(GROUPS) }
    }
}

impl Batch<'_> {
    /// Adds a sprite, as [`Frame::sprite`] does.
    #[inline(always)]
    pub fn sprite(&mut self, sprite: &Sprite, at: impl Position, clut: Clut) {
        // Families of six that lie side by side get groups of their own.
        let group = (usize::from(clut.y()) + 6 * usize::from(clut.id())) % GROUPS;
        match sprite.place(&self.viewport, sprite.obstacles(&self.viewport), at) {
            Place::Whole(at) => {
                self.table.insert(group, Then(sprite.mode, sprite.packet(at, clut)))
            }
            Place::InPieces(at) => {
                for piece in &pieces_of(&sprite.packet(at, clut)) {
                    let Some(piece) = *piece else { break };
                    self.table.insert(group, Then(sprite.mode, piece));
                }
            }
            Place::Nowhere => {}
        }
    }
}

/// Returning the pieces, and not inserting them, lets a game's loop keep the table in registers.
#[cold]
#[inline(never)]
fn pieces_of(whole: &TexturedRectangle) -> [Option<TexturedRectangle>; 3] {
    let mut pieces = [None; 3];
    let mut places = pieces.iter_mut();
    whole.pieces(|piece| places.next().map_or((), |place| *place = Some(piece)));
    pieces
}
