//! The inner loops for indexed records, whose vertices are projected and whose shades are lit.

use clutch_core::model::mesh::layout::{Kind, SortPoint};

use super::careful::face_warps;
use super::packet::{
    corners, depth_sum, is_front, peek, winding, write_positions, write_rest, Packet,
};
use super::scratchpad::scratchpad;
use super::settings::Binding;
use super::{shades, Flags};
use crate::hw::gte::command::{DPCS, DPCT};
use crate::hw::gte::cue;

/// Draws the records between two addresses, and returns where it stopped.
///
/// A `Sorter` must exist, and the addresses must bound one slice.
type Loop = unsafe fn(*const u32, *const u32) -> *const u32;

macro_rules! loops {
    ($is_careful:literal: $($kind:literal => $place:ident),*) => {
        [$({
            hot! { $place:
                unsafe fn run(start: *const u32, end: *const u32) -> *const u32 {
                    // SAFETY: the caller's promise is passed on.
                    unsafe { faces::<$kind, $is_careful>(start, end) }
                }
            }
            run
        }),*]
    };
}

static LOOPS: [[Loop; 8]; 2] = [
    loops!(false:
        0 => plain_triangles, 1 => plain_faces, 2 => plain_triangles, 3 => plain_faces,
        8 => plain_triangles, 9 => plain_faces, 10 => plain_faces, 11 => plain_faces),
    loops!(true:
        0 => careful_faces, 1 => careful_quads, 2 => careful_faces, 3 => careful_faces,
        8 => careful_faces, 9 => careful_quads, 10 => careful_faces, 11 => careful_faces),
];

/// The loop for triangles or quads of `kind`.
#[inline(always)]
pub fn loop_for(kind: Kind, is_careful: bool) -> Loop {
    const { assert!(Kind::QUAD | Kind::TEXTURED == 3 && Kind::SMOOTH == 8) };
    LOOPS[usize::from(is_careful)][usize::from(kind.0 & 3 | kind.0 >> 1 & 4)]
}

#[inline(always)]
unsafe fn faces<const KIND: u8, const CAREFUL: bool>(
    start: *const u32,
    end: *const u32,
) -> *const u32 {
    let size = Kind(KIND).indexed_words();
    // SAFETY: only whole records are read, and a node of any size may start before the writer's end.
    unsafe {
        let scratch = scratchpad::<()>();
        let (mut writer, settings) = ((*scratch).writer, &(*scratch).settings);
        let (bias, shift, command) = (settings.double_bias, settings.slot_shift, settings.command);
        let limit = 2 * settings.far as u32;
        let (binding, may_clip) = (settings.binding(), CAREFUL && settings.may_clip);
        let shades = shades::table().cast_const();
        let flip = if CAREFUL { settings.flip } else { 0 };
        let has_prefix = CAREFUL && !Packet::<KIND>::TEXTURED && settings.prefix != 0;
        let (mut after, mut next) = (start.wrapping_add(size), peek(start));
        'faces: while after <= end {
            let (word, record, area);
            (word, record) = (next, after.sub(size));
            let vertices = corners::<KIND>(scratch.cast(), word);
            (area, next) = winding(vertices, after);
            let read_z =
                || [(*vertices[0]).z, (*vertices[1]).z, (*vertices[2]).z, (*vertices[3]).z];
            let is_outside = |z: [u32; 4]| z[0] & z[1] & z[2] & z[3] & Flags::OUTSIDE != 0;
            if may_clip {
                let z = read_z();
                if (z[0] | z[1] | z[2] | z[3]) & Flags::UNUSABLE != 0 && !is_outside(z) {
                    break;
                }
            }
            'face: {
                if !is_front::<KIND>(area, flip, vertices[3]) {
                    break 'face;
                }
                let z = read_z();
                if CAREFUL && is_outside(z) {
                    break 'face;
                }
                let any = z[0] | z[1] | z[2] | z[3];
                let may_warp = CAREFUL && Packet::<KIND>::TEXTURED && any & Flags::CLOSE != 0;
                if writer.cursor >= writer.end
                    || (may_warp && face_warps::<KIND>(vertices, settings.warp))
                {
                    break 'faces;
                }
                let (node, words) =
                    (writer.cursor, Packet::<KIND>::WORDS + usize::from(has_prefix));
                let depth = |corner: usize| if CAREFUL { z[corner] & 0xFFFF } else { z[corner] };
                if has_prefix {
                    node.add(1).write(settings.prefix);
                }
                let packet = node.add(has_prefix.into());
                let attach = || {
                    let sum = SortPoint::double_depth_by(word, Packet::<KIND>::QUAD, depth);
                    let mut sorted = sum.wrapping_add_signed(bias);
                    if CAREFUL && sorted >= limit {
                        sorted = (limit - 1) & !(sorted as i32 >> 31) as u32;
                    }
                    let slot = sorted.wrapping_shr(shift);
                    writer.attach(slot, node, words);
                };
                let indices =
                    if Kind(KIND).has_shade_in_slots() { word >> 24 } else { record.add(1).read() };
                let shade = |corner: usize| shades.add((indices >> (8 * corner) & 0xFF) as usize);
                let texel_word =
                    |back: usize| if Packet::<KIND>::TEXTURED { after.sub(back).read() } else { 0 };
                let texels = || [texel_word(2), texel_word(1)];
                write_positions::<KIND>(packet);
                if CAREFUL {
                    let middle = depth_sum::<KIND>(depth) / 2;
                    let fog = if Packet::<KIND>::TEXTURED {
                        settings.color_fog(middle)
                    } else {
                        settings.fog(middle)
                    };
                    write_fogged::<KIND>(packet, shade, command, fog, attach);
                    let clut = if Packet::<KIND>::TEXTURED { settings.clut_at(middle) } else { 0 };
                    write_rest::<KIND>(
                        packet,
                        texels(),
                        vertices[3],
                        Binding { clut, ..settings.binding() },
                    );
                } else {
                    write_clear::<KIND>(packet, shade, command, attach);
                    write_rest::<KIND>(packet, texels(), vertices[3], binding);
                }
                writer.cursor = node.add(1 + words);
            }
            after = after.wrapping_add(size);
        }
        (*scratch).writer.cursor = writer.cursor;
        after.wrapping_sub(size)
    }
}

