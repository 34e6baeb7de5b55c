//! TIM files.

use clutch_core::tim::{BLOCK_HEADER, HAS_CLUT, MAGIC};

use crate::{Converted, Error, Result};

/// Beside two frame buffers of 320×240 at the left of VRAM, and beneath them.
const POSITION: (u16, u16) = (320, 0);
const CLUT_POSITION: (u16, u16) = (0, 480);

impl Converted {
    /// The first frame as a TIM. One that was read from a TIM keeps its place in VRAM.
    pub fn to_tim(&self) -> Result<Vec<u8>> {
        let own = self.image.tim;
        let position = own.map_or(POSITION, |tim| tim.position);
        let clut = own.filter(|tim| tim.clut_size != (0, 0)).map(|tim| tim.clut_position);
        self.to_tim_at(position, clut.unwrap_or(CLUT_POSITION))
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
            let own = own.map(|tim| (usize::from(tim.clut_size.0), usize::from(tim.clut_size.1)));
            let own = own.filter(|(width, height)| width * height == colors.len());
            let rows = own.map_or(palettes.len(), |(_, height)| height);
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
