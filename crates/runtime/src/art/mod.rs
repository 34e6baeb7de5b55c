//! Putting art in VRAM.

mod capture;
mod cluts;
pub(crate) mod map;
mod mosaic;
mod mosaic_view;
mod texture;
mod tim;
mod typeface;
mod varied;

pub use capture::Capture;
pub use clutch_core::art::*;
pub use clutch_core::vram::{ClutGrid, Cluts};
pub use mosaic::Mosaic;
pub use mosaic_view::MosaicView;
pub use texture::{Texture, Textures};
pub use tim::LargeTim;
pub use typeface::{FontArt, Typeface};

use crate::{Error, Gpu, Vram};

/// Something that can be put in VRAM.
pub trait Asset {
    /// What it is once it is there.
    type Loaded;

    /// Finds it room and uploads it. On failure, `vram` is as it was.
    fn load(&self, gpu: &mut Gpu, vram: &mut Vram) -> Result<Self::Loaded, Error>;
}

/// Something that holds VRAM.
pub trait Release {
    /// Gives the VRAM back.
    fn release(self, vram: &mut Vram);
}

/// Keeps `loaded` if `fill` succeeds, and otherwise gives its VRAM back.
#[inline(always)]
fn filled<L: Release>(
    mut loaded: L,
    vram: &mut Vram,
    fill: impl FnOnce(&mut L, &mut Vram) -> Result<(), Error>,
) -> Result<L, Error> {
    match fill(&mut loaded, vram) {
        Ok(()) => Ok(loaded),
        Err(error) => {
            loaded.release(vram);
            Err(error)
        }
    }
}
