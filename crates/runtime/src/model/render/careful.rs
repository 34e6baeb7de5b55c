//! The inner loops that heed vertex flags and all of the [`Settings`], and stop at a face to be cut.

use super::packet::{depth_sum, flipped, is_front, normal, Packet};
use super::scan::{vertex, Face, Scan};
use super::scratchpad::scratchpad;
use super::shade::Polygon;
use super::{Flags, Projected, Settings, SIGNS};

/// Draws the direct records between two addresses, given what their colours are masked by. It returns
/// where it stopped.
///
/// A `Sorter` must exist, and the addresses must bound one slice.
pub type CarefulLoop = unsafe fn(*const u32, *const u32, u32) -> *const u32;

/// The loop for each kind of face that has one.
pub static LOOPS: [Option<CarefulLoop>; 32] = {
    let mut loops = [None; 32];
    macro_rules! kinds {
        ($($kind:literal)*) => { $(loops[$kind] = Some(direct_faces::<$kind> as CarefulLoop);)* };
    }
    kinds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 28 29);
    loops
};

unsafe fn direct_faces<const KIND: u8>(
    start: *const u32,
    end: *const u32,
    color_mask: u32,
) -> *const u32 {
    // SAFETY: the caller's promise is passed on, and `faces` gives a whole record and room for its packet.
    unsafe {
        faces::<KIND>(
            Scan::new(start, end, Packet::<KIND>::RECORD),
            #[inline(always)]
            |face, node, settings, sum| {
                let (record, depths, last) = (face.record, face.z, face.last());
                let color = record.add(1).read() & color_mask | settings.command;
                let polygon = Polygon::<KIND> {
                    record,
                    depths,
                    last,
                    color,
                    normal: normal::<KIND>(record, 0),
                };
                let mut slot = 0;
                polygon.write_fogged(node, settings, sum / 2, || slot = attach::<KIND>(node, sum));
                slot
            },
        )
    }
}

/// Puts the polygon at `node` in the ordering table, given twice its depth, and returns its slot.
///
/// # Safety
///
/// A `Sorter` must exist, and the node must lie in the packet space.
#[inline(always)]
pub unsafe fn attach<const KIND: u8>(node: *mut u32, double_depth: u32) -> u32 {
    // SAFETY: the caller's promise is passed on.
    unsafe {
        let slot = (*scratchpad::<()>()).settings.slot_at(double_depth);
        (*scratchpad::<()>()).writer.attach(slot, node, Packet::<KIND>::WORDS);
        slot
    }
}

/// Calls `add` for each face that can be seen, up to the first that must be cut or may not fit, and
/// returns where it stopped. `add` is also given a node to write and [`attach`], and the face's
/// [`depth_sum`].
///
/// Settings are read where they are used. The scratchpad is as quick as a register, and keeping more
/// in registers would spill others to RAM.
///
/// # Safety
///
/// The records must be of `KIND`.
#[inline(always)]
pub unsafe fn faces<const KIND: u8>(
    mut scan: Scan,
    add: impl Fn(&Face, *mut u32, &Settings, u32) -> u32,
) -> *const u32 {
    // SAFETY: only whole records are read, and a node of any size may start before the writer's end. A
    // polygon with no texture and its prefix are smaller than that together.
    unsafe {
        let scratch = scratchpad::<()>();
        let settings = &(*scratch).settings;
        let is_unusual = u32::from(settings.has_flags) | settings.flip as u32 != 0;
        while let Some(mut face) = scan.next() {
            let mut flags = 0;
            if is_unusual {
                let [a, b, c] = face.z;
                let d = if Packet::<KIND>::QUAD { (*face.last()).z } else { c };
                if a & b & c & d & (Flags::TOO_NEAR | Flags::TOO_FAR) != 0 {
                    continue;
                }
                (flags, face.z) = (a | b | c | d, [a & 0xFFFF, b & 0xFFFF, c & 0xFFFF]);
                // Which way it faces is not known until it has been cut.
                face.area = if flags & Flags::UNUSABLE != 0 {
                    1
                } else {
                    flipped(face.area, settings.flip)
                };
            }
            if !is_front::<KIND>(face.area, || face.last(), || settings.flip)
                || is_off_screen::<KIND>(&face, settings)
            {
                continue;
            }
            let node = (*scratch).writer.cursor;
            let may_warp = Packet::<KIND>::TEXTURED && flags & Flags::CLOSE != 0;
            if flags & Flags::UNUSABLE != 0
                || node >= (*scratch).writer.end
                || may_warp && face_warps(face.slots, Packet::<KIND>::QUAD, settings.warp)
            {
                return face.record;
            }
            let (sum, far) = (depth_sum::<KIND>(|corner| face.depth(corner)), settings.far as u32);
            let is_far =
                |corner: usize| corner >= Packet::<KIND>::CORNERS || face.depth(corner) >= far;
            if is_far(0) && is_far(1) && is_far(2) && is_far(3) {
                continue;
            }
            let after = node.add(1 + Packet::<KIND>::WORDS);
            (*scratch).writer.cursor = after;
            let slot = add(&face, node, settings, sum);
            if !Packet::<KIND>::TEXTURED && settings.prefix != 0 {
                // Of the nodes in a slot, the last to be added is drawn first.
                after.add(1).write(settings.prefix);
                (*scratch).writer.attach(slot, after, 1);
                (*scratch).writer.cursor = after.add(2);
            }
        }
        scan.rest()
    }
}

/// Whether all the corners of a face lie beyond one edge of the screen. X and Y are compared at once.
#[inline(always)]
unsafe fn is_off_screen<const KIND: u8>(face: &Face, settings: &Settings) -> bool {
    // SAFETY: it only reads the GTE and the scratchpad.
    unsafe {
        cop2!(["mfc2 {a}, $12", "nop"], out[a]);
        let back = |xy: u32| settings.screen_size.wrapping_sub(xy);
        if (a | back(a)) & SIGNS == 0 {
            return false;
        }
        cop2!(["mfc2 {b}, $13", "mfc2 {c}, $14", "nop"], out [b, c]);
        let d = if Packet::<KIND>::QUAD { (*face.last()).xy } else { c };
        (a & b & c & d | back(a) & back(b) & back(c) & back(d)) & SIGNS != 0
    }
}

/// Whether the texture along an edge is out of place by more than half of `warp` pixels.
#[inline(always)]
pub fn warps(a: Projected, b: Projected, warp: u32) -> bool {
    let length = (a.x() - b.x()).abs() + (a.y() - b.y()).abs();
    (length * (a.depth() as i32 - b.depth() as i32)).unsigned_abs() > warp * (a.depth() + b.depth())
}

/// Whether any edge warps of the face whose corners lie in `slots`, a quad's diagonal included.
///
/// # Safety
///
/// A `Sorter` must exist.
#[inline(never)]
unsafe fn face_warps(slots: u32, is_quad: bool, warp: u32) -> bool {
    // SAFETY: the vertices lie in the scratchpad.
    let at = |corner: usize| unsafe { *vertex(slots, corner) };
    let (b, c) = (at(1), at(2));
    let either = |from: Projected| warps(from, b, warp) || warps(from, c, warp);
    warps(b, c, warp) || either(at(0)) || is_quad && either(at(3))
}
