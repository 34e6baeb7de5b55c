//! The inner loops that heed vertex flags and all of the [`Settings`], and stop at a face to be cut.

use super::packet::{corners, depth_sum, is_front, normal, winding, Corners, Packet};
use super::scratchpad::{scratchpad, TableWriter};
use super::shade::Polygon;
use super::{Flags, Projected, Settings};

/// Draws the records between two addresses, and returns where it stopped.
pub type Loop = unsafe fn(*const u32, *const u32, u32) -> *const u32;

/// The loop for each kind of face that has one.
pub static LOOPS: [Option<Loop>; 32] = {
    let mut loops = [None; 32];
    macro_rules! kinds {
        ($($kind:literal)*) => { $(loops[$kind] = Some(faces::<$kind> as Loop);)* };
    }
    kinds!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 28 29);
    loops
};

/// Whether the texture along an edge is out of place by more than half of `warp` pixels.
#[inline(always)]
pub fn warps(a: Projected, b: Projected, warp: u32) -> bool {
    let length = (a.x() - b.x()).abs() + (a.y() - b.y()).abs();
    (length * (a.depth() as i32 - b.depth() as i32)).unsigned_abs() > warp * (a.depth() + b.depth())
}

/// Whether any edge of a face warps, a quad's diagonal included.
#[inline(always)]
pub unsafe fn face_warps<const KIND: u8>([a, b, c, d]: Corners, warp: u32) -> bool {
    #[inline(never)]
    fn either(from: &Projected, to: &Projected, other: &Projected, warp: u32) -> bool {
        warps(*from, *to, warp) || warps(*from, *other, warp)
    }
    // SAFETY: the vertices lie in the scratchpad.
    let [a, b, c, d] = unsafe { [&*a, &*b, &*c, &*d] };
    either(a, b, c, warp) || warps(*b, *c, warp) || (Packet::<KIND>::QUAD && either(d, b, c, warp))
}

/// # Safety
///
/// A `Sorter` must exist, and the addresses must bound one slice.
unsafe fn faces<const KIND: u8>(
    mut record: *const u32,
    end: *const u32,
    color_mask: u32,
) -> *const u32 {
    let record_words = Packet::<KIND>::RECORD;
    // SAFETY: only whole records are read, and a node of any size may start before the writer's end.
    unsafe {
        let scratch = scratchpad::<()>();
        while record.wrapping_add(record_words) <= end {
            let (writer, settings) = (&mut (*scratch).writer, &(*scratch).settings);
            let vertices = corners::<KIND>(scratch.cast(), record.read());
            let z = |corner: usize| (*vertices[corner]).z;
            if z(0) & z(1) & z(2) & z(3) & Flags::OUTSIDE == 0 {
                let any = z(0) | z(1) | z(2) | z(3);
                if any & Flags::UNUSABLE != 0 {
                    break;
                }
                if is_front::<KIND>(winding(vertices, scratch.cast()).0, settings.flip, vertices[3])
                {
                    let may_warp = Packet::<KIND>::TEXTURED && any & Flags::CLOSE != 0;
                    if writer.cursor >= writer.end
                        || (may_warp && face_warps::<KIND>(vertices, settings.warp))
                    {
                        break;
                    }
                    add::<KIND>(writer, settings, record, vertices, color_mask);
                }
            }
            record = record.add(record_words);
        }
        record
    }
}

/// Adds a face whose first three corners are in the GTE, with fog and blending.
#[inline(always)]
unsafe fn add<const KIND: u8>(
    writer: &mut TableWriter,
    settings: &Settings,
    record: *const u32,
    vertices: Corners,
    color_mask: u32,
) {
    // SAFETY: the caller has a whole record, and room for a whole packet and a prefix.
    unsafe {
        let (node, has_prefix) = (writer.cursor, !Packet::<KIND>::TEXTURED && settings.prefix != 0);
        if !Packet::<KIND>::TEXTURED {
            node.add(1).write(settings.prefix);
        }
        let words = Packet::<KIND>::WORDS + usize::from(has_prefix);
        let depth = depth_sum::<KIND>(|corner| (*vertices[corner]).depth()) / 2;
        let color = record.add(1).read() & color_mask | settings.command;
        let polygon =
            Polygon::<KIND> { record, vertices, color, normal: normal::<KIND>(record, 0) };
        polygon.write_fogged(node.add(has_prefix.into()), settings, depth, || {
            writer.attach(settings.slot_at(depth), node, words);
            writer.cursor = node.add(1 + words);
        });
    }
}
