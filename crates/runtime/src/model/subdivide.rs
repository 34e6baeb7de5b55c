//! Splits textured triangles until they no longer warp, and clips what still reaches too far.

use super::bounds::Frustum;
use super::clip::{Outline, Vertex, FRACTION};
use super::cut::Look;
use super::Scene;
use crate::hw::gte::{hot, warps, Flags};

/// Whether an edge spans so few texels that rounding its middle one would do more harm than good.
#[inline(always)]
fn is_too_fine(from: u32, to: u32) -> bool {
    let span = |shift: u32| ((from >> shift) as u8).abs_diff((to >> shift) as u8);
    matches!(span(8) | span(24), 0 | 1 | 3)
}

/// Whether an edge that leaves the guard band spans so wide an angle that it may reach the screen.
///
/// Halving such edges, and clipping only what is left, keeps corners on an even grid of texels. The
/// GPU takes whole texels, and rounding the ones where a plane happens to cut would bend the texture.
#[inline(always)]
fn is_long(from: &Vertex, to: &Vertex, frustum: &Frustum) -> bool {
    let along = |axis: usize| from.place[axis].abs_diff(to.place[axis]);
    let depth = from.place[2].max(to.place[2]).max((2 * frustum.near).max(16) << FRACTION);
    u64::from(along(0) + along(1) + along(2)) * u64::from(frustum.projection as u32)
        > (depth as u64) << 8
}

impl Scene<'_> {
    hot! { cut
        /// Whether a textured edge is to be halved. That depends on the edge alone, so neighbouring
        /// faces split theirs alike, and no cracks open between them.
        fn splits(&self, from: &Vertex, to: &Vertex) -> bool {
            if from.is_usable() & to.is_usable() {
                warps(from.screen, to.screen, self.sorter.ink().warp)
                    && !is_too_fine(from.texel, to.texel)
            } else {
                is_long(from, to, &self.sorter.state().frustum)
            }
        }
    }

    hot! { cut
        pub(super) fn subdivide(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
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
                    return self.emit_triangle(a, b, c, look)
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
    }

    #[inline(never)]
    fn clip(&mut self, a: &Vertex, b: &Vertex, c: &Vertex, look: Look) {
        let outline = Outline::clipped(&[a, b, c], &self.sorter.state().frustum);
        if let Some((hub, rim)) = outline.corners().split_first() {
            rim.windows(2).for_each(|edge| self.subdivide(hub, &edge[0], &edge[1], look));
        }
    }
}
