//! Draws the faces that the inner loops leave: lines, and polygons to be clipped or subdivided.

use clutch_core::model::mesh::layout::{slot, Cluster, Kind};
use clutch_core::model::Shape;

use super::bounds::Frustum;
use super::clip::{is_clockwise, try_project, Outline, Vertex, FRACTION};
use super::Scene;
use crate::hw::gte::{self, warps, Flags};

/// Far more halvings than any edge needs; it bounds the stack.
const MOST_SPLITS: u32 = 24;

/// Texels round up, so that halving the usual span of 0 to 2ⁿ - 1 gives evenly spaced ones.
const ROUND_UP: u32 = 0x00FF_00FF;

/// What the pieces of a face share: the GPU's command in the top byte, and in the lowest how many
/// more times they may be split.
#[derive(Clone, Copy)]
struct Look(u32);

impl Look {
    const TEXTURED: u32 = 1 << 26;
    const QUAD: u32 = 1 << 27;
    const SMOOTH: u32 = 1 << 28;

    fn new(first_word: u32) -> Self {
        let splits = if first_word & Self::TEXTURED != 0 { MOST_SPLITS } else { 0 };
        Self(first_word & 0xFF00_0000 & !Self::QUAD | splits)
    }

    fn command(self) -> u32 {
        self.0 & 0xFF00_0000
    }

    fn is_textured(self) -> bool {
        self.0 & Self::TEXTURED != 0
    }

    fn is_smooth(self) -> bool {
        self.0 & Self::SMOOTH != 0
    }

    fn may_split(self) -> bool {
        self.0 & 0xFF != 0
    }

    fn after_split(self) -> Self {
        Self(self.0 - 1)
    }
}

/// Whether an edge spans so few texels that rounding its middle one would do more harm than good.
#[inline(never)]
fn is_too_fine(from: u32, to: u32) -> bool {
    let span = |shift: u32| ((from >> shift) as u8).abs_diff((to >> shift) as u8);
    matches!(span(8) | span(24), 0 | 1 | 3)
}

/// Whether an edge that leaves the guard band spans so wide an angle that it may reach the screen.
///
/// Halving such edges, and clipping only what is left, keeps corners on an even grid of texels. The
/// GPU takes whole texels, and rounding the ones where a plane happens to cut would bend the texture.
#[inline(never)]
fn is_long(from: &Vertex, to: &Vertex, frustum: &Frustum) -> bool {
    let along = |axis: usize| from.place[axis].abs_diff(to.place[axis]);
    let depth = from.place[2].max(to.place[2]).max((2 * frustum.near).max(16) << FRACTION);
    u64::from(along(0) + along(1) + along(2)) * u64::from(frustum.projection as u32)
        > (depth as u64) << 8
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
                if !corner.is_usable() {
                    corner.screen = try_project(&corner.place, &self.sorter.state().frustum);
                }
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
                corner.texel = (uv & 0xFF) << 8 | (uv & 0xFF00) << 16 | ROUND_UP;
            }
        }
        let look = Look::new(record[1] | ink.command);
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
        let is_front =
            if self.sorter.ink().flip == 0 { is_clockwise(a, b, c) } else { is_clockwise(a, c, b) };
        if is_front {
            self.subdivide(a, b, c, look);
        }
    }

    /// Whether a textured edge is to be halved. That depends on the edge alone, so neighbouring
    /// faces split theirs alike, and no cracks open between them.
    #[inline(always)]
    fn splits(&self, from: &Vertex, to: &Vertex) -> bool {
        if from.is_usable() & to.is_usable() {
            warps(from.screen, to.screen, self.sorter.ink().warp)
                && !is_too_fine(from.texel, to.texel)
        } else {
            is_long(from, to, &self.sorter.state().frustum)
        }
    }

    fn subdivide(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
        if a.screen.z & b.screen.z & c.screen.z & Flags::OUTSIDE != 0 {
            return;
        }
        let edges = match look.may_split() {
            true => (self.splits(a, b), self.splits(b, c), self.splits(c, a)),
            false => (false, false, false),
        };
        // Turned so that the first edge splits, and the last does only if all do.
        let ((a, b, c), second, third) = match edges {
            (false, false, false) if a.is_usable() & b.is_usable() & c.is_usable() => {
                return self.emit([a, b, c], look)
            }
            (false, false, false) => return self.clip(a, b, c, look),
            (true, true, true) => ((a, b, c), true, true),
            (true, second, false) => ((a, b, c), second, false),
            (false, true, second) => ((b, c, a), second, false),
            (second, false, true) => ((c, a, b), second, false),
        };
        let look = look.after_split();
        let ab = &a.halfway(b, &self.sorter.state().frustum);
        if !second {
            self.subdivide(a, ab, c, look);
            return self.subdivide(ab, b, c, look);
        }
        let bc = &b.halfway(c, &self.sorter.state().frustum);
        self.subdivide(ab, b, bc, look);
        if !third {
            self.subdivide(a, ab, bc, look);
            return self.subdivide(a, bc, c, look);
        }
        let ca = &c.halfway(a, &self.sorter.state().frustum);
        self.subdivide(a, ab, ca, look);
        self.subdivide(ca, bc, c, look);
        self.subdivide(ab, bc, ca, look);
    }

    #[inline(never)]
    fn clip(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
        let outline = Outline::clipped(&[a, b, c], &self.sorter.state().frustum);
        if let Some((hub, rim)) = outline.corners().split_first() {
            rim.windows(2).for_each(|edge| self.subdivide(hub, &edge[0], &edge[1], look));
        }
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
                        corner.color | look.command(),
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
