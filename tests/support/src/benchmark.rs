//! What the benchmarks share.

use std::time::Instant;

use clutch_assets::{Converted, Image};
use clutch_core::math::Rng;
use clutch_core::tim::Mode;

/// The quickest of several runs, in milliseconds.
pub fn quickest(mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..9).map(run).fold(f64::MAX, f64::min)
}

/// A true-colour PNG of shaded, grainy hills under a graded sky.
pub fn landscape(width: usize, height: usize, seed: usize) -> Vec<u8> {
    let mut rng = Rng::new(seed as u32 + 1);
    let mut random = || f64::from(rng.below(1000)) / 1000.0;
    let hills: Vec<[f64; 4]> = (0..8).map(|_| [(); 4].map(|()| random())).collect();
    let pixel = |at: usize| {
        let (x, y) = ((at % width) as f64 / width as f64, (at / width) as f64 / height as f64);
        let mut color = [0.2 + y * 1.6, 0.4 + y * x, 0.9 - y * 0.8];
        for (&[red, green, blue, phase], row) in hills.iter().zip(2..) {
            let depth = y - f64::from(row) / 10.0 - 0.1 * (x * (4.0 + 9.0 * phase) + phase).sin();
            if depth > 0.0 {
                let light = 0.8 - 2.5 * depth + 0.2 * (x * 23.0 + y * 31.0 * phase).sin();
                color = [red, green, blue].map(|channel| channel * light);
            }
        }
        let [red, green, blue] = color.map(|value| (value * 255.0 + random() * 12.0) as u8);
        [red, green, blue, 255]
    };
    let image = Image::from_rgba(width, height, (0..width * height).map(pixel).collect());
    Converted { image, mode: Mode::TwentyFour }.to_png().unwrap()
}
