//! Turns a source's images into textures that fit the console's pages and its VRAM.

use clutch_core::art::Depth;
use clutch_core::clut::PERMUTED_ROWS;
use clutch_core::color::Color;
use clutch_core::rect::Rect;
use clutch_core::tim::Mode;
use clutch_core::vram::Vram;

use super::source::{Face, Painted};
use crate::{Converted, Image, Options};

/// Two frame buffers, which the textures keep clear of.
const SCREEN: Rect = Rect::new(0, 0, 320, 512);
/// What one model's textures may take of the 704 KiB that are left.
const VRAM_BYTES: usize = 400 << 10;
/// A 256-colour CLUT and the five rows for its variants.
const CLUT_BYTES: usize = (1 + PERMUTED_ROWS as usize) * 512;
/// The longest sides to try, starting with a whole page.
const SIDES: [usize; 5] = [256, 128, 64, 32, 16];

/// What the manifest asks of every texture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    pub mode: Option<Mode>,
    /// The longest side.
    pub side: Option<usize>,
}

/// A texture as a TIM, and what faces must know of it.
pub struct Sheet {
    pub tim: Vec<u8>,
    /// In texels, up to 256.
    pub size: [u16; 2],
    /// Its top left texel within the page that the TIM asks for.
    pub origin: [u8; 2],
    /// The GPU's codes for that page, and for the CLUT.
    pub page: u16,
    pub clut: u16,
    /// Whether any texel is half transparent.
    pub blended: bool,
}

/// Leaves in `images` only those that `faces` show, and numbers them anew.
pub fn drop_unused<'a>(images: &mut Vec<Painted>, faces: impl Iterator<Item = &'a mut Face>) {
    let mut textures: Vec<_> = faces.filter_map(|face| face.surface.texture.as_mut()).collect();
    let mut is_used = vec![false; images.len()];
    textures.iter().for_each(|texture| is_used[**texture] = true);
    let used: Vec<_> = (0..images.len()).filter(|&index| is_used[index]).collect();
    textures
        .iter_mut()
        .for_each(|texture| **texture = used.partition_point(|index| index < texture));
    let mut is_used = is_used.into_iter();
    images.retain(|_| is_used.next() == Some(true));
}

/// Makes a TIM of each image, no two of which overlap. `notes` says which had to be shrunk.
pub fn convert(
    images: &[Painted],
    wishes: Wishes,
    notes: &mut Vec<String>,
) -> Result<Vec<Sheet>, String> {
    let crowded = || format!("its {} textures do not fit VRAM; merge some", images.len());
    let bits = wishes.mode.map_or(8, |mode| usize::from(mode.bits()));
    let fits = |&side: &usize| {
        let texels = |image: &Image| image.width().min(side) * image.height().min(side);
        images.iter().map(|painted| texels(&painted.image) * bits / 8 + CLUT_BYTES).sum::<usize>()
            <= VRAM_BYTES
    };
    let side = wishes.side.or_else(|| SIDES.into_iter().find(fits)).ok_or_else(crowded)?;

    let mut vram = Vram::new();
    vram.reserve(SCREEN).map_err(|_| crowded())?;
    let mut sheets = Vec::new();
    for painted in images {
        let image = painted.shrunk(side);
        let (width, height) = (image.width(), image.height());
        if painted.file_size != (width, height) && wishes.side.is_none() {
            let (name, (from_width, from_height)) = (&painted.name, painted.file_size);
            notes.push(format!(
                "{name} was shrunk from {from_width}×{from_height} to {width}×{height}"
            ));
        }
        sheets.push(
            place(image, wishes.mode, &mut vram)
                .map_err(|error| error.to_string())?
                .ok_or_else(crowded)?,
        );
    }
    Ok(sheets)
}

/// `None` if VRAM is full.
fn place(image: Image, mode: Option<Mode>, vram: &mut Vram) -> crate::Result<Option<Sheet>> {
    let size = [image.width() as u16, image.height() as u16];
    let blended = image.rgba().iter().any(|pixel| Color::is_translucent(pixel[3]));
    let converted =
        Converted::new(image, &Options { mode, indexed: mode.is_none(), ..Options::default() })?;
    let depth = converted.mode.depth().unwrap_or(Depth::Sixteen);
    let Ok(rect) = vram.allocate_texture(size[0], size[1], depth) else { return Ok(None) };
    let clut = match depth {
        Depth::Sixteen => Ok(clutch_core::clut::Clut::NONE),
        _ => vram.allocate_clut(depth, PERMUTED_ROWS),
    };
    let Ok(clut) = clut else { return Ok(None) };
    Ok(Some(Sheet {
        tim: converted.to_tim_at((rect.x, rect.y), (clut.x(), clut.y()))?,
        size,
        origin: [(rect.x % 64 * depth.texels_per_cell()) as u8, rect.y as u8],
        page: (rect.x / 64) | (rect.y / 256) << 4 | (depth as u16) << 7,
        clut: clut.id(),
        blended,
    }))
}
