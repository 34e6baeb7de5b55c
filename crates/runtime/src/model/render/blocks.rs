//! The inner loop for blocks, such as boxes. It knows which vertices each side has.

use clutch_core::model::mesh::blocks::{BLOCKS, BLOCK_SIDES, HIDES_NEXT, SIDE};

use super::packet::{is_front, Packet};
use super::plain::RunWriter;
use super::scratchpad::scratchpad;
use super::shade::Polygon;
use super::Projected;
use crate::hw::gte::command::NCLIP;

const KIND: u8 = SIDE.0;
const RECORD: usize = Packet::<KIND>::RECORD;
/// Whatever a record holds, eight vertices from this part of its slot lie in the scratchpad.
const FIRST_SLOT: u32 = 0x3C0;

/// 16 if the run whose first word is `header` holds blocks, or else 0.
#[inline(always)]
pub fn loop_offset(header: u32) -> u32 {
    (header & BLOCKS) / (BLOCKS / 16)
}

hot! { boxes:
    /// A [`PlainLoop`](super::scratchpad::PlainLoop) for a run of blocks.
    pub unsafe fn blocks(start: *const u32, end: *const u32, header: u32) -> *const u32 {
        // SAFETY: only whole blocks are read, and the caller vouches for the rest.
        unsafe {
            let (mut run, mut records) = (RunWriter::new(header), start);
            while records.wrapping_add(6 * RECORD) <= end {
                let offset = (records.read() & FIRST_SLOT) as usize;
                let first = scratchpad::<()>().cast::<Projected>().byte_add(offset);
                let color = run.color(records);
                pair::<0, 1>(&mut run, records, first, color);
                pair::<2, 3>(&mut run, records, first, color);
                pair::<4, 5>(&mut run, records, first, color);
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
    color: u32,
) {
    const { assert!(HIDES_NEXT == 1 << 31) };
    // SAFETY: the caller has a block's records and vertices, and room for its packets.
    unsafe {
        let mut side = Side::test::<ONE>(records, first);
        // This turns negative once the other side has been tested, or is known to be hidden.
        let mut is_done = 0;
        loop {
            if is_front::<KIND>(side.area, || side.last, || 0) {
                let z = side.record.add(SIDE.normal_z_at(0)).read();
                let (record, last, normal) = (side.record, side.last, [side.normal_xy, z]);
                run.add(Polygon { record, depths: [0; 3], last, color, normal }, || side.depth_sum);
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
    unsafe fn test<const NUMBER: usize>(records: *const u32, first: *const Projected) -> Self {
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
                    a = at(NUMBER, 0), b = at(NUMBER, 1), c = at(NUMBER, 2), d = at(NUMBER, 3), nclip = NCLIP,
                    start = 4 * NUMBER * RECORD, normal = 4 * SIDE.normal_xy_at(0),
                ]
            );
            let (record, last) = (record as usize as *const _, last as usize as *const _);
            Self { area: area as i32, record, last, normal_xy: xy, depth_sum: depths }
        }
    }
}
