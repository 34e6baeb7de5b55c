//! Projects a cluster's vertices into the scratchpad.

use clutch_core::model::mesh::layout::{CLUSTER_VERTICES, TRIPLE_WORDS};

use super::scratchpad::scratchpad;
use super::Projected;
use crate::hw::gte::command::RTPT;

/// The words of the most vertices that the scratchpad holds.
pub const MOST_WORDS: usize = CLUSTER_VERTICES / 3 * TRIPLE_WORDS;

/// Transforms and projects `triples` of vertices, and leaves them with no flags.
///
/// # Safety
///
/// The caller must hold the `Sorter` mutably.
#[inline(always)]
pub(super) unsafe fn project(triples: &[u32]) {
    if triples.len() <= MOST_WORDS {
        let mut projector = Projector::new();
        // SAFETY: they fit, and the caller's promise is passed on.
        unsafe {
            projector.add(triples);
            projector.finish();
        }
    }
}

/// Projects vertices three at a time. Each three stay in the GTE until the next have been read from RAM,
/// which takes as long as projecting them does.
pub(super) struct Projector {
    /// Where the three in the GTE go. At first they are junk, which the next overwrite.
    pending: *mut Projected,
    next: *mut Projected,
}

impl Projector {
    #[inline(always)]
    pub fn new() -> Self {
        let first = scratchpad::<()>().cast();
        Self { pending: first, next: first }
    }

    /// Starts on `triples`. The GTE may be busy before and after.
    ///
    /// # Safety
    ///
    /// The caller must hold the `Sorter` mutably, and add no more than [`MOST_WORDS`] in all.
    #[inline(always)]
    pub unsafe fn add(&mut self, triples: &[u32]) {
        let mut from = triples.as_ptr();
        // SAFETY: only whole triples are read, and the scratchpad has room for them.
        unsafe {
            while is_within::<TRIPLE_WORDS>(from, triples) {
                // The instructions after a load from RAM hide most of its time, so the loads come in two lots.
                cop2!(
                    [
                        "lw {z0}, 12({from})", "lw {xy0}, 0({from})", "lw {xy1}, 4({from})", "lw {xy2}, 8({from})",
                        "srl {z1}, {z0}, 16", "swc2 $12, 0({to})", "swc2 $17, 4({to})", "swc2 $13, 8({to})",
                        "swc2 $18, 12({to})", "mtc2 {z0}, $1", "lw {z0}, 16({from})",
                        "swc2 $14, 16({to})", "swc2 $19, 20({to})", "mtc2 {xy0}, $0", "mtc2 {xy1}, $2",
                        "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z0}, $5",
                        "move {to}, {next}", "addiu {next}, {next}, {size}", ".word {rtpt}",
                    ],
                    in [from = from],
                    inout [to = self.pending, next = self.next],
                    out [xy0, xy1, xy2, z0, z1],
                    const [rtpt = RTPT, size = 3 * size_of::<Projected>()]
                );
                let _ = (xy0, xy1, xy2, z0, z1);
                from = from.add(TRIPLE_WORDS);
            }
        }
    }

    /// Stores the last three, and returns how many vertices there are.
    ///
    /// # Safety
    ///
    /// The caller must hold the `Sorter` mutably.
    #[inline(always)]
    pub unsafe fn finish(self) -> usize {
        // SAFETY: they have room.
        unsafe {
            cop2!(
                [
                    "swc2 $12, 0({to})", "swc2 $17, 4({to})", "swc2 $13, 8({to})",
                    "swc2 $18, 12({to})", "swc2 $14, 16({to})", "swc2 $19, 20({to})",
                ],
                in [to = self.pending]
            );
        }
        (self.next.addr() - scratchpad::<()>().addr()) / size_of::<Projected>()
    }
}

/// Whether `N` words from `at` on end within `words`. A loop on this needs no count of what is left.
#[inline(always)]
pub(super) fn is_within<const N: usize>(at: *const u32, words: &[u32]) -> bool {
    // The comparison is signed, since an empty slice may lie just above address 0.
    (at.addr() as isize) < words.as_ptr_range().end.wrapping_sub(N - 1).addr() as isize
}
