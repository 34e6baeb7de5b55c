//! A map's images, and the parts of them that it shows.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2};

use super::bitmap::{area, round, Bitmap, Pair, NO_TINT};
use super::set::Set;
use crate::color::{Rgba, CLEAR};
use crate::{extension, limits, Error, Image, Result};

/// Gives the contents of a file that a map names.
pub type Reader<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>>;

/// A rectangle of one of the images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    pub image: usize,
    pub at: Pair,
    pub size: Pair,
}

/// How a layer colours what is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub tint: Rgba,
    pub opacity: u8,
}

impl Style {
    pub const PLAIN: Self = Self { tint: NO_TINT, opacity: 255 };
}

/// One of [`Pictures::bitmaps`], at a step from its cell's corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub bitmap: usize,
    pub offset: Pair,
    pub opacity: u8,
}

pub struct Pictures<'a> {
    reader: Reader<'a>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    pub bitmaps: Set<Bitmap>,
    images: Vec<Bitmap>,
    opened: HashMap<(PathBuf, Option<Rgba>), usize>,
    /// The bitmap of a region under a matrix and a tint.
    placed: HashMap<(Region, [u64; 4], Rgba), usize>,
    /// The pixels of all the images and bitmaps.
    pixels: usize,
}

impl<'a> Pictures<'a> {
    pub fn new(reader: Reader<'a>) -> Self {
        let (sources, bitmaps, images, opened, placed, pixels) = Default::default();
        Self { reader, sources, bitmaps, images, opened, placed, pixels }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.sources.push(path.into());
        (self.reader)(path)
    }

    /// The whole of the image at `path`, in which the colour `key` is clear.
    pub fn open(&mut self, path: &Path, key: Option<Rgba>) -> Result<Region> {
        let name = (path.to_owned(), key);
        if let Some(&image) = self.opened.get(&name) {
            return Ok(Region { image, at: [0; 2], size: self.images[image].size });
        }
        let image = Image::decode_as(&self.read(path)?, &extension(path));
        let image = image.and_then(|image| match image.frames.is_empty() {
            true => Err(Error::new("it has no pixels")),
            false => Ok(image),
        });
        let image = image.map_err(|error| error.in_file(path))?;
        let size = [image.width() as i32, image.height() as i32];
        let mut pixels = image.rgba()[..area(size)].to_vec();
        if let Some(key) = key {
            pixels.iter_mut().filter(|pixel| pixel[..3] == key[..3]).for_each(|it| *it = CLEAR);
        }
        let region = self.add_image(Bitmap { size, pixels })?;
        self.opened.insert(name, region.image);
        Ok(region)
    }

    pub fn add_image(&mut self, image: Bitmap) -> Result<Region> {
        self.count(image.size)?;
        let region = Region { image: self.images.len(), at: [0; 2], size: image.size };
        self.images.push(image);
        Ok(region)
    }

    /// The pixels of all the images, which is what VRAM would hold if they went there whole.
    pub fn image_pixels(&self) -> usize {
        self.opened.values().map(|&image| self.images[image].pixels.len()).sum()
    }

    /// `region`, moved by `matrix` to the nearest whole pixel. It is nothing if that is too small.
    pub fn place(
        &mut self,
        region: Region,
        matrix: DAffine2,
        style: Style,
    ) -> Result<Option<Part>> {
        let [width, height] = region.size.map(f64::from);
        let corners = [[0.0, 0.0], [width, 0.0], [0.0, height], [width, height]];
        let corners = corners.map(|corner| matrix.transform_point2(corner.into()));
        let min = corners.into_iter().fold(DVec2::INFINITY, DVec2::min);
        let max = corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max);
        // A quarter turn leaves an error in the last bits, which must not decide a half.
        let (offset, size) = (round(min + 1e-6), round(max - min));
        if size.contains(&0) || style.opacity == 0 {
            return Ok(None);
        }
        let reach = offset.iter().chain(&size).map(|length| length.unsigned_abs()).max();
        if reach > Some(limits::SIDE as u32 / 2) || size[0] < 0 || size[1] < 0 {
            let cause = format!("a picture reaches past the limit of {} pixels", limits::SIDE / 2);
            return Err(Error::new(cause).help("make it smaller, or cut it up"));
        }
        let key = (region, matrix.matrix2.to_cols_array().map(f64::to_bits), style.tint);
        let bitmap = match self.placed.get(&key) {
            Some(&bitmap) => bitmap,
            None => {
                self.count(region.size).and_then(|()| self.count(size))?;
                let mut bitmap = self.images[region.image].crop(region.at, region.size);
                if matrix.matrix2 != DAffine2::IDENTITY.matrix2 {
                    bitmap = bitmap.transformed(DAffine2::from_translation(-min) * matrix, size);
                }
                *self.placed.entry(key).or_insert(self.bitmaps.add(bitmap.tinted(style.tint)))
            }
        };
        Ok(Some(Part { bitmap, offset, opacity: style.opacity }))
    }

    /// `region` as it is, but side by side with itself each way that it `repeats`, until it is large
    /// enough for a screen of it to take few packets.
    pub fn repeated(&mut self, region: Region, repeats: [bool; 2]) -> Result<Region> {
        const LEAST: i32 = 32;
        let ([left, top], [width, height]) = (region.at, region.size);
        let grown = |way: usize| match repeats[way] {
            true => region.size[way] * ((LEAST - 1) / region.size[way] + 1),
            false => region.size[way],
        };
        let (size, image) = ([grown(0), grown(1)], &self.images[region.image]);
        if size == region.size {
            return Ok(region);
        }
        self.add_image(Bitmap::from_fn(size, |x, y| image.get(left + x % width, top + y % height)))
    }

    /// The `size` pixels of `part` from `at` on, where both count from the same corner.
    pub fn crop(&mut self, part: Part, at: Pair, size: Pair) -> Result<Part> {
        let whole = &self.bitmaps[part.bitmap];
        if (at, size) == (part.offset, whole.size) {
            return Ok(part);
        }
        let bitmap = whole.crop([at[0] - part.offset[0], at[1] - part.offset[1]], size);
        self.count(size)?;
        Ok(Part { bitmap: self.bitmaps.add(bitmap), offset: at, ..part })
    }

    fn count(&mut self, size: Pair) -> Result<()> {
        self.pixels += area(size);
        if self.pixels <= limits::MAP_PIXELS {
            return Ok(());
        }
        let cause =
            format!("its images and tiles are past the limit of {} pixels", limits::MAP_PIXELS);
        Err(Error::new(cause).help("use smaller images"))
    }
}
