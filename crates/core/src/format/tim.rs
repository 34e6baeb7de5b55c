//! The TIM image format.

use core::fmt;

use crate::art::Depth;
use crate::rect::Rect;

/// The first word of a TIM.
pub const MAGIC: u32 = 0x10;
/// The flag that announces a CLUT block.
pub const HAS_CLUT: u32 = 8;
/// The bytes before a block's cells: its length and its rectangle.
pub const BLOCK_HEADER: usize = 12;

/// The bits in a TIM's pixel. The discriminant is the file's code for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    /// Indices into 16 colours.
    Four,
    /// Indices into 256 colours.
    Eight,
    /// Colour words.
    Sixteen,
    /// Red, green and blue bytes, which the GPU can display but not draw.
    TwentyFour,
}

impl Mode {
    /// Every mode, in the order of its code.
    pub const ALL: [Self; 4] = [Self::Four, Self::Eight, Self::Sixteen, Self::TwentyFour];

    /// 4, 8, 16 or 24.
    pub const fn bits(self) -> u8 {
        [4, 8, 16, 24][self as usize]
    }

    /// The depth to draw it at, unless it is 24-bit.
    pub const fn depth(self) -> Option<Depth> {
        [Some(Depth::Four), Some(Depth::Eight), Some(Depth::Sixteen), None][self as usize]
    }
}

/// Why bytes are not a TIM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimError {
    /// The first word is not [`MAGIC`].
    NotTim,
    /// The depth code is 4 ("mixed") or above, which gives no pixel width.
    MixedDepth,
    /// The header or block that starts at this offset passes the end of the file.
    Truncated(usize),
    /// It has neither pixels nor colours.
    Empty,
}

impl TimError {
    /// The cause, in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::NotTim => "not a TIM file",
            Self::MixedDepth => "the TIM's depth is not 4, 8, 16 or 24 bits",
            Self::Truncated(_) => "the TIM ends inside a block",
            Self::Empty => "the TIM has neither pixels nor a CLUT",
        }
    }

    /// The offset of the fault, in bytes.
    pub const fn offset(self) -> usize {
        match self {
            Self::NotTim => 0,
            Self::MixedDepth => 4,
            Self::Empty => 8,
            Self::Truncated(offset) => offset,
        }
    }
}

impl fmt::Display for TimError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for TimError {}

/// A rectangle of cells in a TIM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block<'a> {
    /// Its size in cells, and the place in VRAM that its author chose, which is only a hint.
    pub rect: Rect,
    /// Two bytes for each cell of `rect`, little-endian, top row first.
    pub bytes: &'a [u8],
}

impl<'a> Block<'a> {
    /// The cells, top row first.
    pub fn cells(&self) -> impl Iterator<Item = u16> + 'a {
        self.bytes.chunks_exact(2).map(|cell| u16::from_le_bytes([cell[0], cell[1]]))
    }

    /// Writers often get a block's length wrong, so the size comes from its rectangle.
    fn parse(file: &'a [u8], offset: usize) -> Result<Self, TimError> {
        let split = file.get(offset..).and_then(<[u8]>::split_first_chunk::<BLOCK_HEADER>);
        let (header, rest) = split.ok_or(TimError::Truncated(offset))?;
        let field = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let rect = Rect::new(field(4), field(6), field(8), field(10));
        let bytes = rect.area().checked_mul(2).and_then(|length| rest.get(..length));
        Ok(Self { rect, bytes: bytes.ok_or(TimError::Truncated(offset))? })
    }
}

/// A checked view of a TIM file. The bytes need no alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tim<'a> {
    /// The bits in a pixel.
    pub mode: Mode,
    /// The colours, or an empty block if it has none.
    pub clut: Block<'a>,
    /// The pixels, or an empty block if it holds only colours.
    pub pixels: Block<'a>,
    /// Whatever follows: padding, stray bytes or further TIMs.
    pub rest: &'a [u8],
}

impl<'a> Tim<'a> {
    /// Reads the first TIM in `file`.
    pub fn parse(file: &'a [u8]) -> Result<Self, TimError> {
        if word_at(file, 0) != Some(MAGIC) {
            return Err(TimError::NotTim);
        }
        let flags = word_at(file, 4).ok_or(TimError::Truncated(4))?;
        let mode = *Mode::ALL.get(flags as usize & 7).ok_or(TimError::MixedDepth)?;
        let (mut clut, mut offset) = (Block::default(), 8);
        if flags & HAS_CLUT != 0 {
            clut = Block::parse(file, offset)?;
            offset += clut_length(file, clut);
        }
        let pixels = Block::parse(file, offset)?;
        let rest = file.get(offset + BLOCK_HEADER + pixels.bytes.len()..).unwrap_or_default();
        match clut.bytes.is_empty() && pixels.bytes.is_empty() {
            true => Err(TimError::Empty),
            false => Ok(Self { mode, clut, pixels, rest }),
        }
    }

    /// These pixels with the CLUT of another TIM, such as one that holds only colours.
    #[must_use]
    pub const fn with_clut(self, colors: &Self) -> Self {
        Self { clut: colors.clut, ..self }
    }

    /// The width in pixels.
    pub const fn width(&self) -> usize {
        self.pixels.rect.width as usize * 16 / self.mode.bits() as usize
    }

    /// The height in pixels.
    pub const fn height(&self) -> usize {
        self.pixels.rect.height as usize
    }

    /// The bytes of each palette: at most 16 colours at 4 bits, and otherwise at most 256.
    ///
    /// A palette is a row of the CLUT block, but a wider row holds several side by side, and an
    /// 8-bit palette may be stored as a 16×16 square.
    pub fn palettes(&self) -> impl Iterator<Item = &'a [u8]> + Clone {
        let Rect { width, height, .. } = self.clut.rect;
        let entries = if self.mode == Mode::Four { 16 } else { 256 };
        let square = self.mode == Mode::Eight
            && (width, height) == (16, 16)
            && self.pixels.bytes.iter().any(|&index| index >= 16);
        let row = if square { 256 } else { usize::from(width).max(1) };
        self.clut.bytes.chunks(row * 2).flat_map(move |row| row.chunks(entries * 2))
    }
}

/// How bright, from 0 to 255, entry `index` of 2 or more `entries` is where pixels have no palette.
pub const fn grey_level(index: usize, entries: usize) -> u8 {
    (index * 255 / (entries - 1)) as u8
}

fn word_at(file: &[u8], offset: usize) -> Option<u32> {
    file.get(offset..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// A CLUT block may be padded. Its stated length is believed only when a sound pixel block lies
/// there and none comes straight after the colours.
fn clut_length(file: &[u8], clut: Block) -> usize {
    let exact = BLOCK_HEADER + clut.bytes.len();
    let stated = word_at(file, 8).map_or(exact, |length| (length as usize).min(file.len()));
    let leads_to_pixels = |length: usize| {
        let (block, stated) = (Block::parse(file, 8 + length), word_at(file, 8 + length));
        block.ok().zip(stated).is_some_and(|(block, stated)| {
            (stated as usize).abs_diff(BLOCK_HEADER + block.bytes.len()) < 4
        })
    };
    match stated > exact && !leads_to_pixels(exact) && leads_to_pixels(stated) {
        true => stated,
        false => exact,
    }
}
