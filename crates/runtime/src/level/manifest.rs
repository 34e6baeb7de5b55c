//! What the build's code says of a manifest that is on the disc.

use clutch_core::level::Plan;

use super::parts::Parts;
use crate::{Error, Release, Texture, Vram};

/// A manifest's `Level`, which keeps such data as meshes in RAM that is lent for `'a`. The build
/// writes each implementation.
pub trait OnDisc<'a>: Release {
    #[doc(hidden)]
    const PLAN: Plan;

    /// A `Places` with room for the blocks of the plan.
    #[doc(hidden)]
    type Places: Default + AsMut<[Texture]>;

    #[doc(hidden)]
    type Sound: SoundMemory;

    #[doc(hidden)]
    fn assemble(parts: Parts<'_, 'a>, sound: Self::Sound) -> Self;
}

/// The run of sound RAM that a level fills. It is a trait so that a level with no sound links none.
#[doc(hidden)]
pub trait SoundMemory: Release + Sized {
    fn allocate(bytes: usize) -> Result<Self, Error>;

    /// Writes the next piece, which goes at byte `offset` of the run.
    fn write(&mut self, offset: usize, cells: &[u16]);
}

/// The sound RAM of a level that needs none.
pub struct NoSound;

impl SoundMemory for NoSound {
    #[inline]
    fn allocate(_: usize) -> Result<Self, Error> {
        Ok(Self)
    }

    #[inline]
    fn write(&mut self, _: usize, _: &[u16]) {}
}

impl Release for NoSound {
    #[inline]
    fn release(self, _: &mut Vram) {}
}
