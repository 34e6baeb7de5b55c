//! Copies of paths, which outlive the call that named them.

use core::fmt;

use bytemuck::{Pod, Zeroable};

/// The longest path that ISO 9660 allows.
pub const MOST_BYTES: usize = 255;

/// A length, and then up to `N - 1` bytes of the end of a path.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Path<const N: usize>([u8; N]);

impl<const N: usize> Path<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// Keeps the end of `path`. A byte beyond ASCII, which no name on a disc has, becomes `?`.
    pub fn set(&mut self, path: &[u8]) {
        let end = &path[path.len().saturating_sub(N - 1)..];
        for (kept, &byte) in self.0[1..].iter_mut().zip(end) {
            *kept = if byte.is_ascii() { byte } else { b'?' };
        }
        self.0[0] = end.len() as u8;
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0[1..].get(..self.0[0].into()).unwrap_or_default()
    }
}

impl<const N: usize> fmt::Debug for Path<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_bytes().iter().try_for_each(|&byte| fmt::Write::write_char(f, byte.into()))
    }
}
