//! Writes the packets for lines, and for the pieces of cut faces.

use clutch_core::model::mesh::layout::SortPoint;
use clutch_core::packet::command::{BLENDED, COLOR_BITS, GOURAUD, RAW, TEXTURED};
use clutch_core::packet::{
    self, Flat, Gouraud, OptionalWord, Polygon, Shading, Textured, Then, Untextured,
};

use super::render::{Context, Vertex};
use super::state::State;
use crate::hw::gte;

/// How often subdividing may clip or take more room: far more than any face needs. It bounds the
/// stack.
const MOST_ROUNDS: u32 = 5;

/// How a piece of a face is drawn: the top byte has the bits of the GPU's command, the second byte
/// counts the rounds of subdividing that are left, and the lowest has the [`SortPoint`] above a bit
/// for each edge to halve.
#[derive(Clone, Copy)]
pub(super) struct PieceCommand(u32);

impl PieceCommand {
    #[inline(always)]
    pub fn new(first_word: u32) -> Self {
        let rounds = if first_word & TEXTURED != 0 { MOST_ROUNDS } else { 0 };
        Self(first_word & (RAW | BLENDED | TEXTURED | GOURAUD) | rounds << 8)
    }

    #[inline(always)]
    pub fn sorted_by(self, point: SortPoint) -> Self {
        Self(self.0 | (point as u32) << 4)
    }

    #[inline(always)]
    fn paint_bits(self) -> u32 {
        self.0 & (RAW | BLENDED)
    }

    #[inline(always)]
    fn is_textured(self) -> bool {
        self.0 & TEXTURED != 0
    }

    #[inline(always)]
    fn is_smooth(self) -> bool {
        self.0 & GOURAUD != 0
    }

    #[inline(always)]
    pub fn may_split(self) -> bool {
        self.0 & 0xFF00 != 0
    }

    pub fn one_round_on(self) -> Self {
        Self(self.0 - if self.may_split() { 0x100 } else { 0 })
    }

    #[inline(always)]
    pub fn edges(self) -> u32 {
        self.0 & 7
    }

    #[inline(always)]
    pub fn with_edges(self, edges: u32) -> Self {
        Self((self.0 ^ self.edges()) + edges)
    }
}

hot! { subdivision:
    /// Flat textured pieces are by far the most common, so only their code lies among the hot functions.
    pub(super) fn emit_triangle(context: &mut Context<State>, a: &Vertex, b: &Vertex, c: &Vertex, command: PieceCommand) {
        if !command.is_textured() || command.is_smooth() {
            return emit_any(context, [a, b, c], command);
        }
        emit::<3, Flat, Textured>(context, [a, b, c], command);
    }
}

/// As [`emit_any`]. Inlining lets the ends stay in registers.
#[inline(always)]
pub(super) fn emit_line(context: &mut Context<State>, ends: [&Vertex; 2], command: PieceCommand) {
    match command.is_smooth() {
        false => emit::<2, Flat, Untextured>(context, ends, command),
        true => emit::<2, Gouraud, Untextured>(context, ends, command),
    }
}

#[inline(never)]
pub(super) fn emit_any<const N: usize>(
    context: &mut Context<State>,
    corners: [&Vertex; N],
    command: PieceCommand,
) {
    match (command.is_smooth(), command.is_textured()) {
        (false, false) => emit::<N, Flat, Untextured>(context, corners, command),
        (true, false) => emit::<N, Gouraud, Untextured>(context, corners, command),
        (false, true) => emit::<N, Flat, Textured>(context, corners, command),
        (true, true) => emit::<N, Gouraud, Textured>(context, corners, command),
    }
}

#[inline(always)]
fn emit<const N: usize, S: Shading, Texel: OptionalWord>(
    context: &mut Context<State>,
    corners: [&Vertex; N],
    command: PieceCommand,
) {
    let depth = corners.iter().map(|corner| corner.screen.depth()).sum::<u32>() / N as u32;
    let settings = context.settings();
    let clut = if Texel::IS_PRESENT { settings.clut_at(depth) } else { 0 };
    let polygon = Polygon::<N, S, Texel>::new(
        clut,
        settings.page,
        #[inline(always)]
        |index| {
            let Vertex { screen, color, texel, .. } = *corners[index];
            let color = color & COLOR_BITS | command.paint_bits();
            let color = match (S::PerVertex::IS_PRESENT, index) {
                (true, _) => gte::cue(color, settings.color_fog(screen.depth())),
                (false, 0) => gte::cue(color, settings.color_fog(depth)),
                (false, _) => 0,
            };
            packet::Vertex {
                color,
                position: screen.xy,
                texel: texel >> 8 & 0xFF | texel >> 16 & 0xFF00,
            }
        },
    );
    let depth = match SortPoint::of(command.0 >> 4) {
        SortPoint::Middle => depth,
        point => point.double_depth(false, |corner| corners[corner % N].screen.depth()) / 2,
    };
    match settings.prefix {
        prefix @ 1.. if !Texel::IS_PRESENT => context.insert(depth, Then([prefix], polygon)),
        _ => context.insert(depth, polygon),
    }
}
