//! Permutes all 65,536 colour words as 8-bit CLUTs, and a spread of them as 4-bit ones.

#![no_std]
#![no_main]

use clutch::{Clut, Depth, Error, Gpu};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut gpu = Gpu::new();
    let mut wide = [Clut::NONE; 256];
    for (index, clut) in (0..).zip(&mut wide) {
        *clut = Clut::new(index % 4 * 256, index / 4 * 6, Depth::Eight, 5)?;
        let words: [u16; 256] = core::array::from_fn(|entry| index << 8 | entry as u16);
        gpu.load_image(clut.rect(), &words)?;
    }
    gpu.permute(wide[0])?;
    gpu.permute_all(&wide[1..])?;

    // The last rows that have room beneath, out to the right edge.
    let words: [u16; 1024] = core::array::from_fn(|index| base_programs::noise(3, index));
    gpu.load_image(clutch::Rect::new(0, 506, 1024, 1), &words)?;
    // Long runs go up in two parts, whose sizes and DMA blocks depend on the length.
    for (row, count) in (0..).zip([13, 23, 24, 25, 26, 31, 47, 63, 64]) {
        let y = 384 + 6 * row;
        gpu.load_image(clutch::Rect::new(0, y, 1024, 1), &words)?;
        let mut run = [Clut::NONE; 64];
        for (column, clut) in (0..).zip(&mut run) {
            *clut = Clut::new(16 * column, y, Depth::Four, 5)?;
        }
        gpu.permute_all(&run[..count])?;
    }
    let narrow = |column: u16| Clut::new(16 * column, 506, Depth::Four, 5);
    gpu.permute(narrow(63)?)?;
    gpu.permute_all(&[])?;
    let mixed = Clut::new(16 * 9, 506, Depth::Eight, 5)?;
    gpu.permute_all(&[
        narrow(0)?,
        narrow(1)?,
        narrow(2)?,
        narrow(6)?,
        narrow(4)?,
        narrow(8)?,
        mixed,
    ])
}
