//! The inner loops for indexed records, whose vertices are projected and whose shades are lit.

use clutch_core::model::mesh::layout::{Kind, SortPoint};

use super::careful::{self, attach};
use super::groups::shades;
use super::packet::{is_front, write_positions, write_rest, Packet};
use super::scan::{Face, Scan};
use super::scratchpad::scratchpad;
use super::settings::Binding;
use crate::hw::cpu::{opaque, unroll};
use crate::hw::gte::command::{DPCS, DPCT};
use crate::hw::gte::cue;

/// No indexed record's node is more than this many times its size.
pub const GROWTH: usize = 5;

/// Draws the records between two addresses, and returns where it stopped.
///
/// A `Sorter` must exist, and the addresses must bound one slice. A loop that is not careful needs room
/// at the cursor for [`GROWTH`] times that.
type IndexedLoop = unsafe fn(*const u32, *const u32) -> *const u32;

macro_rules! loops {
    ($faces:ident: $($kind:literal => $place:ident),*) => {
        [$({
            hot! { $place:
                unsafe fn run(start: *const u32, end: *const u32) -> *const u32 {
                    // SAFETY: the caller's promise is passed on.
                    unsafe { $faces::<$kind>(start, end) }
                }
            }
            run
        }),*]
    };
}

static LOOPS: [[IndexedLoop; 8]; 2] = [
    loops!(plain_faces:
        0 => plain_triangles, 1 => plain_faces, 2 => plain_triangles, 3 => plain_faces,
        8 => plain_smooth, 9 => plain_smooth, 10 => plain_faces, 11 => plain_faces),
    loops!(careful_faces:
        0 => careful_faces, 1 => careful_faces, 2 => careful_faces, 3 => careful_faces,
        8 => careful_triangles, 9 => careful_quads, 10 => careful_faces, 11 => careful_faces),
];

/// The loop for triangles or quads of `kind`.
#[inline(always)]
pub fn loop_for(kind: Kind, is_careful: bool) -> IndexedLoop {
    const { assert!(Kind::QUAD | Kind::TEXTURED == 3 && Kind::SMOOTH == 8) };
    LOOPS[usize::from(is_careful)][usize::from(kind.0 & 3 | kind.0 >> 1 & 4)]
}

#[inline(always)]
unsafe fn plain_faces<const KIND: u8>(start: *const u32, end: *const u32) -> *const u32 {
    const { assert!(Packet::<KIND>::WORDS < GROWTH * Kind(KIND).indexed_words()) };
    // SAFETY: only whole records are read, and the caller has room for their packets.
    unsafe {
        let (scratch, mut scan) =
            (scratchpad::<()>(), Scan::new(start, end, Kind(KIND).indexed_words()));
        let (mut writer, settings) = ((*scratch).writer, &(*scratch).settings);
        let (bias, shift, binding) =
            (settings.double_bias, settings.slot_shift, settings.binding());
        // Seeing its parts, the compiler would join them anew for each face.
        let command = opaque((Kind(KIND).command() | settings.command) as usize) as u32;
        while let Some(face) = scan.next() {
            if !is_front::<KIND>(face.area, || face.last(), || 0) {
                continue;
            }
            // Loads from RAM that follow one another take less time than they do apart.
            let (node, shade, texels) =
                (writer.cursor, shade_of::<KIND>(&face), texels::<KIND>(&face));
            let color = |corner: usize| {
                if corner < Packet::<KIND>::SHADES {
                    shade(corner).read()
                } else {
                    0
                }
            };
            let colors = [color(0) | command, color(1), color(2), color(3)];
            write_positions::<KIND>(node);
            let slot = sort_depth::<KIND>(&face).wrapping_add_signed(bias).wrapping_shr(shift);
            writer.attach(slot, node, Packet::<KIND>::WORDS);
            unroll!(corner < 4 => if corner < Packet::<KIND>::SHADES {
                node.add(Packet::<KIND>::color(corner)).write(colors[corner]);
            });
            write_rest::<KIND>(node, texels, face.last(), binding);
            writer.cursor = node.add(1 + Packet::<KIND>::WORDS);
        }
        (*scratch).writer.cursor = writer.cursor;
        scan.rest()
    }
}

