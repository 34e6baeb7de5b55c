//! Draws the faces that the inner loops leave, which must be clipped or subdivided.

use clutch_core::model::mesh::layout::{self, slot, Cluster, Kind};
use clutch_core::model::Shape;

use super::clip::clip_line;
use super::corner::{is_clockwise, place};
use super::emit::PieceCommand;
use super::flagging::fully_flagged;
use super::render::{Context, Projected, Settings, Sorter, Vertex, Workspace};
use super::state::State;
use super::subdivide::draw_triangle;
use crate::hw::gte;

/// Texels round up, so that halving the usual span of 0 to 2ⁿ - 1 gives evenly spaced ones.
const ROUND_UP: u32 = 0x00FF_00FF;

hot! { subdivision:
    /// Draws the face of one whole record, whatever it takes. `covered` is a copy of the workspace,
    /// from which it puts back the vertices that it overwrites.
    pub(super) fn cut(sorter: &mut Sorter<State>, cluster: &Cluster, kind: Kind, record: &[u32], covered: &Workspace) {
        cut_with(sorter, kind, record[0], covered, #[inline(always)] |[a, b, c, d], context| {
            let place = |corner, vertex: &mut Vertex| place(layout::vertex(cluster.vertices, slot(record[0], corner)), &mut vertex.place);
            place(0, a);
            place(1, b);
            place(2, c);
            place(3, d);
            paint([a, b, c, d], kind, record, context.settings());
            PieceCommand::new(record[1] | context.settings().command)
        });
    }
}

/// As [`cut`], for a face whose corners lie in `slots`. `fill` gives them all but their place on screen.
#[inline(always)]
pub(super) fn cut_with(
    sorter: &mut Sorter<State>,
    kind: Kind,
    slots: u32,
    covered: &Workspace,
    fill: impl FnOnce([&mut Vertex; 4], &Context<State>) -> PieceCommand,
) {
    let mut screen = |corner| flagged(sorter, slot(slots, corner));
    let screens = (screen(0), screen(1), screen(2), screen(3));
    let (work, context) = sorter.workspace();
    let [a, b, c, d, spare @ ..] = work;
    (a.screen, b.screen, c.screen, d.screen) = screens;
    let command = fill([a, b, c, d], context);
    context.state_mut().least_spare = spare.len();
    match kind.shape() {
        Shape::Line | Shape::Sprite => clip_line(context, a, b, command),
        Shape::Triangle => triangle(context, b, c, a, command, spare),
        // The diagonal is the first edge of each half.
        Shape::Quad => {
            triangle(context, b, c, a, command, spare);
            triangle(context, c, b, d, command, spare);
        }
    }
    let used = work.len() - context.state().least_spare;
    for (entry, old) in work.iter_mut().zip(covered).take(used) {
        *entry = *old;
        // This keeps the compiler from calling `memcpy`, which takes twice as long.
        core::hint::black_box(());
    }
}

hot! { subdivision:
    /// One copy of [`fully_flagged`] serves all four corners.
    fn flagged(sorter: &mut Sorter<State>, slot: u32) -> Projected {
        fully_flagged(sorter, slot)
    }
}

hot! { subdivision:
    fn triangle(context: &mut Context<State>, a: &Vertex, b: &Vertex, c: &Vertex, command: PieceCommand, spare: &mut [Vertex]) {
        let is_front = match a.is_usable() & b.is_usable() & c.is_usable() {
            true => gte::area(a.screen.xy, b.screen.xy, c.screen.xy) > 0,
            false => is_clockwise(a, b, c),
        };
        if is_front == (context.settings().flip == 0) {
            draw_triangle(context, [a, b, c], command, spare);
        }
    }
}

/// Gives the corners of a face their colours and texels.
#[inline(always)]
fn paint([a, b, c, d]: [&mut Vertex; 4], kind: Kind, record: &[u32], settings: &Settings) {
    let color = record[1] & settings.color_mask(kind) & 0xFF_FFFF;
    (a.color, b.color, c.color, d.color) = (color, color, color, color);
    set_texels([a, b, c, d], kind, record, settings);
    if kind.has(Kind::LIT | Kind::SMOOTH) {
        shade([a, b, c, d], kind, record);
    }
}

/// Gives the corners of a face the texels that end its record.
#[inline(always)]
pub(super) fn set_texels(
    [a, b, c, d]: [&mut Vertex; 4],
    kind: Kind,
    record: &[u32],
    settings: &Settings,
) {
    (a.texel, b.texel, c.texel, d.texel) = (0, 0, 0, 0);
    if let (true, [.., first, second]) = (kind.has(Kind::TEXTURED), record) {
        let texel = |uv: u32| (uv & 0xFF) << 8 | (uv & 0xFF00) << 16 | ROUND_UP;
        let (first, second) =
            (first.wrapping_add(settings.texel_offset), second.wrapping_add(settings.texel_offset));
        (a.texel, b.texel, c.texel, d.texel) =
            (texel(first), texel(first >> 16), texel(second), texel(second >> 16));
    }
}

/// Gives corners that have the face's first colour their own, under the lights.
#[inline(never)]
fn shade(mut corners: [&mut Vertex; 4], kind: Kind, record: &[u32]) {
    let (xy_at, z_at, colors, normals) =
        (kind.normal_xy_at(0), kind.normal_z_at(0), kind.colors(), kind.normals());
    let (first, mut color) = (corners[0].color, 0);
    for (index, corner) in corners.iter_mut().enumerate() {
        if index < colors.max(normals) {
            color = if index == 0 || colors == 1 { first } else { record[1 + index] & 0xFF_FFFF };
        }
        if index < normals {
            color = gte::light(
                color,
                [record[xy_at + index], record[z_at + index / 2] >> (index % 2 * 16)],
                0,
            );
        }
        corner.color = color;
    }
}
