//! Projects a cluster's vertices into the scratchpad.

use clutch_core::model::mesh::layout::{CLUSTER_VERTICES, TRIPLE_WORDS};

use super::sorter::{scratchpad, Desk, Sorter};
use crate::hw::gte::command::RTPT;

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

/// A corner of a face that is being cut, or of a piece of one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Vertex {
    pub screen: Projected,
    /// Where it is in the camera's space.
    pub place: [i32; 3],
    /// Lit, but not yet fogged.
    pub color: u32,
    /// U and V, each in 8.8.
    pub texel: u32,
}

/// Room for cutting a face, which lies over the first of the projected vertices.
pub type Workspace = [Vertex; 12];

/// What may stand in the way of drawing a vertex.
pub struct Flags;

impl Flags {
    /// It is near enough for a texture to warp.
    pub const CLOSE: u32 = 1 << 16;
    /// It must be projected again, with more care.
    pub const DOUBTFUL: u32 = 1 << 17;
    pub const TOO_NEAR: u32 = 1 << 20;
    pub const TOO_FAR: u32 = 1 << 21;
    /// One bit for each edge of the screen that it may lie beyond.
    pub const SIDES: u32 = 0x0CC0_0000;
    /// A face whose corners share one of these cannot be seen.
    pub const OUTSIDE: u32 = Self::SIDES | Self::TOO_NEAR | Self::TOO_FAR;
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

    /// The same memory as [`Self::vertices`], and the rest of the scratchpad.
    #[inline(always)]
    pub fn workspace(&mut self) -> (&mut Workspace, &mut Desk<S>) {
        const { assert!(size_of::<Workspace>() <= size_of::<[Projected; CLUSTER_VERTICES]>()) };
        // SAFETY: as in `vertices`; neither type has padding, and a desk leaves this memory alone.
        (unsafe { &mut *scratchpad::<S>().cast() }, &mut self.desk)
    }
}
