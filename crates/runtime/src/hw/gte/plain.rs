//! The inner loops for polygons that need no clipping, subdividing, fog or change of blend mode.

use clutch_core::model::mesh::layout::{
    blend_code, cluster_words, run_words, Kind, CLUSTER_HEADER_WORDS, HIDES_NEXT,
};

use super::command::{NCCS, NCCT};
use super::packet::{
    corners, is_front, normal, winding, write_positions, write_rest, Corners, Packet,
};
use super::sorter::{scratchpad, Pen, Sorter};
use super::{light, vertices, Ink};

/// No record's packet is more than this many times its size.
const GROWTH: usize = 3;

/// Draws the records between two addresses, given their run's first word. It returns the second
/// address, which saves the caller a register.
type Loop = unsafe fn(*const u32, *const u32, u32) -> *const u32;

/// The loops for lit flat quads, which small meshes are mostly made of, lie next to their caller.
macro_rules! hot_loop {
    ($kind:literal) => {{
        hot! {
            unsafe fn hot(start: *const u32, end: *const u32, header: u32) -> *const u32 {
                // SAFETY: the caller's promise is passed on.
                unsafe { faces::<$kind>(start, end, header) }
            }
        }
        hot
    }};
}

#[rustfmt::skip]
static LOOPS: [Loop; 16] = [
    faces::<0>, faces::<1>, faces::<2>, faces::<3>,
    faces::<4>, hot_loop!(5), faces::<6>, hot_loop!(7),
    faces::<8>, faces::<9>, faces::<10>, faces::<11>,
    faces::<12>, faces::<13>, faces::<14>, faces::<15>,
];

impl<S: Copy> Sorter<'_, S> {
    /// Whether [`Self::draw_plain`] is sure of room for `clusters`.
    #[inline(always)]
    pub fn has_room_for(&self, clusters: &[u32]) -> bool {
        self.pen().cursor.wrapping_add(GROWTH * clusters.len()) < self.pen().end
    }

    /// Projects and draws `clusters`, if there is room. `bind` is given each textured run's word,
    /// to set the ink from.
    #[inline(always)]
    pub fn draw_plain(&mut self, clusters: &[u32], bind: impl Fn(&mut Ink, &S, u32)) {
        if !self.has_room_for(clusters) {
            return;
        }
        let core::ops::Range { start: mut at, end } = clusters.as_ptr_range();
        // SAFETY: each size is checked against what holds it before it is used, so every run lies
        // in `clusters`, apart from the others, and their packets all fit.
        unsafe {
            while at != end {
                let (vertex_words, run_words_in_all) = cluster_words(at.read());
                let vertices = at.wrapping_add(CLUSTER_HEADER_WORDS);
                at = vertices.wrapping_add(vertex_words);
                let cluster_end = at.wrapping_add(run_words_in_all);
                if cluster_end > end {
                    return;
                }
                vertices::project(core::slice::from_raw_parts(vertices, vertex_words));
                while at != cluster_end {
                    let (header, mut records) = (at.read(), at.add(1));
                    let run_end = records.wrapping_add(run_words(header));
                    if run_end > cluster_end {
                        return;
                    }
                    if Kind(header as u8).has(Kind::TEXTURED) && records != run_end {
                        let pad = scratchpad::<S>();
                        bind(&mut (*pad).ink, &(*pad).state, records.read());
                        (*pad).ink.page |= blend_code(header) << 21;
                        records = records.add(1);
                    }
                    at = LOOPS[header as usize & 15](records, run_end, header);
                }
            }
        }
    }
}

/// # Safety
///
/// A `Sorter` must exist, `start` and `end` must bound one slice, and there must be room at its cursor
/// for [`GROWTH`] times that.
#[inline(always)]
unsafe fn faces<const KIND: u8>(start: *const u32, end: *const u32, header: u32) -> *const u32 {
    const { assert!(Packet::<KIND>::WORDS < GROWTH * Packet::<KIND>::RECORD) };
    let (record_words, words) = (Packet::<KIND>::RECORD, Packet::<KIND>::WORDS);
    // SAFETY: only whole records are read, and the caller vouches for the rest.
    unsafe {
        let pad = scratchpad::<()>();
        let (Pen { slots, slot_mask, .. }, ink) = (&(*pad).pen, &(*pad).ink);
        let (slots, slot_mask, color_mask) =
            (*slots, *slot_mask, ink.color_mask(Kind(header as u8)));
        // A quad's depths are added up to twice its own, and a triangle's to four times.
        let (shift, bias) = match Packet::<KIND>::QUAD {
            true => (ink.slot_shift.wrapping_sub(1), ink.bias << 1),
            false => (ink.slot_shift, ink.bias << 2),
        };
        let mut cursor = (*pad).pen.cursor;
        let mut after = start.wrapping_add(record_words);
        let mut next = if after <= end { start.read() } else { return end };
        loop {
            let (corner_slots, record) = (next, after.sub(record_words));
            let vertices = corners::<KIND>(pad.cast(), corner_slots);
            let area;
            (area, next) = winding(vertices, after);
            if is_front::<KIND>(area, 0, vertices) {
                write::<KIND>(cursor, record, vertices, ink, color_mask, || {
                    let slot =
                        depth_sum::<KIND>(vertices).wrapping_add_signed(bias).wrapping_shr(shift);
                    Pen::attach(slots, slot_mask, slot, cursor, words);
                });
                cursor = cursor.add(1 + words);
                if Packet::<KIND>::HAS_OPPOSITES && corner_slots & HIDES_NEXT != 0 {
                    after = after.wrapping_add(record_words);
                    next = peek(after);
                }
            }
            after = after.wrapping_add(record_words);
            if after > end {
                (*pad).pen.cursor = cursor;
                return end;
            }
        }
    }
}

