//! TIM files.

use clutch_core::rect::VRAM_HEIGHT;
use clutch_core::tim::{BLOCK_HEADER, HAS_CLUT, MAGIC};

use crate::{Converted, Error, Result};

/// Beside two frame buffers of 320×240 at the left of VRAM, and beneath them.
const POSITION: (u16, u16) = (320, 0);
const CLUT_POSITION: (u16, u16) = (0, 480);

impl Converted {
    /// The first frame as a TIM. One that was read from a TIM keeps its place in VRAM.
    pub fn to_tim(&self) -> Result<Vec<u8>> {
        self.to_tim_at(self.position(), self.clut_position())
    }

    /// Where its TIM asks for the pixels to go.
    pub fn position(&self) -> (u16, u16) {
        self.image.tim.map_or(POSITION, |tim| tim.position)
    }

    /// Where its TIM asks for the CLUT to go. The rows move up if they would pass VRAM's bottom.
    pub fn clut_position(&self) -> (u16, u16) {
        let own = self.image.tim.filter(|tim| tim.clut_size != (0, 0));
        let (x, y) = own.map_or(CLUT_POSITION, |tim| tim.clut_position);
        let rows = u16::try_from(self.image.palettes.len()).unwrap_or(u16::MAX);
        match own.is_some_and(|tim| self.has_clut_size(tim.clut_size)) {
            true => (x, y),
            false => (x, y.min(VRAM_HEIGHT.saturating_sub(rows))),
        }
    }

    fn has_clut_size(&self, (width, height): (u16, u16)) -> bool {
        usize::from(width) * usize::from(height) == self.palettes().concat().len()
    }

    /// The first frame as a TIM that asks for these cells of VRAM.
    pub fn to_tim_at(&self, position: (u16, u16), clut_position: (u16, u16)) -> Result<Vec<u8>> {
        let palettes = self.palettes();
        let flags = self.mode as u32 | if palettes.is_empty() { 0 } else { HAS_CLUT };
        let mut file = [MAGIC, flags].map(u32::to_le_bytes).concat();
        if !palettes.is_empty() {
            let colors: Vec<u16> = palettes.iter().flatten().map(|color| color.0).collect();
            // A block with palettes side by side keeps its shape, which a game's ids depend on.
            let own = self.image.tim.filter(|tim| tim.bits == self.mode.bits());
            let own = own.filter(|tim| self.has_clut_size(tim.clut_size));
            let rows = own.map_or(palettes.len(), |tim| tim.clut_size.1.into());
            block(&mut file, clut_position, rows, &colors)?;
        }
        let (width, height) = (self.image.width(), self.image.height());
        block(&mut file, position, height, &self.cells(0, 0, width, height))?;
        Ok(file)
    }
}

fn block(file: &mut Vec<u8>, (x, y): (u16, u16), rows: usize, cells: &[u16]) -> Result<()> {
    let columns = cells.len().checked_div(rows).unwrap_or(0);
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
