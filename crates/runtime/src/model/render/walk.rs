//! Takes whole clusters through the plain loops.

use core::ptr::null;

use clutch_core::model::mesh::layout::{
    cluster_words, run_words, Kind, BLOCKS, CLUSTER_HEADER_WORDS,
};

use super::blocks::blocks;
use super::plain::faces;
use super::sorter::{scratchpad, Desk, Sorter};
use super::vertices;

/// No record's packet is more than this many times its size.
pub const GROWTH: usize = 3;

/// Draws the records between two addresses, given their run's first word. It returns the second
/// address, which saves the caller a register.
///
/// A `Sorter` must exist, the addresses must bound one slice, and there must be room at the cursor
/// for [`GROWTH`] times that.
pub type Loop = unsafe fn(*const u32, *const u32, u32) -> *const u32;

/// The loop for each kind of face, and from 16 on for blocks.
type Loops = [Loop; 32];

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

const fn loops<const FOGGED: bool>(bare: Loop, textured: Loop, blocks: Loop) -> Loops {
    let mut loops = [blocks; 32];
    macro_rules! kinds {
        ($($kind:literal)*) => { $(loops[$kind] = faces::<$kind, FOGGED>;)* };
    }
    kinds!(0 1 2 3 4 6 8 9 10 11 12 13 14 15);
    (loops[5], loops[7]) = (bare, textured);
    loops
}

static LOOPS: [Loops; 2] = {
    let fogged: Loop = hot_loop!(b2, 5, true);
    [
        loops::<false>(hot_loop!(b1, 5, false), hot_loop!(a2, 7, false), blocks),
        loops::<true>(fogged, faces::<7, true>, fogged),
    ]
};

/// What the walk would otherwise keep on the stack, which is slow to read.
pub struct Walk {
    loops: &'static Loops,
    mesh_end: *const u32,
    cluster_end: *const u32,
}

impl Walk {
    pub const START: Self = Self { loops: &LOOPS[0], mesh_end: null(), cluster_end: null() };
}

impl<S> Desk<S> {
    /// Makes the plain loops heed the fog if it starts before `depth`.
    #[inline(always)]
    pub fn expect_depth(&mut self, depth: i32) {
        let loops = &LOOPS[usize::from(depth > self.ink().fog_near)];
        // SAFETY: `self` stands for the scratchpad.
        unsafe { (*scratchpad::<S>()).walk.loops = loops };
    }
}

impl<S: Copy> Sorter<'_, S> {
    /// Projects and draws `clusters`, or returns false if there may be no room. `bind` is given
    /// each textured run's first two words, to set the ink from.
    #[inline(always)]
    pub fn draw_plain(&mut self, clusters: &[u32], bind: impl Fn(&mut Desk<S>, u32, u32)) -> bool {
        if self.pen().cursor.wrapping_add(GROWTH * clusters.len()) >= self.pen().end {
            return false;
        }
        // SAFETY: each size is checked against what holds it before it is used, so every run lies
        // in `clusters`, apart from the others, and their packets all fit.
        unsafe {
            let (pad, mut at) = (scratchpad::<S>(), clusters.as_ptr());
            (*pad).walk.mesh_end = clusters.as_ptr_range().end;
            while at < (*pad).walk.mesh_end {
                let (vertex_words, run_words_in_all) = cluster_words(at.read());
                let vertices = at.wrapping_add(CLUSTER_HEADER_WORDS);
                at = vertices.wrapping_add(vertex_words);
                (*pad).walk.cluster_end = at.wrapping_add(run_words_in_all);
                if (*pad).walk.cluster_end > (*pad).walk.mesh_end {
                    return true;
                }
                vertices::project(core::slice::from_raw_parts(vertices, vertex_words));
                while at < (*pad).walk.cluster_end {
                    let (header, mut records) = (at.read(), at.add(1));
                    let run_end = records.wrapping_add(run_words(header));
                    if run_end > (*pad).walk.cluster_end {
                        return true;
                    }
                    (*pad).ink.fog_rows = 0;
                    if Kind(header as u8).has(Kind::TEXTURED) && records < run_end {
                        bind(&mut self.desk, header, records.read());
                        records = records.add(1);
                    }
                    let index = (header & 15) + (header & BLOCKS) / (BLOCKS / 16);
                    at = (*pad).walk.loops[index as usize](records, run_end, header);
                }
            }
        }
        true
    }
}
