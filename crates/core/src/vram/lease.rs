//! Which CLUTs are still their owners'.
//!
//! A [`Clut`] is copied freely, so it can outlive its VRAM, and the next owner often gets the very
//! same place. Each allocation of CLUT rows therefore takes a lease: a number that its `Clut`s
//! carry, and that stands in a table until any of those rows is freed. Whatever writes through a
//! `Clut` looks there first.

use core::cell::Cell;

use super::error::VramError;
use super::map::Vram;
use super::reservation::Reservation;
use crate::clut::{Clut, Lease};
use crate::rect::Rect;

/// How many allocations of CLUT rows there can be at once. All the palettes of one asset are one.
pub const MAX_LEASES: usize = 1024;

// A lease has a serial number above bit 11, its entry's index in bits 2 to 11, and bit 0 set. Its
// entry holds the lease, or one of these even numbers. None of them is `Lease::NONE`.
const VACANT: u32 = 4;
/// The lease has ended, but the allocator has yet to free its rows.
const ABANDONED: u32 = 8;
/// Added to an entry's lease once a palette engine has taken charge of any of its rows.
pub(super) const WATCHED: u32 = 2;
const NEXT_SERIAL: u32 = 4 * MAX_LEASES as u32;

/// The entries of [`Leases`]. They may start as junk, as a guest game's statics do.
#[repr(C)]
pub struct LeaseTable {
    pub(super) leases: [Cell<u32>; MAX_LEASES],
    /// The rows of each, as [`Clut::place`] gives them.
    pub(super) places: [Cell<u32>; MAX_LEASES],
    /// What was written to a watched lease's rows since its engine last looked.
    pub(super) rewrites: [Cell<u16>; MAX_LEASES],
}

impl LeaseTable {
    /// A table of zeros.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self {
            leases: [const { Cell::new(0) }; MAX_LEASES],
            places: [const { Cell::new(0) }; MAX_LEASES],
            rewrites: [const { Cell::new(0) }; MAX_LEASES],
        }
    }
}

type UpdateMap = fn(Leases, &mut Vram);
type NoteRewrite = fn(Leases, Clut, u16, bool);

/// The part of [`Leases`] that must start as [`Self::new`] makes it.
pub struct LeaseCounters {
    /// The entries from here on were never written.
    pub(super) used: Cell<usize>,
    /// No entry before this is vacant.
    first_vacant: Cell<usize>,
    last_serial: Cell<u32>,
    /// Counts the leases that were granted on rows that had none.
    claims: Cell<u32>,
    /// Counts the leases that ended and the rewrites, so that an engine can see at once that there
    /// were none.
    pub(super) changes: Cell<u32>,
    reservations: Cell<Option<&'static Reservation>>,
    // These two are pointers so that a game links their code only if it can need it.
    update_map: Cell<Option<UpdateMap>>,
    pub(super) note_rewrite: Cell<Option<NoteRewrite>>,
}

impl LeaseCounters {
    /// No lease has been granted yet.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self {
            used: Cell::new(0),
            first_vacant: Cell::new(0),
            last_serial: Cell::new(1),
            claims: Cell::new(0),
            changes: Cell::new(0),
            reservations: Cell::new(None),
            update_map: Cell::new(None),
            note_rewrite: Cell::new(None),
        }
    }
}

/// The leases of one machine's VRAM, which its allocator, transfers and palette engines share.
#[derive(Clone, Copy)]
pub struct Leases {
    /// How much of the table is in use.
    pub counters: &'static LeaseCounters,
    /// The entries.
    pub table: &'static LeaseTable,
}

impl Leases {
    /// Whether `clut` may still be written. One that no allocator made always may.
    #[inline]
    pub fn is_live(self, clut: Clut) -> bool {
        clut.lease() == Lease::NONE || self.entry(clut).get() & !WATCHED == clut.lease().0
    }

