//! The inner loops, which turn a run of faces into packets.
//!
//! Each kind of face has two. The plain one is for a cluster that is known to need nothing more.
//! The careful one heeds vertex flags and all of the [`Ink`], and stops at a face that must be cut.

use clutch_core::model::mesh::layout::{slot, Kind};

use super::command::{NCCS, NCCT, NCLIP};
use super::sorter::{Pen, Sorter, INK, PEN, SCRATCHPAD};
use super::{cue, light, Flags, Ink, Projected};

/// Which of a kind's loops to use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Care {
    Plain = 0,
    Careful = 32,
}

/// Draws the records between two addresses, and returns where it stopped.
type Loop = unsafe fn(*const u32, *const u32) -> *const u32;

macro_rules! loops {
    ($($kind:literal)*; gradation $($gradation:literal)*) => {{
        let mut loops = [none as Loop; 64];
        $(loops[$kind] = faces::<$kind, false>;)*
        $(loops[32 + $kind] = faces::<$kind, true>;)*
        $(loops[$gradation] = faces::<$gradation, true>;)*
        $(loops[32 + $gradation] = faces::<$gradation, true>;)*
        loops
    }};
}

static LOOPS: [Loop; 64] = loops!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; gradation 28 29);

fn none(start: *const u32, _end: *const u32) -> *const u32 {
    start
}

impl<S: Copy> Sorter<'_, S> {
    /// Draws polygons of `kind` from the projected vertices. Returns the records that remain, of
    /// which the first needs cutting, is of a rare kind, or may not fit the packet space.
    #[inline(always)]
    pub fn draw<'r>(&mut self, kind: Kind, care: Care, records: &'r [u32]) -> &'r [u32] {
        let all = records.as_ptr_range();
        // SAFETY: `self` shows that the scratchpad is set up, and a loop stops within the range.
        unsafe {
            let stop = LOOPS[usize::from(kind.0 & 31) + care as usize](all.start, all.end);
            core::slice::from_raw_parts(stop, all.end.offset_from(stop) as usize)
        }
    }
}

/// Whether the texture along an edge is out of place by more than half of `warp` pixels.
#[inline(always)]
pub fn warps(a: Projected, b: Projected, warp: u32) -> bool {
    let length = a.x().abs_diff(b.x()) + a.y().abs_diff(b.y());
    length * a.depth().abs_diff(b.depth()) > warp * (a.depth() + b.depth())
}

#[inline(never)]
fn triangle_warps(a: &Projected, b: &Projected, c: &Projected, warp: u32) -> bool {
    warps(*a, *b, warp) || warps(*b, *c, warp) || warps(*c, *a, warp)
}

/// Where things lie in a packet whose tag is word 0.
struct Packet<const KIND: u8>;

impl<const KIND: u8> Packet<KIND> {
    const KIND: Kind = Kind(KIND);
    const CORNERS: usize = Self::KIND.shape().corners();
    const QUAD: bool = Self::KIND.has(Kind::QUAD);
    const TEXTURED: bool = Self::KIND.has(Kind::TEXTURED);
    const SMOOTH: bool = Self::KIND.has(Kind::SMOOTH);
    const LIT: bool = Self::KIND.has(Kind::LIT);
    const STRIDE: usize = 1 + Self::TEXTURED as usize + Self::SMOOTH as usize;
    const WORDS: usize = Self::CORNERS * Self::STRIDE + !Self::SMOOTH as usize;
    const RECORD: usize = Self::KIND.record_words();

    /// A corner's colour lies in the word before this, and its texel in the one after.
    const fn xy(corner: usize) -> usize {
        2 + corner * Self::STRIDE
    }
}

