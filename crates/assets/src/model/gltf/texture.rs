//! Turns a glTF's images into textures that fit the console's pages and its VRAM.

use clutch_core::art::Depth;
use clutch_core::color::Color;
use clutch_core::rect::Rect;
use clutch_core::vram::Vram;
use glam::DVec4;
use gltf::json::{self, Index};

use super::document::Document;
use super::material::{Alpha, Material};
use crate::color::{to_linear, to_srgb};
use crate::model::write_tmd::Page;
use crate::{Converted, Image, Options};

/// Two frame buffers, which the textures keep clear of.
const SCREEN: Rect = Rect::new(0, 0, 320, 512);
/// What one model's textures may take of the 704 KiB that are left.
const VRAM_BYTES: usize = 400 << 10;
/// A 256-colour CLUT and the five rows for its variants.
const CLUT_BYTES: usize = 6 * 512;
/// The longest sides to try, starting with a whole page.
const SIDES: [usize; 5] = [256, 128, 64, 32, 16];

/// An image as one material shows it. Lit textured polygons have no colour of their own, so the
/// material's goes into the texels.
#[derive(PartialEq)]
struct Use {
    image: Index<json::Image>,
    color: DVec4,
    alpha: Alpha,
}

/// The textures that the meshes have asked for so far.
#[derive(Default)]
pub(super) struct Textures(Vec<Use>);

pub(super) struct Texture {
    pub tim: Vec<u8>,
    /// In texels, up to 256.
    pub size: [u16; 2],
    /// Its top left texel within the page.
    pub origin: [u8; 2],
    pub page: Page,
    /// Whether any texel is half transparent.
    pub blended: bool,
}

impl Textures {
    /// The index that `image`, as `material` shows it, will have in [`Self::convert`]'s list.
    pub fn add(&mut self, image: Index<json::Image>, material: &Material) -> usize {
        let wanted = Use { image, color: material.color, alpha: material.alpha };
        self.0.iter().position(|known| *known == wanted).unwrap_or_else(|| {
            self.0.push(wanted);
            self.0.len() - 1
        })
    }

    /// Makes a TIM of each, no two of which overlap. `notes` says which had to be shrunk.
    pub fn convert(
        self,
        document: &mut Document,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Texture>, String> {
        let crowded = || format!("its {} textures do not fit VRAM; merge some", self.0.len());
        if self.0.len() * CLUT_BYTES > VRAM_BYTES {
            return Err(crowded());
        }
        let mut images = Vec::new();
        for wanted in &self.0 {
            let image = Image::decode_unturned(&document.image(wanted.image)?, "")
                .map_err(|error| format!("image {}: {error}", wanted.image))?;
            images.push(((image.width(), image.height()), wanted.paint(image)));
        }
        let fits = |&side: &usize| {
            let bytes =
                |image: &Image| image.width().min(side) * image.height().min(side) + CLUT_BYTES;
            images.iter().map(|(_, image)| bytes(image)).sum::<usize>() <= VRAM_BYTES
        };
        let side = SIDES.into_iter().find(fits).ok_or_else(crowded)?;

        let mut vram = Vram::new();
        vram.reserve(SCREEN).map_err(|_| crowded())?;
        let mut textures = Vec::new();
        for (wanted, (was, image)) in self.0.iter().zip(images) {
            let image = shrink(image, side);
            if was != (image.width(), image.height()) {
                let (width, height) = (image.width(), image.height());
                let (index, (from_width, from_height)) = (wanted.image, was);
                notes.push(format!(
                    "image {index} was shrunk from {from_width}×{from_height} to {width}×{height}"
                ));
            }
            textures.push(
                place(image, &mut vram).map_err(|error| error.to_string())?.ok_or_else(crowded)?,
            );
        }
        Ok(textures)
    }
}

impl Use {
    /// `image` within a page, times the material's colour. If that changes nothing, an indexed
    /// image keeps its palette.
    fn paint(&self, image: Image) -> Image {
        let levels = [0, 1, 2, 3].map(|channel| -> [u8; 256] {
            std::array::from_fn(|level| match channel {
                3 => self.alpha.resolve(level as f64 / 255.0 * self.color.w),
                _ => to_srgb(to_linear(level as u8) * self.color[channel]),
            })
        });
        let paint = |pixel: &[u8; 4]| std::array::from_fn(|at| levels[at][usize::from(pixel[at])]);
        let before = image.rgba();
        let after: Vec<[u8; 4]> = before.iter().map(paint).collect();
        let image = if after == *before {
            image
        } else {
            Image::from_rgba(image.width(), image.height(), after)
        };
        shrink(image, SIDES[0])
    }
}

/// `image` with no side over `side`, each texel being the mean of those that it covers.
fn shrink(image: Image, side: usize) -> Image {
    let (width, height) = (image.width().min(side), image.height().min(side));
    if (width, height) == (image.width(), image.height()) {
        return image;
    }
    let mut sums = vec![([0u64; 4], 0u64); width * height];
    let mut half_transparent = false;
    for (y, row) in image.rgba().chunks_exact(image.width()).enumerate() {
        let line = &mut sums[y * height / image.height() * width..];
        for (x, pixel) in row.iter().enumerate() {
            let ((sum, count), alpha) = (&mut line[x * width / image.width()], u64::from(pixel[3]));
            // The colour of a transparent pixel is arbitrary, and must not bleed.
            (0..3).for_each(|channel| sum[channel] += u64::from(pixel[channel]) * alpha);
            (sum[3], *count) = (sum[3] + alpha, *count + 1);
            half_transparent |= Color::is_translucent(pixel[3]);
        }
    }
    let mean = |([red, green, blue, alpha], count): ([u64; 4], u64)| {
        let [red, green, blue] = [red, green, blue].map(|sum| (sum / alpha.max(1)) as u8);
        let alpha = (alpha / count) as u8;
        // A cut-out keeps its hard edge.
        [red, green, blue, if half_transparent { alpha } else { 255 * (alpha / 128) }]
    };
    Image::from_rgba(width, height, sums.into_iter().map(mean).collect())
}

/// `None` if VRAM is full.
fn place(image: Image, vram: &mut Vram) -> crate::Result<Option<Texture>> {
    let size = [image.width() as u16, image.height() as u16];
    let blended = image.rgba().iter().any(|pixel| Color::is_translucent(pixel[3]));
    let converted = Converted::new(image, &Options::default())?;
    let palettes = converted.palettes();
    let depth = if palettes[0].len() == 16 { Depth::Four } else { Depth::Eight };
    let rect = vram.allocate_texture(size[0], size[1], depth);
    let (Ok(rect), Ok(clut)) = (rect, vram.allocate_clut(depth, 5)) else { return Ok(None) };
    Ok(Some(Texture {
        tim: converted.to_tim_at((rect.x, rect.y), (clut.x(), clut.y()))?,
        size,
        origin: [(rect.x % 64 * depth.texels_per_cell()) as u8, rect.y as u8],
        page: Page {
            page: (rect.x / 64) | (rect.y / 256) << 4 | (depth as u16) << 7,
            clut: clut.id(),
        },
        blended,
    }))
}
