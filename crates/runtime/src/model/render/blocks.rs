//! The inner loop for blocks, such as boxes. It knows which vertices each side has.

use clutch_core::model::mesh::layout::{Kind, BLOCK_SIDES, HIDES_NEXT};

use super::packet::{is_front, Packet};
use super::plain::RunWriter;
use super::scratchpad::scratchpad;
use super::Projected;
use crate::hw::gte::command::NCLIP;

const KIND: u8 = Kind::QUAD | Kind::LIT;
const RECORD: usize = Packet::<KIND>::RECORD;
/// Whatever a record holds, eight vertices from this part of its slot lie in the scratchpad.
const FIRST_SLOT: u32 = 0x3C0;

hot! { boxes:
    /// A [`Loop`](super::scratchpad::Loop) for a run of blocks.
    pub unsafe fn blocks(start: *const u32, end: *const u32, header: u32) -> *const u32 {
        // SAFETY: only whole blocks are read, and the caller vouches for the rest.
        unsafe {
            let (mut run, mut records) = (RunWriter::new(header), start);
            while records.wrapping_add(6 * RECORD) <= end {
                let offset = (records.read() & FIRST_SLOT) as usize;
                let first = scratchpad::<()>().cast::<Projected>().byte_add(offset);
                run.load_color(records);
                pair::<0, 1>(&mut run, records, first);
                pair::<2, 3>(&mut run, records, first);
                pair::<4, 5>(&mut run, records, first);
                records = records.add(6 * RECORD);
            }
            run.finish();
            end
        }
    }
}

/// Draws whichever of two opposite sides show. They share one copy of the code that does, which
/// leaves room in the instruction cache.
#[inline(always)]
unsafe fn pair<const ONE: usize, const OTHER: usize>(
    run: &mut RunWriter<KIND, false>,
    records: *const u32,
    first: *const Projected,
) {
    const { assert!(HIDES_NEXT == 1 << 31) };
    // SAFETY: the caller has a block's records and vertices, and room for its packets.
    unsafe {
        let mut side = Side::test::<ONE>(records, first);
        // This turns negative once the other side has been tested, or is known to be hidden.
        let mut is_done = 0;
        loop {
            if is_front::<KIND>(side.area, 0, side.last) {
                let z = side.record.add(Kind(KIND).normal_z_at(0)).read();
                run.add(side.record, [side.last; 4], [side.normal_xy, z], || side.depth_sum);
                is_done |= z as i32;
            }
            if is_done < 0 {
                return;
            }
            side = Side::test::<OTHER>(records, first);
            // Only the sign matters. With a constant here, the compiler would unroll this loop.
            is_done = side.area | i32::MIN;
        }
    }
}

/// A side whose first three corners are in the GTE.
struct Side {
    area: i32,
    record: *const u32,
    last: *const Projected,
    normal_xy: u32,
    depth_sum: u32,
}

impl Side {
    /// Finds which way a side faces. While the GTE works, it reads what drawing the side needs.
    #[inline(always)]
    unsafe fn test<const SIDE: usize>(records: *const u32, first: *const Projected) -> Self {
        const fn at(side: usize, corner: usize) -> usize {
            BLOCK_SIDES[side][corner] * size_of::<Projected>()
        }
        // SAFETY: as in `pair`.
        unsafe {
            cop2!(
                [
                    "lwc2 $12, {a}({v})", "lwc2 $13, {b}({v})", "lwc2 $14, {c}({v})",
                    "lw {depths}, 4+{b}({v})", "lw {last}, 4+{c}({v})", ".word {nclip}",
                    "lw {xy}, {start}+{normal}({records})", "addu {depths}, {depths}, {last}",
                    "addiu {record}, {records}, {start}", "mfc2 {area}, $24", "addiu {last}, {v}, {d}",
                ],
                in [v = first, records = records],
                out [depths, last, xy, area, record],
                const [
                    a = at(SIDE, 0), b = at(SIDE, 1), c = at(SIDE, 2), d = at(SIDE, 3), nclip = NCLIP,
                    start = 4 * SIDE * RECORD, normal = 4 * Kind(KIND).normal_xy_at(0),
                ]
            );
            let (record, last) = (record as usize as *const _, last as usize as *const _);
            Self { area: area as i32, record, last, normal_xy: xy, depth_sum: depths }
        }
    }
}