/// Writes a packet's colours, which lie at `shade`. `meanwhile` hides the time that they take to read.
#[inline(always)]
unsafe fn write_clear<const KIND: u8>(
    packet: *mut u32,
    shade: impl Fn(usize) -> *const u32,
    command: u32,
    meanwhile: impl FnOnce(),
) {
    // SAFETY: the caller has room for a whole packet, and any byte names a shade.
    unsafe {
        let write =
            |corner: usize, color: u32| packet.add(Packet::<KIND>::color(corner)).write(color);
        let first = shade(0).read();
        if Packet::<KIND>::SMOOTH {
            let (second, third) = (shade(1).read(), shade(2).read());
            write(1, second);
            write(2, third);
        }
        let last = if Packet::<KIND>::SMOOTH && Packet::<KIND>::QUAD {
            Some(shade(3).read())
        } else {
            None
        };
        meanwhile();
        write(0, first | command);
        if let Some(last) = last {
            write(3, last);
        }
    }
}

/// As [`write_clear`], with all the colours `fog` of the way to the fog's.
#[inline(always)]
unsafe fn write_fogged<const KIND: u8>(
    packet: *mut u32,
    shade: impl Fn(usize) -> *const u32,
    command: u32,
    fog: u32,
    meanwhile: impl FnOnce(),
) {
    // SAFETY: as in `write_clear`.
    unsafe {
        let first = shade(0).read();
        if !Packet::<KIND>::SMOOTH {
            meanwhile();
            packet.add(Packet::<KIND>::color(0)).write(cue(first | command, fog));
            return;
        }
        cop2!(
            ["mtc2 {a}, $20", "mtc2 {b}, $21", "mtc2 {c}, $22", "mtc2 {fog}, $8", "mtc2 {command}, $6", "nop", "nop", ".word {dpct}"],
            in [a = first, b = shade(1).read(), c = shade(2).read(), fog = fog, command = command],
            const [dpct = DPCT]
        );
        let last = if Packet::<KIND>::QUAD { shade(3).read() } else { 0 };
        if !Packet::<KIND>::QUAD {
            meanwhile();
            return store_three::<KIND>(packet);
        }
        store_three::<KIND>(packet);
        cop2!(["mtc2 {last}, $6", "nop", "nop", ".word {dpcs}"], in [last = last], const [dpcs = DPCS]);
        meanwhile();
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
