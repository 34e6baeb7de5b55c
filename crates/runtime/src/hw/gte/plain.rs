//! The inner loops for opaque polygons that need no clipping, subdividing or fog.

use clutch_core::model::mesh::layout::{cluster_words, run_words, Kind, CLUSTER_HEADER_WORDS};

use super::command::{NCCS, NCCT};
use super::packet::{
    corners, is_front, normal, winding, write_positions, write_rest, Corners, Packet,
};
use super::sorter::{scratchpad, Pen, Sorter};
use super::{light, vertices, Ink};

/// No record's packet is more than this many times its size.
const GROWTH: usize = 3;

/// Draws the records between two addresses at a cursor, ANDs their colours with a mask, and returns
/// the new cursor.
type Loop = unsafe fn(*const u32, *const u32, *mut u32, u32) -> *mut u32;

/// The loops of the kinds that small meshes are mostly made of lie next to their caller.
macro_rules! hot_loop {
    ($kind:literal) => {{
        hot! {
            unsafe fn hot(start: *const u32, end: *const u32, cursor: *mut u32, mask: u32) -> *mut u32 {
                // SAFETY: the caller's promise is passed on.
                unsafe { faces::<$kind>(start, end, cursor, mask) }
            }
        }
        hot
    }};
}

#[rustfmt::skip]
static LOOPS: [Loop; 16] = [
    faces::<0>, faces::<1>, faces::<2>, hot_loop!(3),
    hot_loop!(4), hot_loop!(5), faces::<6>, hot_loop!(7),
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
    pub fn draw_plain(&mut self, clusters: &[u32], mut bind: impl FnMut(&mut Ink, &S, u32)) {
        if !self.has_room_for(clusters) {
            return;
        }
        let mut cursor = self.pen().cursor;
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
                    break;
                }
                vertices::project(core::slice::from_raw_parts(vertices, vertex_words));
                while at != cluster_end {
                    let (header, mut records) = (at.read(), at.add(1));
                    at = records.wrapping_add(run_words(header));
                    if at > cluster_end {
                        return;
                    }
                    let kind = Kind(header as u8);
                    let faces = LOOPS[usize::from(kind.0 & 15)];
                    let pad = scratchpad::<S>();
                    if kind.has(Kind::TEXTURED) && records != at {
                        bind(&mut (*pad).ink, &(*pad).state, records.read());
                        records = records.add(1);
                    }
                    cursor = faces(records, at, cursor, (*scratchpad::<S>()).ink.color_mask(kind));
                    (*scratchpad::<S>()).pen.cursor = cursor;
                }
            }
        }
    }
}

/// # Safety
///
/// A `Sorter` must exist, `start` and `end` must bound one slice, and there must be room at `cursor`
/// for [`GROWTH`] times that.
#[inline(always)]
unsafe fn faces<const KIND: u8>(
    start: *const u32,
    end: *const u32,
    mut cursor: *mut u32,
    color_mask: u32,
) -> *mut u32 {
    const { assert!(Packet::<KIND>::WORDS < GROWTH * Packet::<KIND>::RECORD) };
    let (record_words, words) = (Packet::<KIND>::RECORD, Packet::<KIND>::WORDS);
    // SAFETY: only whole records are read, and the caller vouches for the rest.
    unsafe {
        let pad = scratchpad::<()>();
        let (Pen { slots, slot_mask, .. }, ink) = (&(*pad).pen, &(*pad).ink);
        let summed = if Packet::<KIND>::QUAD { 2 } else { 3 };
        let (slots, slot_mask) = (*slots, *slot_mask);
        let (slot_scale, bias) = (ink.slot_scales[summed - 1], ink.bias * summed as i32);
        let mut after = start.wrapping_add(record_words);
        if after > end {
            return cursor;
        }
        let mut next = start.read();
        loop {
            let vertices = corners::<KIND>(pad.cast(), next);
            let area;
            (area, next) = winding(vertices, after);
            if is_front::<KIND>(area, 0, vertices) {
                write::<KIND>(cursor, after.sub(record_words), vertices, ink, color_mask, || {
                    // The middle of a quad is taken to be that of its diagonal.
                    let z = |corner: usize| (*vertices[corner]).z;
                    let sum = z(1) + z(2) + if Packet::<KIND>::QUAD { 0 } else { z(0) };
                    let slot = sum.wrapping_add_signed(bias).wrapping_mul(slot_scale);
                    Pen::attach(slots, slot_mask, slot, cursor, words);
                });
                cursor = cursor.add(1 + words);
            }
            after = after.wrapping_add(record_words);
            if after > end {
                return cursor;
            }
        }
    }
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
