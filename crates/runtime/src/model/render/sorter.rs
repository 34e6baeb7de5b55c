//! An ordering table, together with the scratchpad that drawing into it works from.

use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};
use core::ptr;

use clutch_core::model::mesh::layout::{Kind, CLUSTER_VERTICES};

use super::groups::{shades, GroupWriter};
use super::scratchpad::{scratchpad, Scratchpad, TableWriter, Walk, SCRATCHPAD_BYTES};
use super::{careful, indexed, project, walk, Context, Projected, Settings, Workspace, LAYERS};
use crate::video::ordering::OrderingTable;

/// Sorts packets by depth, and keeps an `S` in the scratchpad, which reads seven times as fast as
/// RAM. Only one can be in use, since there is only one frame for a table to borrow.
pub struct Sorter<'a, S> {
    table: OrderingTable<'a>,
    pub(super) context: Context<S>,
}

impl<'a, S: Copy> Sorter<'a, S> {
    /// `table` has a power of two of slots for depths, and then [`LAYERS`] more.
    pub fn new(table: OrderingTable<'a>, settings: Settings, state: S) -> Self {
        // A host, which only checks this code, has wider pointers.
        const { assert!(cfg!(not(target_os = "psx")) || size_of::<Scratchpad<S>>() <= SCRATCHPAD_BYTES) };
        assert!(table.last_slot >= LAYERS);
        let (slots, mask) = (table.slots, (table.last_slot - LAYERS) as u32 * 4);
        let (cursor, end) = (table.packets.cursor, table.packets.end);
        // SAFETY: everything fits the scratchpad, and nothing else in the runtime uses that.
        unsafe {
            let scratch = scratchpad::<S>();
            (&raw mut (*scratch).writer).write(TableWriter {
                cursor,
                end,
                slots,
                slot_mask: mask,
                depth_slots: slots,
                depth_mask: mask,
            });
            (&raw mut (*scratch).settings).write(settings);
            (&raw mut (*scratch).walk).write(Walk {
                loops: &walk::LOOPS[0],
                mesh_end: ptr::null(),
                cluster_end: ptr::null(),
                run: ptr::null(),
            });
            (&raw mut (*scratch).state).write(state);
        }
        Self { table, context: Context(PhantomData) }
    }
}

impl<S> Deref for Sorter<'_, S> {
    type Target = Context<S>;

    #[inline(always)]
    fn deref(&self) -> &Context<S> {
        &self.context
    }
}

impl<S> DerefMut for Sorter<'_, S> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Context<S> {
        &mut self.context
    }
}

impl<S> Drop for Sorter<'_, S> {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `new` wrote the writer.
        let writer = unsafe { &(*scratchpad::<S>()).writer };
        (self.table.packets.cursor, self.table.packets.end) = (writer.cursor, writer.end);
    }
}

impl<S: Copy> Sorter<'_, S> {
    /// Transforms and projects `triples` of vertices, and leaves them with no flags.
    #[inline(always)]
    pub fn project(&mut self, triples: &[u32]) {
        // SAFETY: this is the `Sorter`.
        unsafe { project::project(triples) }
    }

    /// The vertices of the cluster last projected; the rest are stale.
    #[inline(always)]
    pub fn vertices(&mut self) -> &mut [Projected; CLUSTER_VERTICES] {
        // SAFETY: `self` stands for the scratchpad, and any bits make a vertex.
        unsafe { &mut (*scratchpad::<S>()).vertices }
    }

    /// The same memory as [`Self::vertices`], and the rest of the scratchpad.
    #[inline(always)]
    pub fn workspace(&mut self) -> (&mut Workspace, &mut Context<S>) {
        const { assert!(size_of::<Workspace>() <= size_of::<[Projected; CLUSTER_VERTICES]>()) };
        // SAFETY: as in `vertices`; neither type has padding, and a context leaves this memory alone.
        (unsafe { &mut *scratchpad::<S>().cast() }, &mut self.context)
    }

    /// Draws faces of `kind` from the projected vertices. Returns the records that remain, of which
    /// the first needs cutting, is of a kind that has no loop, or may not fit the packet space.
    #[inline(always)]
    pub fn draw_carefully<'r>(&mut self, kind: Kind, records: &'r [u32]) -> &'r [u32] {
        let Some(Some(faces)) = careful::LOOPS.get(usize::from(kind.0 & 63)) else {
            return records;
        };
        let all = records.as_ptr_range();
        // SAFETY: `self` shows that the scratchpad is set up, and a loop stops within the range.
        unsafe {
            let stop = faces(all.start, all.end, self.settings().color_mask(kind));
            core::slice::from_raw_parts(stop, all.end.offset_from(stop) as usize)
        }
    }

    /// Starts on the groups of an indexed cluster.
    #[inline(always)]
    pub fn group_writer(&mut self) -> (GroupWriter<'_>, &Context<S>) {
        // SAFETY: it borrows this, the `Sorter`.
        (unsafe { GroupWriter::new(self.settings().tint) }, &self.context)
    }

    /// The colour of one of the shades last worked out.
    #[inline(always)]
    pub fn shade(&self, index: u8) -> u32 {
        // SAFETY: this is the `Sorter`.
        unsafe { shades().add(index.into()).read() }
    }

    /// As [`Self::draw_carefully`], for indexed records. Unless it `is_careful`, it ignores the flags
    /// of vertices, the edges of the screen, fog, mirroring and the prefix.
    #[inline(always)]
    pub fn draw_indexed<'r>(
        &mut self,
        kind: Kind,
        is_careful: bool,
        records: &'r [u32],
    ) -> &'r [u32] {
        let all = records.as_ptr_range();
        let is_tight =
            self.writer().cursor.wrapping_add(indexed::GROWTH * records.len()) >= self.writer().end;
        // SAFETY: as in `draw_carefully`, and a careful loop checks for room.
        unsafe {
            let stop = indexed::loop_for(kind, is_careful | is_tight)(all.start, all.end);
            core::slice::from_raw_parts(stop, all.end.offset_from(stop) as usize)
        }
    }

    /// Projects and draws `clusters`, or returns false if there may be no room. `bind` is given
    /// each textured run's first two words, to change the settings by.
    #[inline(always)]
    pub fn draw_plain(
        &mut self,
        clusters: &[u32],
        bind: impl Fn(&mut Context<S>, u32, u32),
    ) -> bool {
        // SAFETY: this is the `Sorter`.
        unsafe { walk::draw(&mut self.context, clusters, bind) }
    }
}
