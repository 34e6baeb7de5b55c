//! A file's bytes, where reading past the end is an error that names the place.

use crate::{Error, Result};

#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    pub all: &'a [u8],
    /// What errors call the file.
    pub format: &'static str,
}

impl<'a> Bytes<'a> {
    pub fn damaged(self, cause: impl std::fmt::Display, at: usize) -> Error {
        Error::damaged(self.format, cause, at.min(self.all.len()))
    }

    pub fn slice(self, at: usize, length: usize) -> Result<&'a [u8]> {
        let part = self.all.get(at..).and_then(|rest| rest.get(..length));
        part.ok_or_else(|| self.damaged("it is cut short", at.saturating_add(length)))
    }

    pub fn array<const N: usize>(self, at: usize) -> Result<[u8; N]> {
        self.slice(at, N).map(bytemuck::pod_read_unaligned)
    }

    pub fn u8(self, at: usize) -> Result<u8> {
        Ok(self.slice(at, 1)?[0])
    }

    /// A little-endian number of two bytes.
    pub fn short(self, at: usize) -> Result<usize> {
        Ok(u16::from_le_bytes(self.array(at)?).into())
    }

    /// A little-endian number of four bytes.
    pub fn long(self, at: usize) -> Result<usize> {
        Ok(u32::from_le_bytes(self.array(at)?) as usize)
    }
}