#[inline(always)]
unsafe fn careful_faces<const KIND: u8>(start: *const u32, end: *const u32) -> *const u32 {
    // SAFETY: the caller's promise is passed on, and `faces` gives a whole record and room for its packet.
    unsafe {
        let scan = Scan::new(start, end, Kind(KIND).indexed_words());
        careful::faces::<KIND>(
            scan,
            #[inline(always)]
            |face, node, settings, sum| {
                let (shade, middle, mut slot) = (shade_of::<KIND>(face), sum / 2, 0);
                write_positions::<KIND>(node);
                let fog = if Packet::<KIND>::TEXTURED {
                    settings.color_fog(middle)
                } else {
                    settings.fog(middle)
                };
                let command = Kind(KIND).command() | settings.command;
                let sort = || slot = attach::<KIND>(node, sort_depth::<KIND>(face));
                write_fogged::<KIND>(node, shade, command, fog, sort, || {
                    let clut = if Packet::<KIND>::TEXTURED { settings.clut_at(middle) } else { 0 };
                    let binding = Binding { clut, ..settings.binding() };
                    write_rest::<KIND>(node, texels::<KIND>(face), face.last(), binding);
                });
                slot
            },
        )
    }
}

/// Twice the depth of the point that a face is sorted by.
#[inline(always)]
fn sort_depth<const KIND: u8>(face: &Face) -> u32 {
    SortPoint::double_depth_by(face.slots, Packet::<KIND>::QUAD, |corner| face.depth(corner))
}

/// Where the colour of each corner of a face lies. Any byte names a shade.
#[inline(always)]
unsafe fn shade_of<const KIND: u8>(face: &Face) -> impl Fn(usize) -> *const u32 {
    let indices = if Kind(KIND).has_shade_in_slots() {
        face.slots >> 24
    } else {
        // SAFETY: the caller has a whole record.
        unsafe { face.record.add(1).read() }
    };
    move |corner| shades().wrapping_add((indices >> (8 * corner) & 0xFF) as usize)
}

#[inline(always)]
unsafe fn texels<const KIND: u8>(face: &Face) -> [u32; 2] {
    match Packet::<KIND>::TEXTURED {
        // SAFETY: the caller has a whole record.
        true => unsafe {
            face.record.add(Kind(KIND).indexed_words() - 2).cast::<[u32; 2]>().read()
        },
        false => [0; 2],
    }
}

/// Writes a packet's colours, which lie at `shade`, `fog` of the way to the fog's. It calls `first` and
/// `second` while the GTE works.
#[inline(always)]
unsafe fn write_fogged<const KIND: u8>(
    packet: *mut u32,
    shade: impl Fn(usize) -> *const u32,
    command: u32,
    fog: u32,
    first: impl FnOnce(),
    second: impl FnOnce(),
) {
    // SAFETY: the caller has room for a whole packet.
    unsafe {
        if !Packet::<KIND>::SMOOTH {
            packet.add(Packet::<KIND>::color(0)).write(cue(shade(0).read() | command, fog));
            first();
            return second();
        }
        cop2!(
            ["lwc2 $20, 0({a})", "lwc2 $21, 0({b})", "lwc2 $22, 0({c})", "mtc2 {fog}, $8", "mtc2 {command}, $6", "nop", "nop", ".word {dpct}"],
            in [a = shade(0), b = shade(1), c = shade(2), fog = fog, command = command],
            const [dpct = DPCT]
        );
        first();
        if !Packet::<KIND>::QUAD {
            second();
            return store_three::<KIND>(packet);
        }
        cop2!(
            ["swc2 $20, {a}({p})", "lwc2 $6, 0({last})", "swc2 $21, {b}({p})", "swc2 $22, {c}({p})", ".word {dpcs}"],
            in [p = packet, last = shade(3)],
            const [a = 4 * Packet::<KIND>::color(0), b = 4 * Packet::<KIND>::color(1), c = 4 * Packet::<KIND>::color(2), dpcs = DPCS]
        );
        second();
        cop2!(["swc2 $22, {d}({p})"], in [p = packet], const [d = 4 * Packet::<KIND>::color(3)]);
    }
}

/// Writes the GTE's three colours to the first three corners of a packet.
#[inline(always)]
unsafe fn store_three<const KIND: u8>(packet: *mut u32) {
    // SAFETY: the caller has room for a whole packet.
    unsafe {
        cop2!(
            ["swc2 $20, {a}({p})", "swc2 $21, {b}({p})", "swc2 $22, {c}({p})"],
            in [p = packet],
            const [a = 4 * Packet::<KIND>::color(0), b = 4 * Packet::<KIND>::color(1), c = 4 * Packet::<KIND>::color(2)]
        );
    }
}
