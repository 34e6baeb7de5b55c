//! Projects a cluster's vertices into the scratchpad.

use clutch_core::model::mesh::layout::{CLUSTER_VERTICES, TRIPLE_WORDS};

use super::command::RTPT;
use super::sorter::{scratchpad, Sorter};

/// A vertex on screen.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Projected {
    /// X and Y, as a packet takes them.
    pub xy: u32,
    /// Its depth in the low half, and [`Flags`] in the high one.
    pub z: u32,
}

impl Projected {
    #[inline(always)]
    pub const fn x(self) -> i32 {
        self.xy as i16 as i32
    }

    #[inline(always)]
    pub const fn y(self) -> i32 {
        self.xy as i32 >> 16
    }

    #[inline(always)]
    pub const fn depth(self) -> u32 {
        self.z & 0xFFFF
    }
}

/// What may stand in the way of drawing a vertex.
pub struct Flags;

impl Flags {
    pub const LEFT: u32 = 1 << 16;
    pub const RIGHT: u32 = 1 << 17;
    pub const ABOVE: u32 = 1 << 18;
    pub const BELOW: u32 = 1 << 19;
    pub const TOO_NEAR: u32 = 1 << 20;
    pub const TOO_FAR: u32 = 1 << 21;
    /// A face whose corners share one of these cannot be seen.
    pub const OUTSIDE: u32 = 0x3F << 16;
    /// It is near enough for a texture to warp.
    pub const CLOSE: u32 = 1 << 22;
    /// Its place on screen is wrong or too far out, so its faces must be clipped.
    pub const UNUSABLE: u32 = 1 << 31;
}

/// Transforms and projects `triples` of vertices, and leaves them with no flags.
///
/// # Safety
///
/// The caller must hold the `Sorter` mutably.
#[inline(always)]
pub(super) unsafe fn project(triples: &[u32]) {
    const MOST_WORDS: usize = CLUSTER_VERTICES / 3 * TRIPLE_WORDS;
    if !(TRIPLE_WORDS..=MOST_WORDS).contains(&triples.len()) {
        return;
    }
    let (mut from, mut to) = (triples.as_ptr(), scratchpad::<()>().cast::<Projected>());
    // SAFETY: `from` never passes `last`, where a whole triple still lies in the slice, and
    // the scratchpad has room for as many as can be there.
    unsafe {
        let last = from.add(triples.len() - TRIPLE_WORDS);
        let [xy0, xy1, xy2, z01, z2] = from.cast::<[u32; TRIPLE_WORDS]>().read();
        cop2!(
            [
                "mtc2 {xy0}, $0", "mtc2 {z01}, $1", "mtc2 {xy1}, $2",
                "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z2}, $5",
                "nop", "nop", ".word {rtpt}",
            ],
            in [xy0 = xy0, xy1 = xy1, xy2 = xy2, z01 = z01, z1 = z01 >> 16, z2 = z2],
            const [rtpt = RTPT]
        );
        from = from.add(TRIPLE_WORDS);
        while from <= last {
            // These loads from RAM take as long as the command that is running.
            let [xy0, xy1, xy2, z01, z2] = from.cast::<[u32; TRIPLE_WORDS]>().read();
            cop2!(
                [
                    "swc2 $12, 0({to})", "swc2 $17, 4({to})",
                    "swc2 $13, 8({to})", "swc2 $18, 12({to})",
                    "mtc2 {xy0}, $0", "mtc2 {z01}, $1", "mtc2 {xy1}, $2",
                    "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z2}, $5",
                    "swc2 $14, 16({to})", "swc2 $19, 20({to})",
                    ".word {rtpt}",
                ],
                in [to = to, xy0 = xy0, xy1 = xy1, xy2 = xy2, z01 = z01, z1 = z01 >> 16, z2 = z2],
                const [rtpt = RTPT]
            );
            (from, to) = (from.add(TRIPLE_WORDS), to.add(3));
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

impl<S: Copy> Sorter<'_, S> {
    /// Transforms and projects `triples` of vertices, and leaves them with no flags.
    #[inline(always)]
    pub fn project(&mut self, triples: &[u32]) {
        // SAFETY: this is the `Sorter`.
        unsafe { project(triples) }
    }

    /// The vertices of the cluster last projected; the rest are stale.
    #[inline(always)]
    pub fn vertices(&mut self) -> &mut [Projected; CLUSTER_VERTICES] {
        // SAFETY: `self` stands for the scratchpad, and any bits make a vertex.
        unsafe { &mut (*scratchpad::<S>()).vertices }
    }
}
