//! What the BIOS's card manager shows of a file: its title and its icon.

use super::name::Name;
use super::sectors::{copy, tail, Sector, SECTOR_BYTES};
use crate::color::Color;

/// The room for a title, in Shift-JIS.
pub const TITLE_BYTES: usize = 64;
/// An icon's width and height in pixels.
pub const ICON_SIZE: usize = 16;
/// The most frames that an icon can have.
pub const MOST_ICON_FRAMES: usize = 3;

const MARK: &[u8; 2] = b"SC";
const TITLE: usize = 4;
const PALETTE: usize = 0x60;

/// The name, size, title and icon of a save's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label<'a> {
    /// The file's name on the card.
    pub name: Name,
    /// The blocks that a new file takes, from 1 to 15.
    pub blocks: u8,
    /// Up to 64 bytes of Shift-JIS.
    pub title: &'a [u8],
    /// The icon's colours.
    pub palette: [Color; 16],
    /// One to three frames of 16×16 pixels at 4 bits, which is 128 bytes each.
    pub icon: &'a [u8],
}

impl Label<'_> {
    /// The sectors at the start of a file that are kept for its title and icon.
    pub(super) const SECTORS: usize = 1 + MOST_ICON_FRAMES;

    /// The title and the count of icon frames of any file, from its start, if it has them.
    pub fn title_of(file: &[u8]) -> Option<(&[u8], usize)> {
        let header = file.get(..SECTOR_BYTES).filter(|header| header.starts_with(MARK))?;
        let title = header[TITLE..][..TITLE_BYTES].split(|&byte| byte == 0).next()?;
        Some((title, usize::from(header[2] & 3)))
    }

    /// Sector `index` of a file of `blocks` that has this label.
    pub(super) fn sector(&self, index: usize, blocks: usize) -> Sector {
        let mut sector = [0; SECTOR_BYTES];
        if let Some(frame) = index.checked_sub(1) {
            copy(&mut sector, tail(self.icon, frame * SECTOR_BYTES));
            return sector;
        }
        let frames = (self.icon.len() / SECTOR_BYTES).clamp(1, MOST_ICON_FRAMES);
        copy(&mut sector, &[MARK[0], MARK[1], 0x10 + frames as u8, blocks as u8]);
        copy(&mut sector[TITLE..][..TITLE_BYTES], self.title);
        for (place, color) in sector[PALETTE..].chunks_exact_mut(2).zip(&self.palette) {
            copy(place, &color.0.to_le_bytes());
        }
        sector
    }
}
