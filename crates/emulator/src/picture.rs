//! Screenshots, and comparing them.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use clutch_files::at;

use crate::error::Error;

/// An RGB picture with 8 bits a channel.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// A picture at least one pixel wide whose red, green and blue at (x, y) are `pixel(x, y)`.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> [u8; 3],
    ) -> Self {
        Self {
            width,
            pixels: (0..width * height).map(|index| pixel(index % width, index / width)).collect(),
        }
    }

    /// A picture of rows of `width` colour words. Bit 15 is dropped.
    pub fn from_words(width: usize, words: &[u16]) -> Self {
        let widen = |channel: u16| ((channel & 31) << 3 | (channel & 31) >> 2) as u8;
        Self {
            width,
            pixels: words
                .iter()
                .map(|&word| [widen(word), widen(word >> 5), widen(word >> 10)])
                .collect(),
        }
    }

    /// The width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// The pixel at (x, y) as a colour word, with bit 15 clear. Panics outside the picture.
    pub fn word(&self, x: usize, y: usize) -> u16 {
        let [red, green, blue] = self.pixel(x, y).map(|channel| u16::from(channel >> 3));
        red | green << 5 | blue << 10
    }

    /// The part whose top left corner is (x, y). Panics if it is not all inside the picture.
    pub fn crop(&self, x: usize, y: usize, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |column, row| self.pixel(x + column, y + row))
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width..][..self.width][x]
    }

    /// Reads a PNG file of any colour type. Alpha is dropped.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = || -> io::Result<Self> {
            let mut decoder = png::Decoder::new(BufReader::new(File::open(&path)?));
            decoder.set_transformations(png::Transformations::normalize_to_color8());
            let mut reader = decoder.read_info()?;
            let size = reader.output_buffer_size().filter(|&size| size <= 64 << 20);
            let mut bytes = vec![0; size.ok_or(io::ErrorKind::FileTooLarge)?];
            let frame = reader.next_frame(&mut bytes)?;
            let pixels = bytes[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).map(
                |pixel| match *pixel {
                    [red, green, blue, ..] => [red, green, blue],
                    _ => [pixel[0]; 3],
                },
            );
            Ok(Self { width: frame.width as usize, pixels: pixels.collect() })
        };
        Ok(read().map_err(at(&path))?)
    }

    /// Writes a PNG file, and any folders on the way to it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut png| png.write_image_data(self.pixels.as_flattened()))
            .map_err(at(&path))?;
        Ok(clutch_files::write(path, &bytes)?)
    }

    /// Checks that every pixel is as in `expected`, at the console's 5 bits a channel. If not, writes the
    /// expected picture, this one and their difference (in magenta) side by side in the PNG file `difference`.
    pub fn compare(&self, expected: &Self, difference: impl AsRef<Path>) -> Result<(), Error> {
        let (width, height) =
            (self.width.max(expected.width), self.height().max(expected.height()));
        let word = |picture: &Self, x, y| {
            (x < picture.width && y < picture.height()).then(|| picture.word(x, y))
        };
        let differs = |x, y| word(self, x, y) != word(expected, x, y);
        let mut wrong = (0..height)
            .flat_map(|y| (0..width).map(move |x| (x, y)))
            .filter(|&(x, y)| differs(x, y));
        let Some((x, y)) = wrong.next() else { return Ok(()) };

        let shown =
            |picture: &Self, x, y| word(picture, x, y).map_or([0; 3], |_| picture.pixel(x, y));
        let panels = Self::from_fn(3 * width, height, |x, y| match (x / width, x % width) {
            (0, x) => shown(expected, x, y),
            (1, x) => shown(self, x, y),
            (_, x) if differs(x, y) => [255, 0, 255],
            (_, x) => shown(self, x, y).map(|channel| channel / 4),
        });
        panels.save(&difference)?;
        let describe = |picture| {
            word(picture, x, y).map_or("outside the picture".into(), |word| format!("{word:#06x}"))
        };
        Err(Error::Mismatch(format!(
            "{} pixels differ; the first, at ({x}, {y}), is {} and should be {}; see {}",
            1 + wrong.count(),
            describe(self),
            describe(expected),
            difference.as_ref().display()
        )))
    }

    /// Compares with the PNG file `NAME.png`, and writes any difference to `NAME.diff.png`. A missing file is
    /// written from this picture, and is still a failure, so that someone looks at it.
    pub fn compare_with_file(&self, reference: impl AsRef<Path>) -> Result<(), Error> {
        let reference = reference.as_ref();
        if !reference.exists() {
            self.save(reference)?;
            return Err(Error::Mismatch(format!(
                "{} was missing and is now written; look at it",
                reference.display()
            )));
        }
        self.compare(&Self::load(reference)?, reference.with_extension("diff.png"))
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.width, self.height())
    }
}
