//! Draws the faces that the inner loops leave: lines, and polygons to be clipped or subdivided.

use clutch_core::model::mesh::layout::{slot, Cluster, Kind};
use clutch_core::model::Shape;

use super::clip::{is_clockwise, try_project, Outline, Vertex, FRACTION};
use super::Scene;
use crate::hw::gte::{self, hot, Flags};

/// Far more halvings than any edge needs; it bounds the stack.
const MOST_SPLITS: u32 = 24;

/// Texels round up, so that halving the usual span of 0 to 2ⁿ - 1 gives evenly spaced ones.
const ROUND_UP: u32 = 0x00FF_00FF;

/// What the pieces of a face share: the GPU's command in the top byte, and in the lowest how many
/// more times they may be split.
#[derive(Clone, Copy)]
pub(super) struct Look(u32);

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

    #[inline(always)]
    fn is_textured(self) -> bool {
        self.0 & Self::TEXTURED != 0
    }

    #[inline(always)]
    fn is_smooth(self) -> bool {
        self.0 & Self::SMOOTH != 0
    }

    pub fn may_split(self) -> bool {
        self.0 & 0xFF != 0
    }

    pub fn after_split(self) -> Self {
        Self(self.0 - 1)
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
            self.emit_any([a, b], look);
        } else if let [a, b] = Outline::clipped(&[a, b], &self.sorter.state().frustum).corners() {
            self.emit_any([a, b], look);
        }
    }

    fn triangle(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
        let is_front =
            if self.sorter.ink().flip == 0 { is_clockwise(a, b, c) } else { is_clockwise(a, c, b) };
        if is_front {
            self.subdivide(a, b, c, look);
        }
    }

    hot! { cut
        /// Flat textured pieces are by far the most, so they have a short way of their own.
        pub(super) fn emit_triangle(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
            if !look.is_textured() || look.is_smooth() {
                return self.emit_any([a, b, c], look);
            }
            self.emit([a, b, c], Look(look.0 & !Look::SMOOTH | Look::TEXTURED));
        }
    }

    #[inline(never)]
    fn emit_any<const N: usize>(&mut self, corners: [&Vertex; N], look: Look) {
        self.emit(corners, look);
    }

    #[inline(always)]
    fn emit<const N: usize>(&mut self, corners: [&Vertex; N], look: Look) {
        let depth = corners.iter().map(|corner| corner.screen.depth()).sum::<u32>() / N as u32;
        self.sorter.insert(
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
            },
        );
    }
}
