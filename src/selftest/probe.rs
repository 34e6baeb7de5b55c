//! What a check works with: the console, some VRAM, a stopwatch and comparisons.

use core::fmt;

use clutch::{Clut, Console, Depth, Error, Frame, Rect, Rgb, PERMUTED_ROWS};

/// The size of [`Probe::cells`].
pub const CELLS: (u16, u16) = (64, 32);
/// An odd number of small CLUTs goes in DMA blocks of another size, and so many go in two parts.
pub const ENTRIES: usize = 25 * 16;
/// What a probing frame starts as, and the colour word that makes.
pub const BACKDROP: (Rgb, u16) = (Rgb::new(0, 0, 8), word(0, 0, 1));

/// The colour word of three channels from 0 to 31.
pub const fn word(red: u16, green: u16, blue: u16) -> u16 {
    red | (green << 5) | (blue << 10)
}

/// Why a check did not pass.
#[derive(Clone, Copy)]
pub enum Fault {
    /// Value number `index` of `what` is wrong.
    Differs { what: &'static str, index: usize, found: u16, known: u16 },
    /// A number of cycles is out of bounds.
    Time { what: &'static str, cycles: u32 },
    /// A call failed.
    Failed(&'static str),
    /// The thing to check is not there, which is no failure.
    NothingToCheck,
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::Failed(error.into().message())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Differs { what, index, found, known } => {
                write!(f, "{what} {index} is {found:04X}, not {known:04X}")
            }
            Self::Time { what, cycles } => write!(f, "{what} took {cycles} cycles"),
            Self::Failed(cause) => f.write_str(cause),
            Self::NothingToCheck => Ok(()),
        }
    }
}

/// Compares each value with the known one for its index.
pub fn expect(
    what: &'static str,
    found: &[u16],
    known: &dyn Fn(usize) -> u16,
) -> Result<(), Fault> {
    match found.iter().enumerate().find(|&(index, &found)| found != known(index)) {
        Some((index, &found)) => Err(Fault::Differs { what, index, found, known: known(index) }),
        None => Ok(()),
    }
}

/// Cells that start on a word boundary, so that DMA can move them.
#[repr(align(4))]
pub struct Aligned<const N: usize>(pub [u16; N]);

impl<const N: usize> Aligned<N> {
    pub fn of(value: impl Fn(usize) -> u16) -> Self {
        Self(core::array::from_fn(value))
    }
}

/// A different word for each index, with every bit in use.
pub fn pattern(index: usize) -> u16 {
    (index as u16).wrapping_mul(40_503) ^ 0x5A5A
}

pub struct Probe<'a> {
    pub console: &'a mut Console,
    /// Room for a texture.
    pub cells: Rect,
    /// Room for [`ENTRIES`], and five rows beneath.
    pub rows: Rect,
    pub cycles: u32,
    /// What a check has learnt of the console, in up to 16 letters.
    pub finding: Option<&'static str>,
}

impl<'a> Probe<'a> {
    pub fn new(console: &'a mut Console) -> Result<Self, Error> {
        let vram = console.vram();
        let cells = vram.allocate_texture(CELLS.0, CELLS.1, Depth::Sixteen)?;
        let rows = vram.allocate(ENTRIES as u16, 1 + PERMUTED_ROWS);
        let rows = rows.inspect_err(|_| vram.free(cells))?;
        Ok(Self { console, cells, rows, cycles: 0, finding: None })
    }

    /// Wipes its VRAM, so that no check passes on what an earlier one left.
    pub fn reset(&mut self) -> Result<(), Fault> {
        (self.cycles, self.finding) = (0, None);
        let blank = Aligned([0x1234; 6 * ENTRIES]);
        for rect in [self.cells, self.rows] {
            self.console.gpu().load_image(rect, &blank.0[..rect.area()])?;
        }
        Ok(())
    }

    /// The CLUT that starts `column` entries into [`Self::rows`].
    pub fn clut(&self, column: u16, depth: Depth) -> Result<Clut, Fault> {
        Ok(Clut::new(self.rows.x + column, self.rows.y, depth, PERMUTED_ROWS)?)
    }

    /// Runs `work`, and counts its cycles toward the check's.
    pub fn timed<R>(&mut self, work: impl FnOnce(&mut Console) -> R) -> R {
        self.console.gpu().wait();
        let stopwatch = self.console.stopwatch();
        let result = work(self.console);
        self.cycles += stopwatch.cycles();
        result
    }

    /// Draws a frame over the backdrop, and counts the cycles of building it.
    pub fn draw(&mut self, draw: &mut dyn FnMut(&mut Frame)) {
        let (size, stopwatch) = (self.console.size(), self.console.stopwatch());
        let mut frame = self.console.frame();
        frame.rect((0, 0), size, BACKDROP.0);
        draw(&mut frame);
        self.cycles += stopwatch.cycles();
    }

    /// `N` pixels of the last frame, from (`x`, `y`) to the right.
    pub fn pixels<const N: usize>(&mut self, x: u16, y: u16) -> Result<[u16; N], Fault> {
        let (frame, mut pixels) = (self.console.last_frame(), [0; N]);
        let row = Rect::new(frame.x + x, frame.y + y, N as u16, 1);
        self.console.gpu().store_image(row, &mut pixels)?;
        Ok(pixels)
    }
}

impl Drop for Probe<'_> {
    fn drop(&mut self) {
        for rect in [self.cells, self.rows] {
            self.console.vram().free(rect);
        }
    }
}
