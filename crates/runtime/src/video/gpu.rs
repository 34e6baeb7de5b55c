//! Reading and writing VRAM.

use bytemuck::{NoUninit, Pod};
use clutch_core::clut::{Clut, Looks, PERMUTED_ROWS};
use clutch_core::order::permute_pair;
use clutch_core::rect::Rect;
use clutch_core::vram::VramError;

use crate::hw::{cpu, dma, gpu};
use crate::video::transfer::Transfer;
use crate::Error;

/// A handle on VRAM, for a [`Console`](crate::Console) game or one with its own frame loop.
///
/// Every call first waits for the frame in flight, and returns when its work is done. It leaves
/// the GPU's settings as it found them, and its texture and CLUT caches empty.
#[derive(Debug)]
pub struct Gpu(());

impl Default for Gpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Gpu {
    /// A handle. This enables the GPU's DMA channels and changes nothing else.
    #[inline]
    pub fn new() -> Self {
        cpu::require_console();
        dma::enable();
        Self(())
    }

    /// Waits until everything sent so far is drawn.
    #[inline]
    pub fn wait(&mut self) {
        gpu::wait_idle();
    }

    /// Writes `data` to `rect`, top row first: two bytes a cell, as colours, words or bytes.
    ///
    /// An odd number of cells may be padded to a whole word. Data that is word-aligned goes by DMA.
    #[inline]
    pub fn load_image<T: NoUninit>(&mut self, rect: Rect, data: &[T]) -> Result<(), Error> {
        load_bytes(rect, bytemuck::must_cast_slice(data))
    }

    /// Reads `rect` into `data`, laid out as for [`Self::load_image`].
    #[inline]
    pub fn store_image<T: Pod>(&mut self, rect: Rect, data: &mut [T]) -> Result<(), Error> {
        store_bytes(rect, bytemuck::must_cast_slice_mut(data))
    }

    /// Reads `clut` back from VRAM, and writes its five other channel orders to the rows beneath.
    ///
    /// It fails, and writes nothing, unless five rows are reserved there.
    #[inline]
    pub fn permute(&mut self, clut: Clut) -> Result<Looks, Error> {
        check_room(clut)?;
        permute_run(position(clut), clut.entries().into());
        Ok(clut.looks())
    }

    /// As [`Self::permute`] for each of `cluts`; [`Clut::looks`] then names the rows.
    ///
    /// CLUTs that lie side by side, as the allocator places them, move as one rectangle. If one
    /// has no room, nothing is written.
    pub fn permute_all(&mut self, cluts: &[Clut]) -> Result<(), Error> {
        cluts.iter().try_for_each(|&clut| check_room(clut))?;
        let mut cluts = cluts.iter().map(|&clut| (position(clut), u32::from(clut.entries())));
        let Some((mut start, mut width)) = cluts.next() else { return Ok(()) };
        for (next, entries) in cluts {
            if next != start + width {
                permute_run(start, width);
                (start, width) = (next, 0);
            }
            width += entries;
        }
        permute_run(start, width);
        Ok(())
    }
}

#[inline(always)]
fn check_room(clut: Clut) -> Result<(), VramError> {
    match clut.spare_rows() {
        PERMUTED_ROWS.. => Ok(()),
        _ if clut == Clut::NONE => Err(VramError::NoClut),
        _ => Err(VramError::NoRoomBeneath),
    }
}

#[inline(always)]
fn position(clut: Clut) -> u32 {
    u32::from(clut.y()) << 16 | u32::from(clut.x())
}

#[inline(always)]
fn permute_run(position: u32, width: u32) {
    match width {
        16 => permute_narrow(position),
        _ => permute_wide(position, width),
    }
}

/// Sixteen entries take less time than fetching an unrolled loop would.
#[inline(never)]
fn permute_narrow(position: u32) {
    Transfer::begin().expand_row::<1>(position, 16, permute_pair);
}

#[inline(never)]
fn permute_wide(position: u32, width: u32) {
    Transfer::begin().expand_row::<8>(position, width, permute_pair);
}

/// The bytes that `rect` holds, if a buffer of `len` bytes matches it.
#[inline(always)]
fn checked_len(rect: Rect, len: usize) -> Result<usize, Error> {
    let needed = 2 * rect.area();
    if !rect.is_valid() {
        Err(VramError::BadRect.into())
    } else if len < needed || len > needed + needed % 4 {
        Err(Error::WrongLength)
    } else {
        Ok(needed)
    }
}

#[inline(never)]
fn load_bytes(rect: Rect, bytes: &[u8]) -> Result<(), Error> {
    let len = checked_len(rect, bytes.len())?;
    Transfer::begin().upload(rect, &bytes[..len]);
    Ok(())
}

fn store_bytes(rect: Rect, bytes: &mut [u8]) -> Result<(), Error> {
    let len = checked_len(rect, bytes.len())?;
    Transfer::begin().download(rect, &mut bytes[..len]);
    Ok(())
}
