//! The scenes. Each is a function that loads its art, loops as a game would, and frees it.

mod army;
mod gallery;
mod landscape;
mod own_art;
mod planets;
mod vram;

use clutch::{Console, Error};

use crate::shell::Shell;
pub use own_art::has_own_art;

pub struct Scene {
    /// Up to 10 letters.
    pub name: &'static str,
    /// Up to 30 letters, for the menu.
    pub about: &'static str,
    pub run: fn(&mut Console, &mut Shell) -> Result<(), Error>,
}

static SCENES: &[Scene] = &[
    Scene { name: "Your art", about: "Your sprites in six looks", run: own_art::run },
    Scene { name: "Planets", about: "Six looks from one sprite", run: planets::run },
    Scene { name: "Landscape", about: "Cycling colours, day and night", run: landscape::run },
    Scene { name: "Gallery", about: "Every effect, by any amount", run: gallery::run },
    Scene { name: "Army", about: "Team colours, fading into haze", run: army::run },
    Scene { name: "VRAM", about: "Video memory and CLUTs, live", run: vram::run },
];

/// The scenes in the order of the menu and the tour. The showcase opens on the first.
pub fn all() -> &'static [Scene] {
    &SCENES[usize::from(!has_own_art())..]
}
