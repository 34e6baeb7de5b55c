//! The GPU keeps the last CLUT and recent texels, and must be made to forget them after an upload.

use clutch::{Clut, Depth, Rect, Sprite};

use crate::probe::{expect, word, Fault, Probe};

/// Sixteen texels that count from 0 to 15, and sixteen that count back.
const TEXELS: [[u16; 4]; 2] = [[0x3210, 0x7654, 0xBA98, 0xFEDC], [0xCDEF, 0x89AB, 0x4567, 0x0123]];

/// Puts a strip of 16 texels in VRAM.
pub fn load_strip(probe: &mut Probe, backwards: bool) -> Result<(), Fault> {
    let strip = Rect { width: 4, height: 1, ..probe.cells };
    Ok(probe.console.gpu().load_image(strip, &TEXELS[usize::from(backwards)])?)
}

/// Draws that strip and nothing else with a texture, so that the caches keep it.
pub fn draw_strip(probe: &mut Probe, clut: Clut) -> Result<[u16; 16], Fault> {
    let strip = Sprite::new(probe.cells.x, probe.cells.y, 16, 1, Depth::Four);
    probe.draw(&mut |frame| frame.sprite(&strip, (152, 120), clut));
    probe.pixels(152, 120)
}

/// Draws the strip in a ramp of `red`, turned round if `backwards`.
fn show(probe: &mut Probe, red: u16, backwards: bool) -> Result<(), Fault> {
    let clut = probe.clut(0, Depth::Four)?;
    let colors: [u16; 16] = core::array::from_fn(|entry| word(red, entry as u16, 9));
    probe.console.gpu().load_image(clut.rect(), &colors)?;
    let pixels = draw_strip(probe, clut)?;
    expect("pixel", &pixels, &|at| colors[if backwards { 15 - at } else { at }])
}

pub fn clut(probe: &mut Probe) -> Result<(), Fault> {
    load_strip(probe, false)?;
    show(probe, 5, false)?;
    show(probe, 25, false)
}

pub fn texture(probe: &mut Probe) -> Result<(), Fault> {
    [false, true].into_iter().try_for_each(|backwards| {
        load_strip(probe, backwards)?;
        show(probe, 15, backwards)
    })
}
