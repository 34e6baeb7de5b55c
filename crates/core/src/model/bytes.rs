//! Little-endian fields of a file, at any alignment.

/// A cursor over bytes. Each read is `None` at the end, and then consumes nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(taken)
    }

    #[inline(always)]
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (taken, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(*taken)
    }

    #[inline(always)]
    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    #[inline(always)]
    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    #[inline(always)]
    pub fn i16_triple(&mut self) -> Option<[i16; 3]> {
        Some([self.u16()? as i16, self.u16()? as i16, self.u16()? as i16])
    }

    #[inline(always)]
    pub fn i32_triple(&mut self) -> Option<[i32; 3]> {
        Some([self.u32()? as i32, self.u32()? as i32, self.u32()? as i32])
    }
}
