//! Writing VRAM, reading it back, and both at once to make a CLUT's six looks.

use clutch::{Blend, Depth, Rect, Rgb};

use crate::probe::{expect, pattern, word, Aligned, Fault, Probe, CELLS, ENTRIES};

const WIDTH: usize = CELLS.0 as usize;
const AREA: usize = WIDTH * CELLS.1 as usize;

pub fn by_dma(probe: &mut Probe) -> Result<(), Fault> {
    let (cells, sent, mut back) = (probe.cells, Aligned::<AREA>::of(pattern), Aligned([0; AREA]));
    probe.timed(|console| console.gpu().load_image(cells, &sent.0))?;
    probe.timed(|console| console.gpu().store_image(cells, &mut back.0))?;
    expect("cell", &back.0, &pattern)
}

/// An odd number of misaligned cells goes by CPU. Each way is checked against DMA, so that a
/// fault in writing cannot hide one in reading.
pub fn by_cpu(probe: &mut Probe) -> Result<(), Fault> {
    const PART: (usize, usize) = (37, 5);
    const PART_AREA: usize = PART.0 * PART.1;
    let cells = probe.cells;
    let part = Rect::new(cells.x + 3, cells.y + 1, PART.0 as u16, PART.1 as u16);
    let mut whole = Aligned::<AREA>::of(pattern);
    probe.console.gpu().load_image(cells, &whole.0)?;

    let mut buffer = Aligned([0; 1 + PART_AREA]);
    let misaligned = &mut buffer.0[1..];
    probe.timed(|console| console.gpu().store_image(part, misaligned))?;
    expect("cell read", misaligned, &|at| pattern((1 + at / PART.0) * WIDTH + 3 + at % PART.0))?;

    misaligned.iter_mut().for_each(|cell| *cell = !*cell);
    probe.timed(|console| console.gpu().load_image(part, misaligned))?;
    probe.console.gpu().store_image(cells, &mut whole.0)?;
    expect("cell written", &whole.0, &|at| {
        let inside =
            (3..3 + PART.0).contains(&(at % WIDTH)) && (1..=PART.1).contains(&(at / WIDTH));
        pattern(at) ^ if inside { 0xFFFF } else { 0 }
    })
}

/// Reads what the GPU itself has drawn: (20, 4, 12) over (8, 16, 24) in each blend mode.
pub fn readback(probe: &mut Probe) -> Result<(), Fault> {
    const MODES: [Blend; 4] = [Blend::Average, Blend::Add, Blend::Subtract, Blend::AddQuarter];
    const KNOWN: [u16; 5] =
        [word(14, 10, 18), word(28, 20, 31), word(0, 12, 12), word(13, 17, 27), word(8, 16, 24)];
    probe.draw(&mut |frame| {
        frame.rect((140, 116), (40, 8), Rgb::new(64, 128, 192));
        for (x, blend) in (140..).step_by(8).zip(MODES) {
            frame.rect((x, 116), (8, 8), (Rgb::new(160, 32, 96), blend));
        }
    });
    expect("pixel", &probe.pixels::<40>(140, 120)?, &|at| KNOWN[at / 8])
}

pub fn narrow_looks(probe: &mut Probe) -> Result<(), Fault> {
    let clut = probe.clut(0, Depth::Four)?;
    looks(probe, 16, &mut |probe| Ok(probe.timed(|console| console.permute(clut).map(drop))?))
}

pub fn wide_looks(probe: &mut Probe) -> Result<(), Fault> {
    let clut = probe.clut(0, Depth::Eight)?;
    looks(probe, 256, &mut |probe| Ok(probe.timed(|console| console.permute(clut).map(drop))?))
}

pub fn batch_of_looks(probe: &mut Probe) -> Result<(), Fault> {
    let mut cluts = [probe.clut(0, Depth::Four)?; ENTRIES / 16];
    for (clut, column) in cluts.iter_mut().zip((0..).step_by(16)) {
        *clut = probe.clut(column, Depth::Four)?;
    }
    looks(probe, ENTRIES, &mut |probe| Ok(probe.timed(|console| console.permute_all(&cluts))?))
}

/// Checks the six rows that `permute` makes of the first `entries`, a channel at a time.
fn looks(
    probe: &mut Probe,
    entries: usize,
    permute: &mut dyn FnMut(&mut Probe) -> Result<(), Fault>,
) -> Result<(), Fault> {
    const ORDERS: [[u16; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let rows = Rect { width: entries as u16, ..probe.rows };
    let mut cells = Aligned::<{ 6 * ENTRIES }>::of(pattern);
    probe.console.gpu().load_image(Rect { height: 1, ..rows }, &cells.0[..entries])?;
    permute(probe)?;
    let cells = &mut cells.0[..6 * entries];
    probe.console.gpu().store_image(rows, cells)?;
    expect("entry", cells, &|at| {
        let original = pattern(at % entries);
        let [red, green, blue] = ORDERS[at / entries].map(|from| (original >> (5 * from)) & 31);
        word(red, green, blue) | original & 0x8000
    })
}
