//! TIM files.

use clutch_core::rect::{VRAM_HEIGHT, VRAM_WIDTH};
use clutch_core::tim::{BLOCK_HEADER, HAS_CLUT, MAGIC};

use crate::{Converted, Error, Result};

/// The x and y of a cell of VRAM.
type Cell = (u16, u16);

/// Beside two frame buffers of 320×240 at the left of VRAM, and beneath them.
const POSITION: Cell = (320, 0);
const CLUT_POSITION: Cell = (0, 480);

impl Converted {
    /// The first frame as a TIM. One that was read from a TIM keeps its place in VRAM.
    pub fn to_tim(&self) -> Result<Vec<u8>> {
        self.to_tim_at(None, None)
    }

    /// The first frame as a TIM that asks for these cells of VRAM, or for `None` those of
    /// [`Self::to_tim`]. A place from which the pixels or the CLUT pass VRAM's edge is refused.
    pub fn to_tim_at(
        &self,
        position: impl Into<Option<Cell>>,
        clut_position: impl Into<Option<Cell>>,
    ) -> Result<Vec<u8>> {
        let colors: Vec<u16> = self.palettes().iter().flatten().map(|color| color.0).collect();
        let flags = self.mode as u32 | if colors.is_empty() { 0 } else { HAS_CLUT };
        let mut file = [MAGIC, flags].map(u32::to_le_bytes).concat();
        if !colors.is_empty() {
            self.clut_block().write(&mut file, clut_position.into(), &colors)?;
        }
        let cells = self.cells(0, 0, self.image.width(), self.image.height());
        self.pixel_block().write(&mut file, position.into(), &cells)?;
        Ok(file)
    }

    /// A note for each block of its TIM that is larger than VRAM.
    pub fn tim_notes(&self) -> Vec<String> {
        let blocks = [self.pixel_block(), self.clut_block()];
        let large = blocks.iter().filter(|block| !block.fits_at((0, 0)));
        large.map(|block| format!("{}, so they cannot be loaded whole", block.describe())).collect()
    }

    fn pixel_block(&self) -> Block {
        let columns = (self.image.width() * usize::from(self.mode.bits())).div_ceil(16);
        let size = (columns, self.image.height());
        let block = Block { what: "pixels", size, place: POSITION };
        match self.image.tim {
            Some(tim) => Block { place: tim.position, ..block },
            None => block.moved_inside(),
        }
    }

    fn clut_block(&self) -> Block {
        let palettes = self.palettes();
        let size = (palettes.first().map_or(0, Vec::len), palettes.len());
        let block = Block { what: "palettes", size, place: CLUT_POSITION };
        let Some(tim) = self.image.tim.filter(|tim| tim.clut_size != (0, 0)) else {
            return block.moved_inside();
        };
        let (own, place) = ((tim.clut_size.0.into(), tim.clut_size.1.into()), tim.clut_position);
        let area = |(columns, rows): (usize, usize)| columns * rows;
        // A block with palettes side by side keeps its shape, which a game's ids depend on.
        match tim.bits == self.mode.bits() && area(own) == area(size) {
            true => Block { size: own, place, ..block },
            false => Block { place, ..block }.moved_inside(),
        }
    }
}

/// The pixels or the CLUT of a TIM.
struct Block {
    what: &'static str,
    /// Columns and rows of cells.
    size: (usize, usize),
    /// Where it goes unless it is told.
    place: Cell,
}

impl Block {
    fn fits_at(&self, (x, y): Cell) -> bool {
        usize::from(x) + self.size.0 <= VRAM_WIDTH.into()
            && usize::from(y) + self.size.1 <= VRAM_HEIGHT.into()
    }

    /// Moved left and up as far as it would pass VRAM's edges.
    fn moved_inside(self) -> Self {
        let last = |side: u16, cells: usize| usize::from(side).saturating_sub(cells) as u16;
        let x = self.place.0.min(last(VRAM_WIDTH, self.size.0));
        Self { place: (x, self.place.1.min(last(VRAM_HEIGHT, self.size.1))), ..self }
    }

    fn describe(&self) -> String {
        let Self { what, size: (columns, rows), .. } = self;
        format!("the {what} take {columns}x{rows} of VRAM's {VRAM_WIDTH}x{VRAM_HEIGHT} cells")
    }

    fn write(&self, file: &mut Vec<u8>, chosen: Option<Cell>, cells: &[u16]) -> Result<()> {
        if let Some((x, y)) = chosen.filter(|&place| !self.fits_at(place)) {
            let cause = format!("{}, and pass its edge from {x},{y}", self.describe());
            return Err(Error::new(cause).help("choose another position"));
        }
        let ((x, y), (columns, rows)) = (chosen.unwrap_or(self.place), self.size);
        let (Ok(width), Ok(height)) = (u16::try_from(columns), u16::try_from(rows)) else {
            return Err(Error::new(format!("a TIM cannot hold a block of {columns}x{rows} cells")));
        };
        // Loaders take the length in words, so an odd count of cells is padded.
        let length = BLOCK_HEADER + cells.len().next_multiple_of(2) * 2;
        let end = file.len() + length;
        file.extend((length as u32).to_le_bytes());
        file.extend([x, y, width, height].iter().chain(cells).flat_map(|cell| cell.to_le_bytes()));
        file.resize(end, 0);
        Ok(())
    }
}
