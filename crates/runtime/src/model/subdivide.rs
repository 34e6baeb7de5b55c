//! Halves textured triangles until they no longer warp, and clips what still reaches too far.
//!
//! Whether an edge is halved depends on that edge alone, so neighbouring faces split theirs alike,
//! and no cracks open between them. New corners go in `spare`, which lies in the scratchpad.

use clutch_core::model::mesh::layout::is_too_fine;

use super::clip::clip;
use super::corner::FRACTION;
use super::emit::{emit_triangle, Look};
use super::render::{hot, warps, Desk, Flags, Vertex, Workspace};
use super::scene::State;

hot! { c:
    /// 1 if a textured edge is to be halved, or else 0.
    fn splits(desk: &Desk<State>, from: &Vertex, to: &Vertex) -> u32 {
        if from.is_usable() & to.is_usable() {
            return u32::from(warps(from.screen, to.screen, desk.ink().warp) && !is_too_fine(from.uv(), to.uv()));
        }
        // An edge that leaves the guard band is halved while it spans so wide an angle that it may
        // reach the screen. That keeps corners on an even grid of texels. The GPU takes whole ones,
        // and rounding those where a plane happens to cut would bend the texture.
        let frustum = &desk.state().frustum;
        let ([x, y, z], [to_x, to_y, to_z]) = (from.place, to.place);
        let length = (x - to_x).abs() + (y - to_y).abs() + (z - to_z).abs();
        let depth = z.max(to_z).max(frustum.least_split_depth << FRACTION);
        u32::from(((i64::from(length) * i64::from(frustum.projection)) >> 10) as u32 > depth as u32 >> 3)
    }
}

hot! { c:
    fn halve(desk: &Desk<State>, from: &Vertex, to: &Vertex, middle: &mut Vertex) {
        middle.set_between(from, to, &desk.state().frustum);
    }
}

/// Draws a triangle that faces the camera. Of its edges, the first is halved first.
#[inline(always)]
pub(super) fn draw_triangle(
    desk: &mut Desk<State>,
    [a, b, c]: [&Vertex; 3],
    look: Look,
    spare: &mut [Vertex],
) {
    let edges = match look.may_split() {
        true => splits(desk, a, b) + 2 * splits(desk, b, c) + 4 * splits(desk, c, a),
        false => 0,
    };
    draw_piece(desk, [a, b, c], look.with_edges(edges), spare);
}

/// Draws a triangle whose edges `look` has judged.
#[inline(always)]
fn draw_piece(desk: &mut Desk<State>, [a, b, c]: [&Vertex; 3], look: Look, spare: &mut [Vertex]) {
    if a.screen.z & b.screen.z & c.screen.z & Flags::OUTSIDE != 0 {
        return;
    }
    if look.edges() != 0 {
        bisect(desk, a, b, c, look, spare);
    } else if a.is_usable() & b.is_usable() & c.is_usable() {
        emit_triangle(desk, a, b, c, look);
    } else {
        clip(desk, a, b, c, look, spare);
    }
}

hot! { c:
    /// Halves the first edge that needs it. Each half starts with an old edge, which keeps pieces
    /// from growing thin.
    fn bisect(desk: &mut Desk<State>, a: &Vertex, b: &Vertex, c: &Vertex, look: Look, spare: &mut [Vertex]) {
        let Some((middle, spare)) = spare.split_first_mut() else { return bisect_in_ram(desk, a, b, c, look) };
        let state = desk.state_mut();
        state.least_spare = state.least_spare.min(spare.len());
        let (mut a, mut b, mut c, mut edges) = (a, b, c, look.edges());
        while edges & 1 == 0 {
            (a, b, c, edges) = (b, c, a, edges >> 1);
        }
        halve(desk, a, b, middle);
        let between = splits(desk, c, middle);
        let (mut first, mut second) = ((edges >> 2) + 4 * between, (edges >> 1 & 1) + 2 * between);
        first += 2 * splits(desk, a, middle);
        second += 4 * splits(desk, middle, b);
        draw_piece(desk, [c, a, middle], look.with_edges(first), spare);
        draw_piece(desk, [b, c, middle], look.with_edges(second), spare);
    }
}

/// Goes on once the scratchpad is used up.
#[cold]
#[inline(never)]
fn bisect_in_ram(desk: &mut Desk<State>, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
    if look.may_split() {
        bisect(desk, a, b, c, look.one_round_on(), &mut Workspace::default());
    } else {
        clip(desk, a, b, c, look, &mut []);
    }
}
