//! Takes whole clusters through the plain loops.

use clutch_core::model::mesh::layout::{cluster_words, run_words, Kind, CLUSTER_HEADER_WORDS};

use super::blocks::{self, blocks};
use super::packet::peek;
use super::plain::faces;
use super::project::{Projector, MOST_WORDS};
use super::scratchpad::{scratchpad, PlainLoop, PlainLoops, GROWTH};
use super::Context;

/// Gives a loop for lit flat quads, which small meshes are mostly made of, a place by its callers.
macro_rules! hot_loop {
    ($place:ident, $kind:literal, $fogged:literal) => {{
        hot! { $place:
            unsafe fn quads(start: *const u32, end: *const u32, header: u32) -> *const u32 {
                // SAFETY: the caller's promise is passed on.
                unsafe { faces::<$kind, $fogged>(start, end, header) }
            }
        }
        quads
    }};
}

const fn loops<const FOGGED: bool>(
    bare: PlainLoop,
    textured: PlainLoop,
    blocks: PlainLoop,
) -> PlainLoops {
    let mut loops = [blocks; 32];
    macro_rules! kinds {
        ($($kind:literal)*) => { $(loops[$kind] = faces::<$kind, FOGGED>;)* };
    }
    kinds!(0 1 2 3 4 6 8 9 10 11 12 13 14 15);
    (loops[5], loops[7]) = (bare, textured);
    loops
}

/// The loops without fog, and those with it.
pub static LOOPS: [PlainLoops; 2] = {
    let fogged: PlainLoop = hot_loop!(fogged_quads, 5, true);
    [
        loops::<false>(hot_loop!(quads, 5, false), hot_loop!(textured_quads, 7, false), blocks),
        loops::<true>(fogged, faces::<7, true>, fogged),
    ]
};

impl<S> Context<S> {
    /// Makes the plain loops heed the fog if it starts before `depth`.
    #[inline(always)]
    pub fn expect_depth(&mut self, depth: i32) {
        let loops = &LOOPS[usize::from(depth > self.settings().fog_near)];
        // SAFETY: `self` stands for the scratchpad.
        unsafe { (*scratchpad::<S>()).walk.loops = loops };
    }
}

/// Does the work of [`Sorter::draw_plain`](super::Sorter::draw_plain).
///
/// # Safety
///
/// The caller must hold the `Sorter` mutably.
#[inline(always)]
pub unsafe fn draw<S>(
    context: &mut Context<S>,
    clusters: &[u32],
    bind: impl Fn(&mut Context<S>, u32, u32),
) -> bool {
    if context.writer().cursor.wrapping_add(GROWTH * clusters.len()) >= context.writer().end {
        return false;
    }
    // SAFETY: each size is checked against what holds it before it is used, so every run lies
    // in `clusters`, apart from the others, and their packets all fit.
    unsafe {
        let (scratch, mut at) = (scratchpad::<S>(), clusters.as_ptr());
        (*scratch).walk.mesh_end = clusters.as_ptr_range().end;
        while at < (*scratch).walk.mesh_end {
            let (vertex_words, run_words_in_all) = cluster_words(at.read());
            let vertices = at.wrapping_add(CLUSTER_HEADER_WORDS);
            at = vertices.wrapping_add(vertex_words);
            (*scratch).walk.cluster_end = at.wrapping_add(run_words_in_all);
            if (*scratch).walk.cluster_end > (*scratch).walk.mesh_end || vertex_words > MOST_WORDS {
                return true;
            }
            let mut projector = Projector::new();
            projector.add(core::slice::from_raw_parts(vertices, vertex_words));
            // This is read while the last vertices are projected.
            let mut header = peek(at);
            projector.finish();
            while at < (*scratch).walk.cluster_end {
                let mut skipped = 1;
                (*scratch).settings.fog_rows = 0;
                if Kind(header as u8).has(Kind::TEXTURED) && at.add(1) < (*scratch).walk.cluster_end
                {
                    // These wait in the scratchpad, so that untextured meshes save no registers for this call.
                    (*scratch).walk.run = at;
                    bind(context, header, at.add(1).read());
                    at = (*scratch).walk.run;
                    (header, skipped) = (at.read(), 2);
                }
                let (records, run_end) =
                    (at.add(skipped), at.add(1).wrapping_add(run_words(header)));
                if run_end > (*scratch).walk.cluster_end {
                    return true;
                }
                let index = (header & 15) + blocks::loop_offset(header);
                at = (*scratch).walk.loops[index as usize](records, run_end, header);
                if at >= (*scratch).walk.cluster_end {
                    break;
                }
                header = at.read();
            }
        }
    }
    true
}