/// The word at `address`, which may lie just past the run.
#[inline(always)]
unsafe fn peek(address: *const u32) -> u32 {
    // SAFETY: reading RAM has no effect.
    unsafe {
        cop2!(["lw {word}, 0({address})", "nop"], in [address = address], out [word]);
        word
    }
}

/// Twice the depth of the middle of a quad's diagonal, or four times that of a triangle's middle.
#[inline(always)]
unsafe fn depth_sum<const KIND: u8>(vertices: Corners) -> u32 {
    // SAFETY: the vertices lie in the scratchpad.
    let z = |corner: usize| unsafe { (*vertices[corner]).z };
    if Packet::<KIND>::QUAD {
        return z(1).wrapping_add(z(2));
    }
    // Four thirds is 1.0101... in binary, and this is quicker than waiting for the multiplier.
    let sum = z(0).wrapping_add(z(1)).wrapping_add(z(2));
    let sum = sum.wrapping_add(sum >> 2);
    let sum = sum.wrapping_add(sum >> 4);
    sum.wrapping_add(sum >> 8)
}

/// Writes a packet but for its tag, and calls `meanwhile` while the GTE lights it.
#[inline(always)]
unsafe fn write<const KIND: u8>(
    packet: *mut u32,
    record: *const u32,
    vertices: Corners,
    ink: &Ink,
    color_mask: u32,
    meanwhile: impl FnOnce(),
) {
    // SAFETY: the caller has a whole record, and room for a whole packet.
    unsafe {
        let color = record.add(1).read() & color_mask;
        let rest = || write_rest::<KIND>(packet, record, vertices[3], ink, ink.clut);
        if !Packet::<KIND>::LIT {
            write_positions::<KIND>(packet);
            packet.add(1).write(color);
            for corner in 1..Kind(KIND).colors() {
                packet.add(Packet::<KIND>::xy(corner) - 1).write(record.add(1 + corner).read());
            }
            meanwhile();
            rest();
            return;
        }
        let [xy, z] = normal::<KIND>(record, 0);
        cop2!(["mtc2 {xy}, $0", "mtc2 {z}, $1", "mtc2 {c}, $6"], in [xy = xy, z = z, c = color]);
        if !Packet::<KIND>::SMOOTH {
            write_positions::<KIND>(packet);
            cop2!([".word {nccs}"], const [nccs = NCCS]);
            meanwhile();
            rest();
            cop2!(["swc2 $22, 4({p})"], in [p = packet]);
            return;
        }
        let ([xy1, z1], [xy2, z2]) = (normal::<KIND>(record, 1), normal::<KIND>(record, 2));
        cop2!(
            ["mtc2 {xy1}, $2", "mtc2 {z1}, $3", "mtc2 {xy2}, $4", "mtc2 {z2}, $5"],
            in [xy1 = xy1, z1 = z1, xy2 = xy2, z2 = z2]
        );
        write_positions::<KIND>(packet);
        cop2!([".word {ncct}"], const [ncct = NCCT]);
        meanwhile();
        rest();
        let fourth = Packet::<KIND>::QUAD.then(|| normal::<KIND>(record, 3));
        cop2!(
            ["swc2 $20, 4({p})", "swc2 $21, {b}({p})", "swc2 $22, {c}({p})"],
            in [p = packet],
            const [b = 4 * Packet::<KIND>::xy(1) - 4, c = 4 * Packet::<KIND>::xy(2) - 4]
        );
        if let Some(normal) = fourth {
            packet.add(Packet::<KIND>::xy(3) - 1).write(light(color, normal, 0));
        }
    }
}
