//! Reading and writing VRAM.

use bytemuck::{NoUninit, Pod};
use clutch_core::clut::{Clut, Looks, PERMUTED_ROWS};
use clutch_core::color::Color;
use clutch_core::order::permute_pair;
use clutch_core::rect::Rect;
use clutch_core::vram::{Allocator, Leases, Machine, VramError};

use crate::hw::{cpu, dma, gpu};
use crate::video::leases::leases;
use crate::video::transfer::Transfer;
use crate::Error;

/// Which VRAM is in use. A [`Console`](crate::Console) has one, and a game with its own frame loop
/// makes its own.
pub type Vram = Allocator<Gpu>;

/// A handle on VRAM, for a [`Console`](crate::Console) game or one with its own frame loop.
///
/// Every call first waits for the frame in flight, and returns when its work is done. It leaves
/// the GPU's settings as it found them, and its texture and CLUT caches empty.
///
/// ```no_run
/// use clutch::{Color, Error, Gpu, Rect, Vram};
///
/// fn place_own_palette(gpu: &mut Gpu, vram: &mut Vram, colors: &[Color; 16]) -> Result<(), Error> {
///     let place = Rect::new(960, 0, 16, 1);
///     vram.reserve(place)?;
///     gpu.load_image(place, colors)
/// }
/// ```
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
        Ok(load_bytes(rect, bytemuck::must_cast_slice(data))?)
    }

    /// Reads `rect` into `data`, laid out as for [`Self::load_image`].
    #[inline]
    pub fn store_image<T: Pod>(&mut self, rect: Rect, data: &mut [T]) -> Result<(), Error> {
        Ok(store_bytes(rect, bytemuck::must_cast_slice_mut(data))?)
    }

    /// Reads `clut` back from VRAM, and writes its five other channel orders to the rows beneath.
    ///
    /// It fails, and writes nothing, if the CLUT was freed or five rows are not reserved there. If
    /// a palette engine holds those rows, they become its originals.
    #[inline]
    pub fn permute(&mut self, clut: Clut) -> Result<Looks, Error> {
        let position = if doubts(clut) == 0 { position(clut) } else { prepare(clut)? };
        permute_run(position, clut.entries().into());
        Ok(clut.looks())
    }

    /// As [`Self::permute`] for each of `cluts`; [`Clut::looks`] then names the rows.
    ///
    /// CLUTs that lie side by side, as the allocator places them, move as one rectangle. If one
    /// is refused, nothing is written.
    pub fn permute_all(&mut self, cluts: &[Clut]) -> Result<(), Error> {
        let mut doubted = 0;
        let (mut width, mut later) = first_run(cluts, |clut| doubted |= doubts(clut));
        if later.iter().fold(doubted, |doubted, &clut| doubted | doubts(clut)) != 0 {
            prepare_all(cluts)?;
        }
        let mut run = cluts;
        while let Some(&first) = run.first() {
            permute_run(position(first), width);
            run = later;
            (width, later) = first_run(run, drop);
        }
        Ok(())
    }

    /// Writes `colors`, which must be one row's, to `clut` and to each of its spare rows. So a spare
    /// row shows the original until something else fills it.
    #[inline(never)]
    pub(crate) fn fill_rows(&mut self, clut: Clut, colors: &[Color]) {
        let mut row = clut.rect();
        for _ in 0..1 + clut.spare_rows() {
            // It cannot fail, as a CLUT lies inside VRAM.
            let _ = self.load_image(row, colors);
            row.y += 1;
        }
    }
}

impl Machine for Gpu {
    #[inline(always)]
    fn leases() -> Leases {
        leases()
    }

    fn fill_spare_rows(clut: Clut) {
        let (mut gpu, mut words) = (Self::new(), [0_u32; 128]);
        let row = &mut bytemuck::must_cast_slice_mut(&mut words)[..clut.entries().into()];
        if gpu.store_image(clut.rect(), row).is_ok() {
            gpu.fill_rows(clut, row);
        }
    }
}

/// The quick test, which is zero in the usual case.
#[inline(always)]
fn doubts(clut: Clut) -> u32 {
    leases().doubts(clut, PERMUTED_ROWS)
}

/// Checks a CLUT that failed the quick test, and tells any engine. It returns the position, which
/// saves the caller from keeping it in a register.
#[cold]
#[inline(never)]
fn prepare(clut: Clut) -> Result<u32, VramError> {
    leases().check(clut, PERMUTED_ROWS)?;
    leases().announce(clut, PERMUTED_ROWS, true);
    Ok(position(clut))
}

#[cold]
#[inline(never)]
fn prepare_all(cluts: &[Clut]) -> Result<(), VramError> {
    cluts.iter().try_for_each(|&clut| leases().check(clut, PERMUTED_ROWS))?;
    cluts.iter().try_for_each(|&clut| prepare(clut).map(drop))
}

/// The width in cells of the first CLUTs that are of one shape and lie side by side, and the CLUTs
/// after them. Each of the former is shown to `visit`.
#[inline(always)]
fn first_run(cluts: &[Clut], mut visit: impl FnMut(Clut)) -> (u32, &[Clut]) {
    let Some(&first) = cluts.first() else { return (0, cluts) };
    let mut count = 0;
    for (&clut, expected) in cluts.iter().zip(first.side_by_side()) {
        if clut != expected {
            break;
        }
        visit(clut);
        count += 1;
    }
    (count as u32 * u32::from(first.entries()), &cluts[count..])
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

/// Why a transfer was refused. Unlike an [`Error`], it is returned in a register.
enum Misfit {
    Rect,
    Length,
}

impl From<Misfit> for Error {
    #[inline(always)]
    fn from(misfit: Misfit) -> Self {
        match misfit {
            Misfit::Rect => VramError::BadRect.into(),
            Misfit::Length => Self::WrongLength,
        }
    }
}

/// The bytes that `rect` holds, if a buffer of `len` bytes matches it.
#[inline(always)]
fn checked_len(rect: Rect, len: usize) -> Result<usize, Misfit> {
    let needed = 2 * rect.area();
    if !rect.is_valid() {
        Err(Misfit::Rect)
    } else if len < needed || len > needed + needed % 4 {
        Err(Misfit::Length)
    } else {
        Ok(needed)
    }
}

#[inline(never)]
fn load_bytes(rect: Rect, bytes: &[u8]) -> Result<(), Misfit> {
    let len = checked_len(rect, bytes.len())?;
    Transfer::begin().upload(rect, &bytes[..len]);
    Ok(())
}

fn store_bytes(rect: Rect, bytes: &mut [u8]) -> Result<(), Misfit> {
    let len = checked_len(rect, bytes.len())?;
    Transfer::begin().download(rect, &mut bytes[..len]);
    Ok(())
}
