//! Telling a palette engine what others write to its rows.
//!
//! An engine keeps its originals in RAM, so its next upload would wipe rows that were permuted
//! after it read them. It watches their lease instead, and takes up what it missed.

use core::cmp::Ordering;
use core::ops::Range;

use super::error::VramError;
use super::lease::{index_of, is_granted, Leases, WATCHED};
use crate::clut::{Clut, Lease};
use crate::rect::Rect;

/// What was written to a palette's rows since its engine last looked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewrite(u16);

const PERMUTED: u16 = 0x8000;
const TOP_ROW: u16 = 0x4000;
/// Rows were made from one that is not the top one, as in a block of many CLUTs.
const FROM_LOWER: u16 = 0x2000;
/// How many rows from the top reach to the last one that a family was written to.
const ROWS: u16 = 0x03FF;

impl Rewrite {
    /// Whether nothing was.
    pub const fn is_none(self) -> bool {
        self.0 == 0
    }

    /// Whether its top row was permuted into the rows beneath.
    pub const fn is_permuted(self) -> bool {
        self.0 & PERMUTED != 0
    }

    /// The rows that were written in any other way, where the top one is 0.
    pub const fn rows(self) -> Range<u16> {
        (self.0 & TOP_ROW == 0) as u16..self.0 & ROWS
    }
}

impl Leases {
    /// Zero if `clut` is live, has `rows` spare rows (at most 511) and no engine watches it, so that
    /// they can be written with no more ado. Results can be joined with `|`, which needs no branch.
    #[inline(always)]
    pub fn doubts(self, clut: Clut, rows: u16) -> u32 {
        (self.entry(clut).get() ^ clut.lease().0) | u32::from(clut.spare_rows() < rows)
    }

    /// Checks that `rows` rows beneath `clut` may be written.
    #[inline(always)]
    pub fn check(self, clut: Clut, rows: u16) -> Result<(), VramError> {
        match clut {
            _ if !self.is_live(clut) => Err(VramError::Freed),
            _ if clut == Clut::NONE => Err(VramError::NoClut),
            _ if clut.spare_rows() < rows => Err(VramError::NoRoomBeneath),
            _ => Ok(()),
        }
    }

    /// Tells any engine that `rows` rows beneath `clut` are about to be made from it: its other
    /// channel orders if `permuted`, or else a family.
    #[inline(always)]
    pub fn announce(self, clut: Clut, rows: u16, permuted: bool) {
        if let Some(note) = self.counters.note_rewrite.get() {
            note(self, clut, rows, permuted);
        }
    }

    /// `clut` with a lease on just its own rows, from which [`Self::take_rewrite`] hears of writes.
    pub(crate) fn watch(self, clut: Clut) -> Result<Clut, VramError> {
        let (clut, rect) = (self.find_or_grant(clut)?, clut.block_rect());
        // A writer holds whichever lease it was allocated with, which may cover more rows.
        for (lease, rows) in self.entries() {
            if is_granted(lease) && rows.overlaps(rect) {
                lease.set(lease.get() | WATCHED);
            }
        }
        self.take_rewrite(clut);
        self.counters.note_rewrite.set(Some(Self::note_rewrite));
        Ok(clut)
    }

    /// `clut` with the lease that there is on just its rows, or else a new one.
    pub(super) fn find_or_grant(self, clut: Clut) -> Result<Clut, VramError> {
        let rect = clut.block_rect();
        match self.entries().find(|&(lease, rows)| is_granted(lease) && rows == rect) {
            Some((lease, _)) => Ok(clut.with_lease(Lease(lease.get() & !WATCHED))),
            None => self.grant(clut),
        }
    }

    /// What was written to a watched `clut` since the last call.
    pub(crate) fn take_rewrite(self, clut: Clut) -> Rewrite {
        Rewrite(self.table.rewrites[index_of(clut)].take())
    }

    /// A number that moves on whenever a watched lease ends or is rewritten.
    #[inline(always)]
    pub(crate) fn changes(self) -> u32 {
        self.counters.changes.get()
    }

    fn note_rewrite(self, source: Clut, rows: u16, permuted: bool) {
        let (top, written) =
            (source.y(), Rect::new(source.x(), source.y() + 1, source.entries(), rows));
        for ((lease, rows), rewrite) in self.entries().zip(&self.table.rewrites) {
            if lease.get() & WATCHED == 0 || !rows.overlaps(written) {
                continue;
            }
            let (flags, before) = (rewrite.get() & !ROWS, rewrite.get() & ROWS);
            let reached = before.max(rows.height.min(written.y + written.height - rows.y));
            rewrite.set(match rows.y.cmp(&top) {
                Ordering::Less => flags | FROM_LOWER | before,
                Ordering::Equal if permuted => flags | PERMUTED | before,
                Ordering::Equal => flags | reached,
                Ordering::Greater => flags | TOP_ROW | reached,
            });
            self.count_change();
        }
    }
}
