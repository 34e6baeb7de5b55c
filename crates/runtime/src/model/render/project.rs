//! Projects a cluster's vertices into the scratchpad.

use clutch_core::model::mesh::layout::{CLUSTER_VERTICES, TRIPLE_WORDS};

use super::scratchpad::scratchpad;
use super::Projected;
use crate::hw::gte::command::RTPT;

/// Transforms and projects `triples` of vertices after the `first` so many, and leaves them with no flags.
///
/// # Safety
///
/// The caller must hold the `Sorter` mutably.
#[inline(always)]
pub(super) unsafe fn project(first: u8, triples: &[u32]) {
    const MOST_WORDS: usize = CLUSTER_VERTICES / 3 * TRIPLE_WORDS;
    if !(TRIPLE_WORDS..=MOST_WORDS.saturating_sub(usize::from(first) * TRIPLE_WORDS))
        .contains(&triples.len())
    {
        return;
    }
    let (mut from, mut to) = (
        triples.as_ptr(),
        scratchpad::<()>().cast::<Projected>().wrapping_add(3 * usize::from(first)),
    );
    // SAFETY: only triples that start before the slice's end are projected, and the scratchpad has
    // room for as many as can. What is read beyond it lies in RAM, where reading has no effect.
    unsafe {
        let end = from.add(triples.len());
        let [xy0, xy1, xy2, z0, z1, z2] = triple(from);
        cop2!(
            [
                "mtc2 {xy0}, $0", "mtc2 {z0}, $1", "mtc2 {xy1}, $2",
                "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z2}, $5",
                "nop", "nop", ".word {rtpt}",
            ],
            in [xy0 = xy0, xy1 = xy1, xy2 = xy2, z0 = z0, z1 = z1, z2 = z2],
            const [rtpt = RTPT]
        );
        from = from.add(TRIPLE_WORDS);
        while from < end {
            // These loads from RAM take as long as the command that is running.
            let [xy0, xy1, xy2, z0, z1, z2] = triple(from);
            cop2!(
                [
                    "swc2 $12, 0({to})", "swc2 $17, 4({to})",
                    "swc2 $13, 8({to})", "swc2 $18, 12({to})",
                    "mtc2 {xy0}, $0", "mtc2 {z0}, $1", "mtc2 {xy1}, $2",
                    "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z2}, $5",
                    "swc2 $14, 16({to})", "swc2 $19, 20({to})",
                    ".word {rtpt}",
                ],
                in [to = to, xy0 = xy0, xy1 = xy1, xy2 = xy2, z0 = z0, z1 = z1, z2 = z2],
                const [rtpt = RTPT]
            );
            (from, to) = (from.wrapping_add(TRIPLE_WORDS), to.add(3));
        }
        cop2!(
            [
                "swc2 $12, 0({to})", "swc2 $17, 4({to})", "swc2 $13, 8({to})",
                "swc2 $18, 12({to})", "swc2 $14, 16({to})", "swc2 $19, 20({to})",
            ],
            in [to = to]
        );
    }
}

/// Three X and Y and three Z, from `address` in RAM. They come in the order that they are used in.
#[inline(always)]
unsafe fn triple(address: *const u32) -> [u32; 6] {
    // SAFETY: reading RAM has no effect.
    unsafe {
        cop2!(
            [
                "lw {z0}, 12({from})", "lw {xy0}, 0({from})", "lw {xy1}, 4({from})",
                "lw {xy2}, 8({from})", "lw {z2}, 16({from})", "srl {z1}, {z0}, 16",
            ],
            in [from = address],
            out [xy0, xy1, xy2, z0, z1, z2]
        );
        [xy0, xy1, xy2, z0, z1, z2]
    }
}
