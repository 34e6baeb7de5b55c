//! Keeps one copy in VRAM of a texture that several models have.

use clutch_core::art::{Art, Home};
use clutch_core::model::Meshes;

use crate::system::shared::Shared;
use crate::{Asset, Error, Gpu, Release, Texture, Vram};

/// How many textures can be loaded and yet be found by another model. Any more are loaded for each.
const MOST_SHARED: usize = 32;

struct Entry {
    texture: Texture,
    /// The address of its texels, which the build stores once, and of the meshes that first had it.
    art: usize,
    model: usize,
    users: u32,
}

static LOADED: Shared<[Option<Entry>; MOST_SHARED]> = Shared::new([const { None }; MOST_SHARED]);

/// Loads `art` for the model that has `meshes`, unless another model has it loaded. A model that is
/// loaded twice gets two textures, so that each can have palettes of its own.
#[inline(never)]
pub(super) fn load(
    art: &Art,
    meshes: Meshes,
    gpu: &mut Gpu,
    vram: &mut Vram,
) -> Result<Texture, Error> {
    // Only a manifest's art has a home. Other art may be a buffer that has been filled anew.
    if art.home == Home::ANYWHERE {
        return art.load(gpu, vram);
    }
    let (address, model) = (art.cells.as_ptr().addr(), meshes.words().as_ptr().addr());
    let known = LOADED.with(|entries| {
        let entry = entries
            .iter_mut()
            .flatten()
            .find(|entry| entry.art == address && entry.model != model)?;
        entry.users += 1;
        Some(entry.texture.share())
    });
    if let Some(texture) = known {
        return Ok(texture);
    }
    let texture = art.load(gpu, vram)?;
    LOADED.with(|entries| {
        if let Some(vacant) = entries.iter_mut().find(|entry| entry.is_none()) {
            *vacant = Some(Entry { texture: texture.share(), art: address, model, users: 1 });
        }
    });
    Ok(texture)
}

/// Frees `texture`, unless another model still has it.
#[inline(never)]
pub(super) fn release(texture: Texture, vram: &mut Vram) {
    let is_needed = LOADED.with(|entries| {
        let place = entries.iter_mut().find(|entry| {
            entry.as_ref().is_some_and(|entry| entry.texture.rect() == texture.rect())
        });
        place.is_some_and(|place| {
            place.take_if(|entry| {
                entry.users -= 1;
                entry.users == 0
            });
            // The first model may be the one that is leaving, and may come back.
            place.as_mut().map(|entry| entry.model = 0).is_some()
        })
    });
    if !is_needed {
        texture.release(vram);
    }
}
