//! How near a converted photograph comes to its source.

use std::path::Path;

use clutch_assets::{CellArt, CellOptions, Converted, Image, Options, Rgba};
use clutch_core::tim::Mode;

/// The squared error of all the channels, with both pictures at 15 bits.
pub fn error(source: &[Rgba], result: &[Rgba]) -> f64 {
    let pairs = source.iter().zip(result).flat_map(|(a, b)| a[..3].iter().zip(b));
    pairs.map(|(a, b)| f64::from((a >> 3).abs_diff(b >> 3)).powi(2)).sum()
}

/// The error of `image` in cells of 16, with a CLUT each or `cluts` in all, over that of plain
/// 4-bit art.
pub fn cells_error(image: &Image, cluts: Option<u16>) -> f64 {
    let plain =
        Converted::new(image.clone(), &Options { mode: Some(Mode::Four), ..Options::default() });
    let cells =
        CellArt::new(image.clone(), CellOptions { side: 16, cluts, dither: false }).unwrap();
    assert!(cells.art.image.palettes.len() <= cluts.map_or(usize::MAX, usize::from));
    assert!(cells.art.image.palettes.iter().all(|palette| palette.len() <= 16));
    error(&image.rgba(), &cells.shown(&[], 0).unwrap())
        / error(&image.rgba(), &plain.unwrap().image.rgba())
}

/// The mean [`cells_error`] of the four photographs in the folder of `imports`.
pub fn mean_cells_error(imports: &Path, cluts: Option<u16>) -> f64 {
    let open = |name| Image::open(imports.join(format!("picture/{name}.png"))).unwrap();
    ["astronaut", "chelsea", "coffee", "rocket"]
        .map(|name| cells_error(&open(name), cluts))
        .iter()
        .sum::<f64>()
        / 4.0
}
