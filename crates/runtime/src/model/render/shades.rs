//! Lights the shades of an indexed cluster, each once however many corners share it.

use clutch_core::model::mesh::layout::{Group, CLUSTER_SHADES};
use clutch_core::packet::command::COLOR_BITS;

use crate::hw::gte::command::{NCCS, NCCT};

/// The colour of each shade, and a word for junk. They are in RAM, since vertices fill the scratchpad.
#[inline(always)]
pub fn table() -> *mut u32 {
    static mut SHADES: [u32; CLUSTER_SHADES + 1] = [0; CLUSTER_SHADES + 1];
    (&raw mut SHADES).cast()
}

/// Does the work of [`Sorter::light`](super::Sorter::light). The GTE's light matrix must have 512 as 1.0.
///
/// # Safety
///
/// The caller must hold the `Sorter` mutably.
#[inline(always)]
pub unsafe fn light(first: u16, group: &Group, colors: &[u32], tint: u32) -> u16 {
    let first = usize::from(first);
    let count = first + group.lit.len() + group.singles.len();
    if count > CLUSTER_SHADES {
        return first as u16;
    }
    let color = |word: u32| match word as u8 {
        0 => tint & COLOR_BITS,
        index => colors.get(usize::from(index)).map_or(0, |&color| color),
    };
    // SAFETY: each write lies among the first `count` shades, or in the word for junk.
    unsafe {
        let (mut to, mut words) = (table().add(first), group.lit);
        // The GTE's last results go here. The first are junk, which the second overwrite.
        let mut results = to;
        while let [a, b, c, ref rest @ ..] = *words {
            // These loads from RAM take less time than the command that is running.
            cop2!(
                [
                    "swc2 $20, 0({results})", "mtc2 {color}, $6",
                    "mtc2 {a}, $0", "mtc2 {az}, $1", "mtc2 {b}, $2", "mtc2 {bz}, $3", "mtc2 {c}, $4", "mtc2 {cz}, $5",
                    "swc2 $21, 4({results})", "swc2 $22, 8({results})", ".word {ncct}",
                ],
                in [results = results, color = color(a), a = a, az = a >> 8, b = b, bz = b >> 8, c = c, cz = c >> 8],
                const [ncct = NCCT]
            );
            (results, to, words) = (to, to.add(3), rest);
        }
        if results != to {
            cop2!(["swc2 $20, 0({p})", "swc2 $21, 4({p})", "swc2 $22, 8({p})"], in [p = results]);
        }
        // Each of these too is stored only after the next has been read.
        let mut result = table().add(CLUSTER_SHADES);
        for &word in group.singles {
            let color = color(word);
            if word >> 8 == 0 {
                to.write(color);
            } else {
                cop2!(
                    ["swc2 $22, 0({result})", "mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {color}, $6", "nop", "nop", ".word {nccs}"],
                    in [result = result, xy = word, z = word >> 8, color = color],
                    const [nccs = NCCS]
                );
                result = to;
            }
            to = to.add(1);
        }
        cop2!(["swc2 $22, 0({result})"], in [result = result]);
    }
    count as u16
}
