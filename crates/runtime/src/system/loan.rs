//! Static buffers that can be lent again and again.

use core::cell::UnsafeCell;
use core::fmt;
use core::ops::{Deref, DerefMut};

use super::shared::Signal;
use crate::hw::cpu;

/// `N` bytes for work in the background, which can use only what is `'static`. They are lent to one
/// user at a time, and come back when the [`Loan`] is dropped, whether the work went well or not.
pub struct Buffer<const N: usize> {
    is_lent: Signal<bool>,
    bytes: UnsafeCell<[u8; N]>,
}

// SAFETY: the console has one thread, and the interrupt handler takes no loan, but only ends them.
unsafe impl<const N: usize> Sync for Buffer<N> {}

impl<const N: usize> Buffer<N> {
    /// A buffer of zeros, which takes no room in the executable.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        Self { is_lent: Signal::new(false), bytes: UnsafeCell::new([0; N]) }
    }

    /// Its bytes as they were last left, or `None` while they are lent.
    pub fn lend(&'static self) -> Option<Loan> {
        if self.is_lent.get() {
            return None;
        }
        self.is_lent.set(true);
        cpu::barrier();
        Some(Loan { bytes: self.bytes.get().cast(), length: N, is_lent: &self.is_lent })
    }
}

/// The bytes of a [`Buffer`], for as long as this is kept.
pub struct Loan {
    bytes: *mut u8,
    length: usize,
    is_lent: &'static Signal<bool>,
}

// SAFETY: it is the only way to its bytes, as a `&'static mut` would be.
unsafe impl Send for Loan {}

impl Loan {
    /// Only the first `length` bytes.
    pub fn truncated(mut self, length: usize) -> Self {
        self.length = self.length.min(length);
        self
    }
}

impl Deref for Loan {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the buffer is static, is at least this long, and has no other loan.
        unsafe { core::slice::from_raw_parts(self.bytes, self.length) }
    }
}

impl DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: as for `deref`.
        unsafe { core::slice::from_raw_parts_mut(self.bytes, self.length) }
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        cpu::barrier();
        self.is_lent.set(false);
    }
}

impl fmt::Debug for Loan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Loan of {} bytes", self.length)
    }
}
