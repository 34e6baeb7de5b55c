//! What the base test programs share.

#![no_std]

use clutch::{Art, Color, Console, Depth, Error, Looks, Texture};

/// A cell's worth of noise that the host tests can work out for themselves.
pub fn noise(seed: usize, index: usize) -> u16 {
    ((seed as u32 * 7919 + index as u32 + 1).wrapping_mul(0x9E37_79B1) >> 13) as u16
}

/// Loads a square of noise with a palette of noise whose entry 0 is transparent, and permutes it.
pub fn load_noise(
    console: &mut Console,
    depth: Depth,
    side: u16,
) -> Result<(Texture, Looks), Error> {
    let cells: [u16; 256 * 128] = core::array::from_fn(|index| noise(1, index));
    let mut colors: [Color; 256] = core::array::from_fn(|index| Color(noise(2, index)));
    colors[0] = Color::TRANSPARENT;
    let cells = &cells[..usize::from(depth.cells(side)) * usize::from(side)];
    let texture =
        console.load(&Art::new((side, side), depth, cells, &colors[..depth.entries().into()]))?;
    let looks = console.permute(texture.clut())?;
    Ok((texture, looks))
}

/// Leaves the last frame on screen long enough for the host to see it.
pub fn show(console: &mut Console, name: &str) {
    console.finish();
    clutch::println!("shown {name}");
    (0..3).for_each(|_| console.finish());
}
