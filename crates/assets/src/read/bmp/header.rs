//! What a BMP's header says, in any of its Windows and OS/2 forms.

use crate::color::Rgba;
use crate::read::packed::{little_endian, Masks};
use crate::{Error, Result};

const FILE_HEADER: usize = 14;
/// OS/2 1.x and Windows 2, whose fields and colours are narrower.
const CORE_HEADER: usize = 12;
/// OS/2 2.x may leave out any field past these.
const SHORTEST_HEADER: usize = 16;
const INFO_HEADER: usize = 40;
const HEADER_WITH_ALPHA_MASK: usize = 56;
const FULL_OS2_HEADER: usize = 64;

/// How the pixels are stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coding {
    /// Indices, or colours in the usual order.
    Plain,
    /// Colours whose channels the file places.
    Masked(Masks),
    Runs,
    Jpeg,
    Png,
}

pub struct Header {
    pub width: usize,
    pub height: usize,
    pub is_top_down: bool,
    pub bits: usize,
    pub coding: Coding,
    /// Empty at more than 8 bits a pixel.
    pub palette: Vec<Rgba>,
    /// The offset of the pixels in the file.
    pub start: usize,
}

pub fn damaged(cause: impl std::fmt::Display, offset: usize) -> Error {
    Error::damaged("BMP", cause, offset)
}

pub fn cut_short(bytes: &[u8]) -> Error {
    damaged("it is cut short", bytes.len())
}

impl Header {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        // An OS/2 array has a header of its own before its first bitmap.
        let info = FILE_HEADER * if bytes.starts_with(b"BA") { 2 } else { 1 };
        let slice = |at: usize, length: usize| {
            bytes.get(at..).and_then(|rest| rest.get(..length)).ok_or_else(|| cut_short(bytes))
        };
        let word = |at: usize| slice(at, 4).map(little_endian);
        let size = word(info)? as usize;
        if size != CORE_HEADER && size < SHORTEST_HEADER {
            return Err(damaged(format!("no kind has a header of {size} bytes"), info));
        }
        let header = slice(info, size)?;
        let field = |at: usize, length: usize| header.get(at..at + length).map_or(0, little_endian);
        let (width, height, bits, entry_size) = match size {
            CORE_HEADER => (field(4, 2), field(6, 2) as i32, field(10, 2) as usize, 3),
            _ => (field(4, 4), field(8, 4) as i32, field(14, 2) as usize, 4),
        };

        // After a short header, the masks lie just where a longer one has them.
        let masks = |count: usize| -> Result<Coding> {
            let mut masks = [0; 4];
            for (channel, mask) in masks.iter_mut().enumerate().take(count) {
                *mask = word(info + INFO_HEADER + 4 * channel)?;
            }
            Ok(if masks == [0; 4] { Coding::Plain } else { Coding::Masked(Masks(masks)) })
        };
        let has_alpha_mask = size >= HEADER_WITH_ALPHA_MASK && size != FULL_OS2_HEADER;
        let (coding, mask_bytes) = match (field(16, 4), bits) {
            (0, 32) if has_alpha_mask && field(52, 4) == Masks::ARGB_8888.0[3] => {
                (Coding::Masked(Masks::ARGB_8888), 0)
            }
            (0, 1 | 2 | 4 | 8 | 16 | 24 | 32 | 64) => (Coding::Plain, 0),
            (1, 8) | (2, 4) => (Coding::Runs, 0),
            (4, 24) if size == FULL_OS2_HEADER => (Coding::Runs, 0),
            (3, 16 | 24 | 32) => (masks(3 + usize::from(has_alpha_mask))?, 12),
            (6, 16 | 24 | 32) => (masks(4)?, 16),
            (4, _) => (Coding::Jpeg, 0),
            (5, _) => (Coding::Png, 0),
            (3, 1) => {
                return Err(Error::new("a BMP with OS/2's fax coding is not read")
                    .help("save it with no compression"));
            }
            (kind, _) => {
                let cause = format!("no kind has compression {kind} at {bits} bits a pixel");
                return Err(damaged(cause, info));
            }
        };

        let table = info + size.max(if mask_bytes > 0 { INFO_HEADER + mask_bytes } else { 0 });
        let is_indexed = (1..=8).contains(&bits);
        let entries = match field(32, 4) as usize {
            0 if is_indexed => 1 << bits,
            declared => declared,
        };
        // Some writers leave the offset at 0, or count only the headers in it.
        let start = match word(info - 4)? as usize {
            start if start > table || start == table && !is_indexed => start,
            _ => table.saturating_add(entries.saturating_mul(entry_size)),
        };
        let table = slice(table, start - table)?.chunks_exact(entry_size);
        let table = table.take(if is_indexed { entries.min(256) } else { 0 });
        Ok(Self {
            width: width as usize,
            height: height.unsigned_abs() as usize,
            is_top_down: height < 0,
            bits,
            coding,
            palette: table.map(|entry| Masks::RGB_888.color(&entry[..3])).collect(),
            start,
        })
    }
}