    /// Keeps every allocator out of the cells of `reservation`.
    pub fn reserve(self, reservation: &'static mut Reservation) {
        reservation.next = self.counters.reservations.get();
        self.counters.reservations.set(Some(reservation));
        self.counters.update_map.set(Some(Self::apply_to));
    }

    /// `rows`, with a new lease on it and its spare rows.
    #[inline(always)]
    pub(super) fn grant(self, rows: Clut) -> Result<Clut, VramError> {
        let LeaseCounters { used, first_vacant, last_serial, claims, .. } = self.counters;
        let mut index = first_vacant.get();
        while index < used.get() && self.table.leases[index % MAX_LEASES].get() != VACANT {
            index += 1;
        }
        let entry = self.table.leases.get(index).ok_or(VramError::TooManyCluts)?;
        used.set(used.get().max(index + 1));
        first_vacant.set(index + 1);
        claims.set(claims.get().wrapping_add((rows.lease() == Lease::NONE).into()));
        last_serial.set(last_serial.get().wrapping_add(NEXT_SERIAL));
        entry.set(last_serial.get() | (index as u32) << 2);
        self.table.places[index].set(rows.place());
        Ok(rows.with_lease(Lease(entry.get())))
    }

    /// How many leases have been granted on rows that had none.
    #[inline(always)]
    pub(super) fn claims(self) -> u32 {
        self.counters.claims.get()
    }

    /// Ends every lease that has a cell in `rect`.
    #[inline]
    pub(super) fn end_within(self, rect: Rect) {
        self.counters.first_vacant.set(0);
        for (lease, rows) in self.entries() {
            if rows.overlaps(rect) && lease.replace(VACANT) & WATCHED != 0 {
                self.count_change();
            }
        }
    }

    /// Ends the lease of `clut`, for an owner that has no allocator at hand. The allocator frees
    /// the rows when it is next used.
    pub(crate) fn abandon(self, clut: Clut) {
        self.end_within(clut.family_rect());
        self.entry(clut).set(ABANDONED);
        self.counters.update_map.set(Some(Self::apply_to));
    }

    /// Frees the abandoned rows in `map`, and marks the reserved cells.
    #[inline(always)]
    pub(super) fn update(self, map: &mut Vram) {
        if let Some(update) = self.counters.update_map.get() {
            update(self, map);
        }
    }

    fn apply_to(self, map: &mut Vram) {
        for (lease, rows) in self.entries().filter(|(lease, _)| lease.get() == ABANDONED) {
            lease.set(VACANT);
            self.counters.first_vacant.set(0);
            map.free(rows);
        }
        self.reserved().for_each(|rect| map.mark(rect, true));
    }

    pub(super) fn reserved(self) -> impl Iterator<Item = Rect> {
        core::iter::successors(self.counters.reservations.get(), |reservation| reservation.next)
            .flat_map(|reservation| reservation.rects.iter().copied())
    }

    /// Each entry that was ever written, and the rows that it was last granted.
    #[inline(always)]
    pub(super) fn entries(self) -> impl Iterator<Item = (&'static Cell<u32>, Rect)> {
        (0..self.counters.used.get()).map(move |index| {
            let place = self.table.places[index % MAX_LEASES].get();
            (&self.table.leases[index % MAX_LEASES], Clut::at(place).block_rect())
        })
    }

    #[inline(always)]
    pub(super) fn entry(self, clut: Clut) -> &'static Cell<u32> {
        &self.table.leases[index_of(clut)]
    }

    #[inline(always)]
    pub(super) fn count_change(self) {
        self.counters.changes.set(self.counters.changes.get().wrapping_add(1));
    }
}

#[inline(always)]
pub(super) fn index_of(clut: Clut) -> usize {
    (clut.lease().0 >> 2) as usize % MAX_LEASES
}

/// Whether an entry holds a lease.
#[inline(always)]
pub(super) fn is_granted(entry: &Cell<u32>) -> bool {
    entry.get() & 1 != 0
}