/// # Safety
///
/// A `Sorter` must exist, and the addresses must bound one slice.
unsafe fn faces<const KIND: u8, const CAREFUL: bool>(
    start: *const u32,
    end: *const u32,
) -> *const u32 {
    let (record_words, words) = (Packet::<KIND>::RECORD, Packet::<KIND>::WORDS);
    // SAFETY: records are read only up to `last`. The packets of them all fit before `pen.end`,
    // even with a prefix each. Any slot lies in the scratchpad, and any bits make a vertex.
    unsafe {
        let Pen { mut cursor, end: room, slots, slot_mask, .. } = *PEN;
        let ink = &*INK;
        let most = end.offset_from(start) as usize * (words + 2).div_ceil(record_words);
        let (mut record, last) = (start, end.wrapping_sub(record_words));
        if cursor.wrapping_add(most) >= room || record > last {
            return start;
        }
        let summed = if Packet::<KIND>::QUAD { 2 } else { 3 };
        let (slot_scale, bias) = (ink.slot_scales[summed - 1], ink.bias * summed as i32);
        let color_mask = ink.color_mask;
        let mut next = record.read();
        'faces: loop {
            'face: {
                let corners = next;
                let at = |corner| (SCRATCHPAD | slot(corners, corner) as usize) as *const Projected;
                let vertices = [at(0), at(1), at(2), at(if Packet::<KIND>::QUAD { 3 } else { 2 })];
                let facing;
                (facing, next) = winding(vertices, record.add(record_words));
                let mut any = 0;
                if CAREFUL {
                    let z = |corner: usize| (*vertices[corner]).z;
                    if z(0) & z(1) & z(2) & z(3) & Flags::OUTSIDE != 0 {
                        break 'face;
                    }
                    any = z(0) | z(1) | z(2) | z(3);
                    if any & Flags::UNUSABLE != 0 {
                        break 'faces;
                    }
                }
                if !is_front::<KIND>(facing, if CAREFUL { ink.flip } else { 0 }, vertices) {
                    break 'face;
                }
                if CAREFUL {
                    let [a, b, c, d] = vertices;
                    if Packet::<KIND>::TEXTURED
                        && any & Flags::CLOSE != 0
                        && (triangle_warps(&*a, &*b, &*c, ink.warp)
                            || (Packet::<KIND>::QUAD && triangle_warps(&*d, &*b, &*c, ink.warp)))
                    {
                        break 'faces;
                    }
                    let (depth, words) = write_careful::<KIND>(cursor, record, vertices, ink);
                    Pen::attach(slots, slot_mask, ink.slot_at(depth), cursor, words);
                    cursor = cursor.add(1 + words);
                } else {
                    write_plain::<KIND>(cursor, record, vertices, ink, color_mask, || {
                        let z = |corner: usize| (*vertices[corner]).z;
                        let sum = z(1) + z(2) + if Packet::<KIND>::QUAD { 0 } else { z(0) };
                        let slot = sum.wrapping_add_signed(bias).wrapping_mul(slot_scale);
                        Pen::attach(slots, slot_mask, slot, cursor, words);
                    });
                    cursor = cursor.add(1 + words);
                }
            }
            record = record.add(record_words);
            if record > last {
                break;
            }
        }
        (*PEN).cursor = cursor;
        record
    }
}

/// Twice the signed area of the first three corners, which stay in the GTE. Meanwhile it reads the
/// word at `next`, which may lie just past the run.
#[inline(always)]
unsafe fn winding([a, b, c, _]: [*const Projected; 4], next: *const u32) -> (i32, u32) {
    // SAFETY: it only reads, from the scratchpad and from RAM.
    unsafe {
        cop2!(
            [
                "lwc2 $12, 0({a})", "lwc2 $13, 0({b})", "lwc2 $14, 0({c})", "nop", "nop",
                ".word {nclip}", "lw {word}, 0({next})", "mfc2 {area}, $24", "nop",
            ],
            in [a = a, b = b, c = c, next = next],
            out [area, word],
            const [nclip = NCLIP]
        );
        (area as i32, word)
    }
}

/// A small quad's first half often rounds to nothing, and then its second half decides.
#[inline(always)]
unsafe fn is_front<const KIND: u8>(
    area: i32,
    flip: i32,
    [a, _, _, d]: [*const Projected; 4],
) -> bool {
    let signed = |area: i32| (area ^ flip).wrapping_sub(flip);
    if !Packet::<KIND>::QUAD {
        return signed(area) > 0;
    }
    signed(area) >= 0
        && (area != 0 || {
            // SAFETY: it only reads the scratchpad.
            unsafe {
                cop2!(
                    [
                        "lwc2 $12, 0({d})", "nop", "nop", ".word {nclip}",
                        "mfc2 {reversed}, $24", "lwc2 $12, 0({a})", "nop", "nop",
                    ],
                    in [a = a, d = d],
                    out [reversed],
                    const [nclip = NCLIP]
                );
                signed(reversed as i32) < 0
            }
        })
}

