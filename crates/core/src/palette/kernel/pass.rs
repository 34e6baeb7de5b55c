//! Running effects one after another over rows of colours.

use core::ops::Range;

use super::super::entries::MAX_ENTRIES;
use super::pair::with_channels;
use super::walk::{self, copy, Ends};
use super::weights::Weights;

/// Room for the widest palette, in pairs.
pub type Buffer = [u32; MAX_ENTRIES / 2];
pub const BUFFER: Buffer = [0; MAX_ENTRIES / 2];

/// Working space: three buffers for a kernel, and one to gather listed entries in.
pub type Scratch = [Buffer; 4];
pub const SCRATCH: Scratch = [BUFFER; 4];

/// Working space in `room`, if it is needed: clearing it costs more than a small palette does.
#[inline(always)]
pub fn spare_if(is_needed: bool, room: &mut Option<Scratch>) -> &mut [Buffer] {
    if is_needed {
        room.insert(SCRATCH)
    } else {
        &mut []
    }
}

/// The loop of colour matrices, built for some hardware.
#[derive(Clone, Copy, Debug)]
pub struct Accelerator(pub(super) fn(&mut Pass, &Weights));

impl Accelerator {
    /// One that runs some form of [`transform`](super::transform::transform).
    pub const fn new(transform: fn(&mut Pass, &Weights)) -> Self {
        Self(transform)
    }
}

/// Rows of one width on their way from originals to results.
pub struct Pass<'p> {
    /// Only read, and only by the first effect. Without it the results change in place.
    pub original: Option<&'p mut [u32]>,
    /// As many pairs as `original` has.
    pub result: &'p mut [u32],
    /// The entries in a whole row.
    pub width: usize,
    pub spare: &'p mut [Buffer],
    pub accelerator: Accelerator,
    /// The pairs of `result` that a kernel works on. If they are not all, there is no `original`.
    pub window: Range<usize>,
    /// For a kernel that minds an entry's place: the chosen colours of `result`, all in one row.
    /// The window just holds them, any other colour in it is put back afterwards, and there is no
    /// `original`.
    pub chosen: Range<usize>,
}

impl<'p> Pass<'p> {
    #[inline(always)]
    pub fn new(
        original: Option<&'p mut [u32]>,
        result: &'p mut [u32],
        width: usize,
        spare: &'p mut [Buffer],
        accelerator: Accelerator,
    ) -> Self {
        Self { window: 0..result.len(), chosen: 0..0, original, result, width, spare, accelerator }
    }

    /// Makes sure that the result is written, even if no effect ran.
    #[inline(always)]
    pub fn finish(&mut self) {
        if let Some(original) = self.original.take() {
            copy(original, self.result);
        }
    }

    /// The pairs to read and those to write, which may be the same.
    #[inline(always)]
    pub fn cells(&mut self) -> Ends<'_> {
        walk::ends(&mut self.original, self.result, &self.window)
    }

    /// Gives each pair the channels that `paint` makes of it, under the colour rules. The result
    /// of `paint` has no flags.
    #[inline(always)]
    pub fn recolor(&mut self, paint: impl Fn(u32) -> u32) {
        walk::map(
            self.cells(),
            #[inline(always)]
            |pair| with_channels(pair, paint(pair)),
        );
    }
}
