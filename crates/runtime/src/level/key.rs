//! The constants of a manifest that is on the disc.

use core::fmt;
use core::marker::PhantomData;

/// Names a `T` of the level `L`: `level[caves::HERO]`.
pub struct Key<L, T: ?Sized> {
    number: u16,
    palette_room: usize,
    names: PhantomData<fn(&L) -> &T>,
}

impl<L, T: ?Sized> Key<L, T> {
    #[doc(hidden)]
    pub const fn new(number: u16, palette_room: usize) -> Self {
        Self { number, palette_room, names: PhantomData }
    }

    /// The colours that a palette engine needs for all of its palettes, as [`palettes!`](crate::palettes) asks.
    pub const fn palette_room(&self) -> usize {
        self.palette_room
    }

    #[doc(hidden)]
    #[inline(always)]
    pub const fn number(self) -> u16 {
        self.number
    }
}

impl<L, T: ?Sized> Clone for Key<L, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L, T: ?Sized> Copy for Key<L, T> {}

impl<L, T: ?Sized> fmt::Debug for Key<L, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Key({})", self.number)
    }
}
