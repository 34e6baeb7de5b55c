//! Halves textured triangles until they no longer warp, and clips what still reaches too far.
//!
//! Whether an edge is halved depends on that edge alone, so neighbouring faces split theirs alike,
//! and no cracks open between them. New corners go in `spare`, which lies in the scratchpad.

use clutch_core::model::mesh::layout::is_too_fine;

use super::clip::{crossing, first_of, judged, Corner};
use super::corner::FRACTION;
use super::emit::{emit_triangle, PieceCommand};
use super::render::{warps, Context, Flags, Vertex, Workspace};
use super::state::State;

hot! { subdivision:
    /// 1 if a textured edge is to be halved, or else 0.
    fn splits(context: &Context<State>, from: &Vertex, to: &Vertex) -> u32 {
        if from.is_usable() & to.is_usable() {
            return u32::from(warps(from.screen, to.screen, context.settings().warp) && !is_too_fine(from.uv(), to.uv()));
        }
        // An edge that leaves the guard band is halved while it spans so wide an angle that it may
        // reach the screen. That keeps corners on an even grid of texels. The GPU takes whole ones,
        // and rounding those where a plane happens to cut would bend the texture.
        let frustum = &context.state().frustum;
        let ([x, y, z], [to_x, to_y, to_z]) = (from.place, to.place);
        let length = (x - to_x).abs() + (y - to_y).abs() + (z - to_z).abs();
        let depth = z.max(to_z).max(frustum.least_split_depth() << FRACTION);
        u32::from(((i64::from(length) * i64::from(frustum.projection)) >> 10) as u32 > depth as u32 >> 3)
    }
}

hot! { subdivision:
    fn halve(context: &Context<State>, from: &Vertex, to: &Vertex, middle: &mut Vertex) {
        middle.set_between(from, to, &context.state().frustum);
    }
}

/// Draws a triangle that faces the camera. Of its edges, the first is halved first.
#[inline(always)]
pub(super) fn draw_triangle(
    context: &mut Context<State>,
    [a, b, c]: [&Vertex; 3],
    command: PieceCommand,
    spare: &mut [Vertex],
) {
    let edges = match command.may_split() {
        true => splits(context, a, b) + 2 * splits(context, b, c) + 4 * splits(context, c, a),
        false => 0,
    };
    draw_piece(context, [a, b, c], command.with_edges(edges), spare);
}

/// Draws a triangle whose edges `command` has judged.
#[inline(always)]
fn draw_piece(
    context: &mut Context<State>,
    [a, b, c]: [&Vertex; 3],
    command: PieceCommand,
    spare: &mut [Vertex],
) {
    if a.screen.z & b.screen.z & c.screen.z & Flags::OUTSIDE != 0 {
        return;
    }
    if command.edges() != 0 {
        bisect(context, a, b, c, command, spare);
    } else if a.is_usable() & b.is_usable() & c.is_usable() {
        emit_triangle(context, a, b, c, command);
    } else {
        clip(context, a, b, c, command, spare);
    }
}

hot! { subdivision:
    /// Halves the first edge that needs it. Each half starts with an old edge, which keeps pieces
    /// from growing thin.
    fn bisect(context: &mut Context<State>, a: &Vertex, b: &Vertex, c: &Vertex, command: PieceCommand, spare: &mut [Vertex]) {
        let Some((middle, spare)) = spare.split_first_mut() else { return bisect_in_ram(context, a, b, c, command) };
        let state = context.state_mut();
        state.least_spare = state.least_spare.min(spare.len());
        let (mut a, mut b, mut c, mut edges) = (a, b, c, command.edges());
        while edges & 1 == 0 {
            (a, b, c, edges) = (b, c, a, edges >> 1);
        }
        halve(context, a, b, middle);
        let between = splits(context, c, middle);
        let (mut first, mut second) = ((edges >> 2) + 4 * between, (edges >> 1 & 1) + 2 * between);
        first += 2 * splits(context, a, middle);
        second += 4 * splits(context, middle, b);
        draw_piece(context, [c, a, middle], command.with_edges(first), spare);
        draw_piece(context, [b, c, middle], command.with_edges(second), spare);
    }
}

/// Goes on once the scratchpad is used up.
#[cold]
#[inline(never)]
fn bisect_in_ram(
    context: &mut Context<State>,
    a: &Vertex,
    b: &Vertex,
    c: &Vertex,
    command: PieceCommand,
) {
    if command.may_split() {
        bisect(context, a, b, c, command.one_round_on(), &mut Workspace::default());
    } else {
        clip(context, a, b, c, command, &mut []);
    }
}

/// Draws what lies within the planes of a triangle that faces the camera.
#[inline(never)]
fn clip(
    context: &mut Context<State>,
    a: &Vertex,
    b: &Vertex,
    c: &Vertex,
    command: PieceCommand,
    spare: &mut [Vertex],
) {
    let frustum = &context.state().frustum;
    let (a, b, c) = (&judged(a, frustum), &judged(b, frustum), &judged(c, frustum));
    clip_piece(context, a, b, c, command.one_round_on(), spare);
}

hot! { clipping:
    fn clip_piece(context: &mut Context<State>, a: &Corner, b: &Corner, c: &Corner, command: PieceCommand, spare: &mut [Vertex]) {
        let plane = first_of(a.1 | b.1 | c.1);
        if a.1 & b.1 & c.1 | a.0.screen.z & b.0.screen.z & c.0.screen.z & Flags::OUTSIDE != 0 {
            return;
        } else if plane == 0 {
            return draw_triangle(context, [&a.0, &b.0, &c.0], command, spare);
        }
        // Turned so that the first corner is alone on its side of the plane.
        let (mut a, mut b, mut c) = (a, b, c);
        while (b.1 ^ c.1) & plane != 0 {
            (a, b, c) = (b, c, a);
        }
        let (frustum, is_lone_seen) = (&context.state().frustum, a.1 & plane == 0);
        let cross = |other: &Corner| {
            let (seen, unseen) = if is_lone_seen { (a, other) } else { (other, a) };
            crossing(&seen.0, &unseen.0, plane, frustum)
        };
        let (ab, ac) = (&cross(b), &cross(c));
        if is_lone_seen {
            clip_piece(context, a, ab, ac, command, spare);
        } else {
            clip_piece(context, ab, b, c, command, spare);
            clip_piece(context, ab, c, ac, command, spare);
        }
    }
}