/// A normal as the GTE takes it.
#[inline(always)]
unsafe fn normal<const KIND: u8>(record: *const u32, index: usize) -> [u32; 2] {
    // SAFETY: the caller has a whole record.
    let word = |at: usize| unsafe { record.add(at).read() };
    [word(Kind(KIND).normal_xy_at(index)), word(Kind(KIND).normal_z_at(index)) >> (index % 2 * 16)]
}

/// Writes the texels of a packet, and the position of a quad's last corner.
#[inline(always)]
unsafe fn write_rest<const KIND: u8>(
    packet: *mut u32,
    record: *const u32,
    last: *const Projected,
    ink: &Ink,
    clut: u32,
) {
    let xy = Packet::<KIND>::xy;
    // SAFETY: the caller has a whole record, and room for a whole packet.
    unsafe {
        if Packet::<KIND>::QUAD {
            packet.add(xy(3)).write((*last).xy);
        }
        if Packet::<KIND>::TEXTURED {
            let texels = |corner| {
                record.add(Kind(KIND).texel_at(corner)).read().wrapping_add(ink.texel_offset)
            };
            let (first, second) = (texels(0), texels(2));
            packet.add(xy(0) + 1).write(first & 0xFFFF | clut);
            packet.add(xy(1) + 1).write(first >> 16 | ink.page);
            packet.add(xy(2) + 1).write(second);
            if Packet::<KIND>::QUAD {
                packet.add(xy(3) + 1).write(second >> 16);
            }
        }
    }
}

/// Writes the positions of the three corners that are still in the GTE.
#[inline(always)]
unsafe fn write_positions<const KIND: u8>(packet: *mut u32) {
    // SAFETY: the caller has room for a whole packet.
    unsafe {
        cop2!(
            ["swc2 $12, {a}({p})", "swc2 $13, {b}({p})", "swc2 $14, {c}({p})"],
            in [p = packet],
            const [a = 4 * Packet::<KIND>::xy(0), b = 4 * Packet::<KIND>::xy(1), c = 4 * Packet::<KIND>::xy(2)]
        );
    }
}

/// Writes a packet but for its tag, and calls `meanwhile` while the GTE lights it.
#[inline(always)]
unsafe fn write_plain<const KIND: u8>(
    packet: *mut u32,
    record: *const u32,
    vertices: [*const Projected; 4],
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

/// Writes a node but for its tag, with fog and blending. Returns its depth and its words.
#[inline(always)]
unsafe fn write_careful<const KIND: u8>(
    node: *mut u32,
    record: *const u32,
    vertices: [*const Projected; 4],
    ink: &Ink,
) -> (u32, usize) {
    // SAFETY: the caller has a whole record, and room for a whole packet and a prefix.
    unsafe {
        let has_prefix = !Packet::<KIND>::TEXTURED && ink.prefix != 0;
        if !Packet::<KIND>::TEXTURED {
            node.add(1).write(ink.prefix);
        }
        let packet = node.add(has_prefix.into());
        write_positions::<KIND>(packet);
        let z = |corner: usize| (*vertices[corner]).depth();
        let depth = if Packet::<KIND>::QUAD { (z(1) + z(2)) / 2 } else { (z(0) + z(1) + z(2)) / 3 };
        let first = record.add(1).read() & ink.color_mask | ink.command;
        for corner in 0..if Packet::<KIND>::SMOOTH { Packet::<KIND>::CORNERS } else { 1 } {
            let own = corner != 0 && Kind(KIND).colors() > 1;
            let color = if own { record.add(1 + corner).read() } else { first };
            let at = if Packet::<KIND>::SMOOTH { z(corner) } else { depth };
            let fog = ink.color_fog(at, Packet::<KIND>::TEXTURED);
            let color = if Packet::<KIND>::LIT {
                light(color, normal::<KIND>(record, corner), fog)
            } else {
                cue(color, fog)
            };
            packet.add(Packet::<KIND>::xy(corner) - 1).write(color);
        }
        write_rest::<KIND>(packet, record, vertices[3], ink, ink.clut_at(depth));
        (depth, Packet::<KIND>::WORDS + usize::from(has_prefix))
    }
}
