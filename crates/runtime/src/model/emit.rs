//! Writes the packets for lines, and for the pieces of cut faces.

use super::render::{hot, Desk, Vertex};
use super::scene::State;
use crate::hw::gte;

/// How often subdividing may clip or take more room: far more than any face needs. It bounds the
/// stack.
const MOST_ROUNDS: u32 = 5;

/// How a piece of a face is drawn: the GPU's command in the top byte, in the second how many rounds
/// of subdividing are left, and in the lowest a bit for each edge that is to be halved.
#[derive(Clone, Copy)]
pub(super) struct Look(u32);

impl Look {
    const TEXTURED: u32 = 1 << 26;
    const QUAD: u32 = 1 << 27;
    const SMOOTH: u32 = 1 << 28;

    #[inline(always)]
    pub fn new(first_word: u32) -> Self {
        let rounds = if first_word & Self::TEXTURED != 0 { MOST_ROUNDS } else { 0 };
        Self(first_word & 0xFF00_0000 & !Self::QUAD | rounds << 8)
    }

    #[inline(always)]
    fn command(self) -> u32 {
        self.0 & 0xFF00_0000
    }

    #[inline(always)]
    fn is_textured(self) -> bool {
        self.0 & Self::TEXTURED != 0
    }

    #[inline(always)]
    fn is_smooth(self) -> bool {
        self.0 & Self::SMOOTH != 0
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

hot! { c:
    /// Flat textured pieces are by far the most, so they have a short way of their own.
    pub(super) fn emit_triangle(desk: &mut Desk<State>, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
        if !look.is_textured() || look.is_smooth() {
            return emit_any(desk, [a, b, c], look);
        }
        emit(desk, [a, b, c], Look(look.0 & !Look::SMOOTH | Look::TEXTURED));
    }
}

#[inline(never)]
pub(super) fn emit_any<const N: usize>(desk: &mut Desk<State>, corners: [&Vertex; N], look: Look) {
    emit(desk, corners, look);
}

#[inline(always)]
pub(super) fn emit<const N: usize>(desk: &mut Desk<State>, corners: [&Vertex; N], look: Look) {
    let depth = corners.iter().map(|corner| corner.screen.depth()).sum::<u32>() / N as u32;
    desk.insert(
        depth,
        #[inline(always)]
        |ink, words| {
            let mut count = 0;
            let mut push = |word: u32| {
                words[count % words.len()] = word;
                count += 1;
            };
            if !look.is_textured() && ink.prefix != 0 {
                push(ink.prefix);
            }
            for (index, corner) in corners.iter().enumerate() {
                if index == 0 || look.is_smooth() {
                    let at = if look.is_smooth() { corner.screen.depth() } else { depth };
                    push(gte::cue(corner.color | look.command(), ink.color_fog(at)));
                }
                push(corner.screen.xy);
                if look.is_textured() {
                    let extra = if index == 0 { ink.clut_at(depth) } else { ink.page };
                    push(corner.texel >> 8 & 0xFF | corner.texel >> 16 & 0xFF00 | extra);
                }
            }
            count
        },
    );
}
