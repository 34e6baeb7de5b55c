//! Keeps one copy in VRAM of a texture that several models have.

use clutch_core::art::{Art, Home};
use clutch_core::model::Meshes;

use crate::system::shared::Shared;
use crate::{Asset, Error, Gpu, Release, Texture, Vram};

/// How many textures can be loaded and yet be found by another model. Any more are loaded for each.
const MOST_SHARED: usize = 32;
/// How many of their users are remembered, which is how a model that is loaded twice is known.
const MOST_HOLDS: usize = 96;

struct Entry {
    texture: Texture,
    /// The address of its texels, which the build stores once.
    art: usize,
    users: u32,
}

/// The address of a model's meshes, and the index of an entry that it uses.
type Hold = (usize, usize);
const NO_HOLD: Hold = (0, 0);

struct Loaded {
    entries: [Option<Entry>; MOST_SHARED],
    holds: [Hold; MOST_HOLDS],
}

static LOADED: Shared<Loaded> =
    Shared::new(Loaded { entries: [const { None }; MOST_SHARED], holds: [NO_HOLD; MOST_HOLDS] });

impl Loaded {
    fn replace_hold(&mut self, old: Hold, new: Hold) {
        if let Some(hold) = self.holds.iter_mut().find(|hold| **hold == old) {
            *hold = new;
        }
    }

    /// The texture of `art`, if it is loaded and `model` does not have it already.
    fn join(&mut self, art: usize, model: usize) -> Option<Texture> {
        let mut entries = self.entries.iter_mut().enumerate();
        let (index, entry) = entries.find_map(|(index, entry)| {
            let entry = entry.as_mut().filter(|entry| entry.art == art)?;
            (!self.holds.contains(&(model, index))).then_some((index, entry))
        })?;
        entry.users += 1;
        let texture = entry.texture.share();
        self.replace_hold(NO_HOLD, (model, index));
        Some(texture)
    }
}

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
    if let Some(texture) = LOADED.with(|loaded| loaded.join(address, model)) {
        return Ok(texture);
    }
    let texture = art.load(gpu, vram)?;
    LOADED.with(|loaded| {
        if let Some(index) = loaded.entries.iter().position(Option::is_none) {
            loaded.entries[index] =
                Some(Entry { texture: texture.share(), art: address, users: 1 });
            loaded.replace_hold(NO_HOLD, (model, index));
        }
    });
    Ok(texture)
}

/// Frees a `texture` of the model that has `meshes`, unless another model still has it.
#[inline(never)]
pub(super) fn release(texture: Texture, meshes: Meshes, vram: &mut Vram) {
    let is_needed = LOADED.with(|loaded| {
        let is_it = |entry: &Entry| entry.texture.rect() == texture.rect();
        let index = loaded.entries.iter().position(|entry| entry.as_ref().is_some_and(is_it));
        index.is_some_and(|index| {
            loaded.replace_hold((meshes.words().as_ptr().addr(), index), NO_HOLD);
            let last = loaded.entries[index].take_if(|entry| {
                entry.users -= 1;
                entry.users == 0
            });
            last.is_none()
        })
    });
    if !is_needed {
        texture.release(vram);
    }
}
