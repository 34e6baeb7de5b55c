//! Projects the vertices of an indexed cluster, and lights each shade once however many corners share it.

use core::marker::PhantomData;

use clutch_core::model::mesh::layout::{Group, CLUSTER_SHADES};
use clutch_core::packet::command::COLOR_BITS;

use super::packet::peek;
use super::project::{is_within, Projector, MOST_WORDS};
use crate::hw::gte::command::{DPCS, NCCS, NCCT};

/// How many colours the GTE's queue of results holds.
const QUEUE: usize = 3;

/// The colour of each shade. They are in RAM, since vertices fill the scratchpad.
#[inline(always)]
pub fn shades() -> *mut u32 {
    // The junk that the queue starts with goes before them.
    static mut SHADES: [u32; QUEUE + CLUSTER_SHADES] = [0; QUEUE + CLUSTER_SHADES];
    (&raw mut SHADES).cast::<u32>().wrapping_add(QUEUE)
}

/// Takes in the groups of one cluster. A result is stored only as the next pushes it out of the GTE's
/// queue, so the GTE works while the CPU reads RAM, from one group to the next too.
pub struct GroupWriter<'a> {
    projector: Projector,
    /// Where the oldest colour in the queue goes.
    oldest: *mut u32,
    /// How many more words of vertices fit, and how many more shades.
    spare: [isize; 2],
    tint: u32,
    sorter: PhantomData<&'a mut ()>,
}

impl GroupWriter<'_> {
    /// # Safety
    ///
    /// It must borrow the `Sorter` mutably.
    #[inline(always)]
    pub(super) unsafe fn new(tint: u32) -> Self {
        Self {
            projector: Projector::new(),
            oldest: shades().wrapping_sub(QUEUE),
            spare: [MOST_WORDS as isize, CLUSTER_SHADES as isize],
            tint: tint & COLOR_BITS,
            sorter: PhantomData,
        }
    }

    /// Starts on `group`, unless it does not fit. The GTE's light matrix must have 512 as 1.0. The GTE may
    /// be busy before and after.
    #[inline(always)]
    pub fn add(&mut self, group: &Group, colors: &[u32]) {
        let Group { vertices, lit, singles, .. } = *group;
        let spare = [
            self.spare[0] - vertices.len() as isize,
            self.spare[1] - (lit.len() + singles.len()) as isize,
        ];
        if spare[0] | spare[1] < 0 {
            return;
        }
        self.spare = spare;
        // SAFETY: the vertices and the shades fit. Any index names a word of RAM, where reading has no effect.
        unsafe {
            let color = |word: u32| match usize::from(word as u8) {
                0 => self.tint,
                index => peek(colors.as_ptr().wrapping_add(index)),
            };
            self.projector.add(vertices);
            let (mut from, mut to) = (lit.as_ptr(), self.oldest);
            while is_within::<3>(from, lit) {
                let [a, b, c] = from.cast::<[u32; 3]>().read();
                cop2!(
                    [
                        "swc2 $20, 0({to})", "mtc2 {color}, $6",
                        "mtc2 {a}, $0", "mtc2 {az}, $1", "mtc2 {b}, $2", "mtc2 {bz}, $3", "mtc2 {c}, $4", "mtc2 {cz}, $5",
                        "swc2 $21, 4({to})", "swc2 $22, 8({to})", ".word {ncct}",
                    ],
                    in [to = to, color = color(a), a = a, az = a >> 8, b = b, bz = b >> 8, c = c, cz = c >> 8],
                    const [ncct = NCCT]
                );
                (from, to) = (from.add(3), to.add(3));
            }
            for &word in singles {
                cop2!(
                    ["swc2 $20, 0({to})", "mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {color}, $6"],
                    in [to = to, xy = word, z = word >> 8, color = color(word)]
                );
                if word >> 8 != 0 {
                    cop2!(["nop", "nop", ".word {nccs}"], const [nccs = NCCS]);
                } else {
                    // With no fog, an unlit colour joins the queue as it is.
                    cop2!(["mtc2 $0, $8", "nop", "nop", ".word {dpcs}"], const [dpcs = DPCS]);
                }
                to = to.add(1);
            }
            self.oldest = to;
        }
    }

    /// Calls `work`, which may use the GTE for anything but projecting.
    #[inline(always)]
    pub fn pause<T>(&mut self, work: impl FnOnce() -> T) -> T {
        // SAFETY: it touches only registers.
        unsafe {
            cop2!(["mfc2 {a}, $20", "mfc2 {b}, $21", "mfc2 {c}, $22", "nop"], out [a, b, c]);
            let value = work();
            cop2!(["mtc2 {a}, $20", "mtc2 {b}, $21", "mtc2 {c}, $22"], in [a = a, b = b, c = c]);
            value
        }
    }

    /// Stores what is still in the GTE, and returns how many vertices there are.
    #[inline(always)]
    pub fn finish(self) -> usize {
        // SAFETY: `add` left room for the queue, and this borrows the `Sorter`.
        unsafe {
            cop2!(["swc2 $20, 0({to})", "swc2 $21, 4({to})", "swc2 $22, 8({to})"], in [to = self.oldest]);
            self.projector.finish()
        }
    }
}
