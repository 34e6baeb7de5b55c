//! Steps through the records of a run, and finds which way each face turns.

use clutch_core::model::mesh::layout::slot;

use super::scratchpad::scratchpad;
use super::Projected;
use crate::hw::gte::command::NCLIP;

/// The vertex at `corner`, from a record's first word. Whatever that is, it lies in the scratchpad.
#[inline(always)]
pub fn vertex(slots: u32, corner: usize) -> *const Projected {
    scratchpad::<()>().cast::<Projected>().wrapping_byte_add(slot(slots, corner) as usize)
}

/// The faces of a run that are still to come. It reads two records ahead, so that it can find the next
/// face's vertices while the GTE is busy with this one's.
pub struct Scan {
    /// The words in a record.
    size: usize,
    /// Two records beyond the start of the next, and one beyond the end of the run.
    ahead: *const u32,
    limit: *const u32,
    /// The first word of the next record and of the one after it.
    slots: [u32; 2],
    vertices: [*const Projected; 3],
}

/// A face whose first three corners are in the GTE.
#[derive(Clone, Copy)]
pub struct Face {
    pub record: *const u32,
    /// Its record's first word.
    pub slots: u32,
    /// Twice the signed area of those corners.
    pub area: i32,
    /// Their depths and flags.
    pub z: [u32; 3],
}

impl Scan {
    /// For records of `size` words.
    ///
    /// # Safety
    ///
    /// A `Sorter` must exist while it is in use, and the addresses must lie in one slice.
    #[inline(always)]
    pub unsafe fn new(start: *const u32, end: *const u32, size: usize) -> Self {
        // SAFETY: these words may lie just past the run, but reading RAM has no effect.
        let slots = unsafe {
            cop2!(
                ["lw {first}, 0({start})", "lw {second}, 0({next})", "nop"],
                in [start = start, next = start.wrapping_add(size)],
                out [first, second]
            );
            [first, second]
        };
        let vertices = [vertex(slots[0], 0), vertex(slots[0], 1), vertex(slots[0], 2)];
        Self {
            size,
            ahead: start.wrapping_add(2 * size),
            limit: end.wrapping_add(size),
            slots,
            vertices,
        }
    }

    /// Where the records that it has not reached begin.
    #[inline(always)]
    pub fn rest(&self) -> *const u32 {
        self.ahead.wrapping_sub(2 * self.size)
    }

    /// The next face, whose whole record lies in the run.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Face> {
        if self.ahead > self.limit {
            return None;
        }
        let ([a, b, c], [slots, mut next]) = (self.vertices, self.slots);
        // SAFETY: it only reads, from the scratchpad and from RAM.
        unsafe {
            // The unused operands make the compiler work out the next vertices' addresses between the
            // two blocks, while NCLIP runs.
            cop2!(
                [
                    "lwc2 $12, 0({a})", "lwc2 $13, 0({b})", "lwc2 $14, 0({c})",
                    "lw {za}, 4({a})", "lw {zb}, 4({b})", ".word {nclip}", "lw {zc}, 4({c})",
                    "lw {later}, 0({ahead})", "addu {ahead}, {ahead}, {size} /* {next} */",
                ],
                in [a = a, b = b, c = c, size = 4 * self.size],
                inout [ahead = self.ahead, next = next],
                out [za, zb, zc, later],
                const [nclip = NCLIP]
            );
            let [a, b, c] = [vertex(next, 0), vertex(next, 1), vertex(next, 2)];
            cop2!(["mfc2 {area}, $24", "nop /* {a} {b} {c} */"], in [a = a, b = b, c = c], out [area]);
            (self.vertices, self.slots) = ([a, b, c], [next, later]);
            Some(Face {
                record: self.ahead.wrapping_sub(3 * self.size),
                slots,
                area: area as i32,
                z: [za, zb, zc],
            })
        }
    }
}

impl Face {
    /// A quad's last vertex.
    #[inline(always)]
    pub fn last(&self) -> *const Projected {
        vertex(self.slots, 3)
    }

    /// The depth of a corner. The flags of the first three must be clear.
    #[inline(always)]
    pub fn depth(&self, corner: usize) -> u32 {
        // SAFETY: a face comes from a `Scan`, so the scratchpad is set up.
        self.z.get(corner).map_or_else(|| unsafe { (*self.last()).depth() }, |&z| z)
    }
}
