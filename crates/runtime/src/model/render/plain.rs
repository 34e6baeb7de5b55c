//! The inner loops for polygons that need no clipping, subdividing or change of blend mode.

use clutch_core::model::mesh::layout::Kind;

use super::packet::{depth_sum, is_front, normal, Packet};
use super::scan::Scan;
use super::scratchpad::{scratchpad, GROWTH};
use super::shade::Polygon;

/// Adds the polygons of a run. It reads the settings as it needs them, since most runs are too short to
/// repay saving registers for them.
pub struct RunWriter<const KIND: u8, const FOGGED: bool> {
    cursor: *mut u32,
    color_mask: u32,
}

impl<const KIND: u8, const FOGGED: bool> RunWriter<KIND, FOGGED> {
    /// # Safety
    ///
    /// A `Sorter` must exist, here and in each other call.
    #[inline(always)]
    pub unsafe fn new(header: u32) -> Self {
        const { assert!(Packet::<KIND>::WORDS < GROWTH * Packet::<KIND>::RECORD) };
        // SAFETY: the `Sorter` has set the scratchpad up.
        let scratch = unsafe { &*scratchpad::<()>() };
        Self {
            cursor: scratch.writer.cursor,
            color_mask: scratch.settings.color_mask(Kind(header as u8)),
        }
    }

    /// The first word of the packet for `record`, before lighting.
    #[inline(always)]
    pub unsafe fn color(&self, record: *const u32) -> u32 {
        // SAFETY: the caller has a whole record.
        unsafe { record.add(1).read() & self.color_mask }
    }

    /// Adds a polygon whose first three corners are in the GTE. `sum` gives its [`depth_sum`].
    ///
    /// # Safety
    ///
    /// Its packet must fit.
    #[inline(always)]
    pub unsafe fn add(&mut self, polygon: Polygon<KIND>, sum: impl Fn() -> u32) {
        let (node, words) = (self.cursor, Packet::<KIND>::WORDS);
        // SAFETY: the caller's promise is passed on.
        unsafe {
            let settings = &(*scratchpad::<()>()).settings;
            let attach = |sum: u32| {
                let slot =
                    sum.wrapping_add_signed(settings.double_bias).wrapping_shr(settings.slot_shift);
                (*scratchpad::<()>()).writer.attach(slot, node, words);
            };
            if FOGGED {
                let sum = sum();
                polygon.write_fogged(node, settings, sum / 2, || attach(sum));
            } else {
                polygon.write_clear(node, settings, || attach(sum()));
            }
            self.cursor = node.add(1 + words);
        }
    }

    /// Stores the cursor in the scratchpad again.
    #[inline(always)]
    pub unsafe fn finish(self) {
        // SAFETY: as in `new`.
        unsafe { (*scratchpad::<()>()).writer.cursor = self.cursor };
    }
}

/// A [`PlainLoop`](super::scratchpad::PlainLoop) for any faces.
#[inline(always)]
pub unsafe fn faces<const KIND: u8, const FOGGED: bool>(
    start: *const u32,
    end: *const u32,
    header: u32,
) -> *const u32 {
    // SAFETY: only whole records are read, and the caller vouches for the rest.
    unsafe {
        let (mut scan, mut run) =
            (Scan::new(start, end, Packet::<KIND>::RECORD), RunWriter::<KIND, FOGGED>::new(header));
        while let Some(face) = scan.next() {
            if is_front::<KIND>(face.area, || face.last(), || 0) {
                let (record, depths, last) = (face.record, face.z, face.last());
                let (color, normal) = (run.color(record), normal::<KIND>(record, 0));
                let polygon = Polygon { record, depths, last, color, normal };
                run.add(polygon, || depth_sum::<KIND>(|corner| face.depth(corner)));
            }
        }
        run.finish();
        end
    }
}
