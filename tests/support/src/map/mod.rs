//! Maps for tests, and pictures of maps that share no code with the importer.

pub mod ldtk;
pub mod sampler;
pub mod tiled;

use std::path::{Path, PathBuf};

use clutch_assets::{Converted, Image, Rgba};
use clutch_core::tim::Mode;

/// A true-colour picture.
#[derive(Clone)]
pub struct Shot {
    pub size: (i32, i32),
    pub pixels: Vec<Rgba>,
}

impl Shot {
    pub fn from_fn(size: (i32, i32), mut pixel: impl FnMut(i32, i32) -> Rgba) -> Self {
        Self {
            size,
            pixels: (0..size.0 * size.1).map(|at| pixel(at % size.0, at / size.0)).collect(),
        }
    }

    pub fn of(image: &Image) -> Self {
        Self { size: (image.width() as i32, image.height() as i32), pixels: image.rgba().into() }
    }

    pub fn open(path: impl AsRef<Path>) -> Self {
        Self::of(&Image::open(path).unwrap())
    }

    pub fn save(&self, path: impl AsRef<Path>) {
        let image =
            Image::from_rgba(self.size.0 as usize, self.size.1 as usize, self.pixels.clone());
        std::fs::write(path, Converted { image, mode: Mode::TwentyFour }.to_png().unwrap())
            .unwrap();
    }

    /// It is clear past the edges.
    pub fn get(&self, x: i32, y: i32) -> Rgba {
        let is_inside = (0..self.size.0).contains(&x) && (0..self.size.1).contains(&y);
        if is_inside {
            self.pixels[(y * self.size.0 + x) as usize]
        } else {
            [0; 4]
        }
    }

    pub fn crop(&self, (left, top): (i32, i32), size: (i32, i32)) -> Self {
        Self::from_fn(size, |x, y| self.get(left + x, top + y))
    }

    /// As the console shows it, with black where it is clear.
    pub fn on_black(&self) -> Self {
        Self::from_fn(self.size, |x, y| {
            if self.get(x, y)[3] == 0 {
                [0, 0, 0, 255]
            } else {
                self.get(x, y)
            }
        })
    }

    /// Checks every pixel at 15 bits, and that the same ones are clear.
    #[track_caller]
    pub fn assert_matches(&self, expected: &Self, name: &str) {
        assert_eq!(self.size, expected.size, "{name}");
        let shown = |&[red, green, blue, alpha]: &Rgba| {
            (alpha > 0).then_some([red >> 3, green >> 3, blue >> 3])
        };
        let pairs = self.pixels.iter().map(shown).zip(expected.pixels.iter().map(shown)).zip(0..);
        let wrong = Vec::from_iter(pairs.filter(|((own, other), _)| own != other));
        if let Some(((own, other), at)) = wrong.first() {
            let (x, y) = (at % self.size.0, at / self.size.0);
            panic!("{name}: {} pixels differ; ({x}, {y}) is {own:?}, not {other:?}", wrong.len());
        }
    }
}

/// A file in the `map` folder of `CLUTCH_IMPORTS`.
pub fn imported(name: &str) -> PathBuf {
    let folder = std::env::var_os("CLUTCH_IMPORTS").expect("CLUTCH_IMPORTS names the folder");
    Path::new(&folder).join("map").join(name)
}
