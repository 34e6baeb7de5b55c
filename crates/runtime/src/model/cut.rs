//! Draws the faces that the inner loops leave: lines, and polygons to be clipped or subdivided.

use clutch_core::model::mesh::layout::{slot, Cluster, Kind};
use clutch_core::model::Shape;

use super::clip::{area, Outline, Vertex, FRACTION};
use super::Scene;
use crate::hw::gte::{self, warps, Flags};

/// Far more halvings than any edge needs; it bounds the stack.
const MOST_SPLITS: u32 = 24;

/// What the pieces of a face share.
#[derive(Clone, Copy)]
struct Look {
    command: u32,
}

impl Look {
    const QUAD: u32 = 1 << 27;

    fn is_textured(self) -> bool {
        self.command & 1 << 26 != 0
    }

    fn is_smooth(self) -> bool {
        self.command & 1 << 28 != 0
    }
}

impl Scene<'_> {
    /// Draws the face of one whole record, whatever it takes.
    #[inline(never)]
    pub(super) fn cut(&mut self, cluster: &Cluster, kind: Kind, record: &[u32]) {
        let mut corners = [Vertex::default(); 4];
        let used = &mut corners[..kind.shape().corners()];
        let (mut all, mut any) = (Flags::OUTSIDE, 0);
        for (index, corner) in used.iter_mut().enumerate() {
            let vertex = self.sorter.vertices().get(slot(record[0], index) as usize / 8);
            corner.screen = vertex.copied().unwrap_or_default();
            (all, any) = (all & corner.screen.z, any | corner.screen.z);
        }
        if all != 0 {
            return;
        }
        let may_split = any & Flags::UNUSABLE != 0 || kind.has(Kind::TEXTURED);
        let ink = self.sorter.ink();
        let mut color = 0;
        for (index, corner) in used.iter_mut().enumerate() {
            if may_split {
                let [x, y, z] = gte::place(cluster.vertex(slot(record[0], index)));
                corner.place = [x << FRACTION, y << FRACTION, z << FRACTION];
            }
            if index == 0 || kind.has(Kind::SMOOTH) {
                color = record[1 + index.min(kind.colors() - 1)] & ink.color_mask(kind) & 0xFF_FFFF;
                if kind.has(Kind::LIT) {
                    let z = record[kind.normal_z_at(index)] >> (index % 2 * 16);
                    color = gte::light(color, [record[kind.normal_xy_at(index)], z], 0);
                }
            }
            corner.color = color;
            if kind.has(Kind::TEXTURED) {
                let uv =
                    record[kind.texel_at(index)].wrapping_add(ink.texel_offset) >> (index % 2 * 16);
                corner.texel = (uv & 0xFF) << 8 | (uv & 0xFF00) << 16 | 0x0080_0080;
            }
        }
        let look = Look { command: record[1] & 0xFF00_0000 & !Look::QUAD | ink.command };
        let [a, b, c, d] = &corners;
        match kind.shape() {
            Shape::Line => self.line(a, b, look),
            Shape::Triangle => self.triangle(a, b, c, look),
            Shape::Quad => {
                self.triangle(a, b, c, look);
                self.triangle(b, d, c, look);
            }
        }
    }

    fn line(&mut self, a: &Vertex, b: &Vertex, look: Look) {
        if a.is_usable() && b.is_usable() {
            self.emit([a, b], look);
        } else if let [a, b] = Outline::clipped(&[a, b], &self.sorter.state().frustum).corners() {
            self.emit([a, b], look);
        }
    }

    fn triangle(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
        let flip = self.sorter.ink().flip;
        let is_front = |area: i32| (area ^ flip) - flip > 0;
        if a.is_usable() && b.is_usable() && c.is_usable() {
            if is_front(area(a, b, c)) {
                self.subdivide(a, b, c, look, MOST_SPLITS);
            }
            return;
        }
        let outline = Outline::clipped(&[a, b, c], &self.sorter.state().frustum);
        let Some((hub, rim)) = outline.corners().split_first() else { return };
        if is_front(rim.windows(2).map(|edge| area(hub, &edge[0], &edge[1])).sum()) {
            for edge in rim.windows(2) {
                self.subdivide(hub, &edge[0], &edge[1], look, MOST_SPLITS);
            }
        }
    }

    /// Halves each edge whose texture warps. That depends on the edge alone, so neighbouring faces
    /// split theirs alike, and no cracks open between them.
    fn subdivide(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look, splits: u32) {
        if a.screen.z & b.screen.z & c.screen.z & Flags::OUTSIDE != 0 {
            return;
        }
        if !look.is_textured() || splits == 0 {
            return self.emit([a, b, c], look);
        }
        let (warp, splits) = (self.sorter.ink().warp, splits - 1);
        let bends = |from: &Vertex, to: &Vertex| warps(from.screen, to.screen, warp);
        // Turned so that the first edge splits, and the last does only if all do.
        let ((a, b, c), second, third) = match (bends(a, b), bends(b, c), bends(c, a)) {
            (false, false, false) => return self.emit([a, b, c], look),
            (true, true, true) => ((a, b, c), true, true),
            (true, second, false) => ((a, b, c), second, false),
            (false, true, second) => ((b, c, a), second, false),
            (second, false, true) => ((c, a, b), second, false),
        };
        let ab = &a.halfway(b, &self.sorter.state().frustum);
        if !second {
            self.subdivide(a, ab, c, look, splits);
            return self.subdivide(ab, b, c, look, splits);
        }
        let bc = &b.halfway(c, &self.sorter.state().frustum);
        self.subdivide(ab, b, bc, look, splits);
        if !third {
            self.subdivide(a, ab, bc, look, splits);
            return self.subdivide(a, bc, c, look, splits);
        }
        let ca = &c.halfway(a, &self.sorter.state().frustum);
        self.subdivide(a, ab, ca, look, splits);
        self.subdivide(ca, bc, c, look, splits);
        self.subdivide(ab, bc, ca, look, splits);
    }

    #[inline(never)]
    fn emit<const N: usize>(&mut self, corners: [&Vertex; N], look: Look) {
        let depth = corners.iter().map(|corner| corner.screen.depth()).sum::<u32>() / N as u32;
        self.sorter.insert(depth, |ink, words| {
            let mut count = 0;
            let mut push = |word: u32| {
                words[count % words.len()] = word;
                count += 1;
            };
            if ink.prefix != 0 {
                push(ink.prefix);
            }
            for (index, corner) in corners.into_iter().enumerate() {
                if index == 0 || look.is_smooth() {
                    let at = if look.is_smooth() { corner.screen.depth() } else { depth };
                    push(gte::cue(
                        corner.color | look.command,
                        ink.color_fog(at, look.is_textured()),
                    ));
                }
                push(corner.screen.xy);
                if look.is_textured() {
                    let extra = if index == 0 { ink.clut_at(depth) } else { ink.page };
                    push(corner.texel >> 8 & 0xFF | corner.texel >> 16 & 0xFF00 | extra);
                }
            }
            count
        });
    }
}
