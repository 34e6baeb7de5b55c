//! The inner loops for polygons that need no clipping, subdividing or change of blend mode.

use clutch_core::model::mesh::layout::{Kind, HIDES_NEXT};

use super::packet::{corners, depth_sum, is_front, normal, peek, winding, Corners, Packet};
use super::scratchpad::{scratchpad, TableWriter, GROWTH};
use super::shade::Polygon;
use crate::hw::gte::Vector;

/// What a loop keeps in registers while it adds the polygons of a run.
pub struct RunWriter<const KIND: u8, const FOGGED: bool> {
    writer: TableWriter,
    double_bias: i32,
    slot_shift: u32,
    color_mask: u32,
    color: u32,
}

impl<const KIND: u8, const FOGGED: bool> RunWriter<KIND, FOGGED> {
    /// # Safety
    ///
    /// A `Sorter` must exist, here and in each other call.
    #[inline(always)]
    pub unsafe fn new(header: u32) -> Self {
        const { assert!(Packet::<KIND>::WORDS < GROWTH * Packet::<KIND>::RECORD) };
        // SAFETY: the `Sorter` has set the scratchpad up.
        let (writer, settings) =
            unsafe { (&(*scratchpad::<()>()).writer, &(*scratchpad::<()>()).settings) };
        Self {
            writer: *writer,
            double_bias: settings.double_bias,
            slot_shift: settings.slot_shift,
            color_mask: settings.color_mask(Kind(header as u8)),
            color: 0,
        }
    }

    /// Uses the colour of `record` for the polygons that follow.
    #[inline(always)]
    pub unsafe fn load_color(&mut self, record: *const u32) {
        // SAFETY: the caller has a whole record.
        self.color = unsafe { record.add(1).read() } & self.color_mask;
    }

    /// Adds a polygon whose first three corners are in the GTE. `sum` gives its [`depth_sum`].
    ///
    /// # Safety
    ///
    /// It must have a whole record and vertices in the scratchpad, and its packet must fit.
    #[inline(always)]
    pub unsafe fn add(
        &mut self,
        record: *const u32,
        vertices: Corners,
        normal: Vector,
        sum: impl Fn() -> u32,
    ) {
        let (node, words) = (self.writer.cursor, Packet::<KIND>::WORDS);
        // SAFETY: the caller's promise is passed on.
        unsafe {
            let settings = &(*scratchpad::<()>()).settings;
            let attach = |sum: u32| {
                let slot = sum.wrapping_add_signed(self.double_bias).wrapping_shr(self.slot_shift);
                self.writer.attach(slot, node, words);
            };
            let polygon = Polygon::<KIND> { record, vertices, color: self.color, normal };
            if FOGGED {
                let sum = sum();
                polygon.write_fogged(node, settings, sum / 2, || attach(sum));
            } else {
                polygon.write_clear(node, settings, || attach(sum()));
            }
            self.writer.cursor = node.add(1 + words);
        }
    }

    /// Stores the cursor in the scratchpad again.
    #[inline(always)]
    pub unsafe fn finish(self) {
        // SAFETY: as in `new`.
        unsafe { (*scratchpad::<()>()).writer.cursor = self.writer.cursor };
    }
}

/// A [`Loop`](super::scratchpad::Loop) for any faces.
#[inline(always)]
pub unsafe fn faces<const KIND: u8, const FOGGED: bool>(
    start: *const u32,
    end: *const u32,
    header: u32,
) -> *const u32 {
    let record_words = Packet::<KIND>::RECORD;
    // SAFETY: only whole records are read, and the caller vouches for the rest.
    unsafe {
        let mut after = start.wrapping_add(record_words);
        let mut next = if after <= end { start.read() } else { return end };
        let mut run = RunWriter::<KIND, FOGGED>::new(header);
        loop {
            let record = after.sub(record_words);
            let vertices = corners::<KIND>(scratchpad::<()>().cast(), next);
            let area;
            (area, next) = winding(vertices, after);
            if is_front::<KIND>(area, 0, vertices[3]) {
                let sum = || depth_sum::<KIND>(|corner| (*vertices[corner]).z);
                run.load_color(record);
                let normal = normal::<KIND>(record, 0);
                run.add(record, vertices, normal, sum);
                if Kind(KIND).is_lit_flat_quad() && normal[1] & HIDES_NEXT != 0 {
                    after = after.wrapping_add(record_words);
                    next = peek(after);
                }
            }
            after = after.wrapping_add(record_words);
            if after > end {
                run.finish();
                return end;
            }
        }
    }
}
