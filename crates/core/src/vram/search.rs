//! The search for room in the allocator's map.

use core::slice;

use super::error::VramError;
use super::row::{first_gap, is_subset, Row, UNIT};
use crate::art::{Depth, PAGE_TEXELS};
use crate::rect::VRAM_HEIGHT;

pub const ROWS: usize = VRAM_HEIGHT as usize;
const PAGE_STEP: u16 = 64;

/// Where a rectangle may go, and which end of VRAM is tried first.
#[derive(Clone, Copy)]
pub struct Search {
    /// A bit for each unit that its left edge may be at. The same 32 repeat across the row.
    starts: u32,
    /// It may not cross a multiple of this many rows, which is a power of two.
    band: usize,
    /// What an XOR takes to turn a count of rows from the first end into a row.
    mirror: usize,
}

impl Search {
    /// From the top, with the left edge at a multiple of 16.
    pub const ANYTHING: Self = Self { starts: 0x1111_1111, band: ROWS, mirror: 0 };

    /// For `width` by `height` texels: from the top, and within one texture page.
    #[inline]
    pub fn texture(width: u16, height: u16, depth: Depth) -> Result<Self, VramError> {
        if !(1..=PAGE_TEXELS).contains(&width) || !(1..=PAGE_TEXELS).contains(&height) {
            return Err(VramError::BadTextureSize);
        }
        let slack = (depth.cells(PAGE_TEXELS) - depth.cells(width)).min(PAGE_STEP - 1);
        let starts = ((2 << (slack / UNIT)) - 1) * 0x0001_0001;
        Ok(Self { starts, band: PAGE_TEXELS.into(), mirror: 0 })
    }

    /// For CLUTs: from the bottom.
    #[inline]
    pub fn cluts(depth: Depth) -> Result<&'static Self, VramError> {
        match depth {
            Depth::Sixteen => Err(VramError::NoClut),
            _ => Ok(&Self { mirror: ROWS - 1, ..Self::ANYTHING }),
        }
    }

    /// The top left cell of the first fit for `width` cells by `height` rows, neither of which is 0.
    #[inline(always)]
    pub fn first_fit(&self, used: &[Row; ROWS], width: u16, height: u16) -> Option<(u16, u16)> {
        let (units, height) = (usize::from(width).div_ceil(UNIT.into()), usize::from(height));
        let (mut distance, mut passed) = (0, None);
        while distance + height <= ROWS {
            let last = distance + height - 1;
            if distance ^ last >= self.band {
                (distance, passed) = (last & !(self.band - 1), None);
                continue;
            }
            let (near, far) = ((distance ^ self.mirror) % ROWS, (last ^ self.mirror) % ROWS);
            // A first fit rests against something in the row just passed, or it would have fitted
            // a step earlier.
            if passed.is_none_or(|passed| !is_subset(passed, &used[near])) {
                // A row with no gap rules out every place that covers it.
                if first_gap(slice::from_ref(&used[far]), units, self.starts).is_none() {
                    (distance, passed) = (last + 1, None);
                    continue;
                }
                let top = near.min(far);
                if let Some(unit) = first_gap(used.get(top..top + height)?, units, self.starts) {
                    return Some((unit * UNIT, top as u16));
                }
            }
            (distance, passed) = (distance + 1, Some(&used[near]));
        }
        None
    }
}
