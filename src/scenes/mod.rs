//! The scenes. Each is a function that loads its art, loops as a game would, and frees it.

mod army;
mod cells;
#[cfg(crowd)]
mod crowd;
mod gallery;
mod landscape;
mod light;
mod music;
mod planets;
mod selftest;
pub mod viewer;
mod vram;

use crate::shell::Scene;

static SCENES: &[Scene] = &[
    #[cfg(own_art)]
    Scene { name: "Your art", about: "Your sprites in six looks", run: viewer::art },
    #[cfg(own_model)]
    Scene { name: "Your model", about: "Your model in six tints", run: viewer::model },
    #[cfg(not(alone))]
    Scene { name: "Planets", about: "Six looks from one sprite", run: planets::run },
    #[cfg(not(alone))]
    Scene { name: "Landscape", about: "Cycling colours, day and night", run: landscape::run },
    #[cfg(not(alone))]
    Scene { name: "Gallery", about: "Every effect, by any amount", run: gallery::run },
    #[cfg(not(alone))]
    Scene { name: "Army", about: "Team colours, fading into haze", run: army::run },
    #[cfg(crowd)]
    Scene { name: "Crowd", about: "A town from two small models", run: crowd::run },
    // Beside the user's art there is too little packet space for six models.
    #[cfg(not(any(own_art, own_model)))]
    Scene { name: "Model", about: "One glTF model in six tints", run: viewer::model },
    #[cfg(not(alone))]
    Scene { name: "Light", about: "Flat art, lit by its palette", run: light::run },
    #[cfg(not(alone))]
    Scene { name: "Cells", about: "A 4-bit picture in many CLUTs", run: cells::run },
    #[cfg(not(alone))]
    Scene { name: "Music", about: "A tune drives the palettes", run: music::run },
    #[cfg(not(alone))]
    Scene { name: "VRAM", about: "Video memory and CLUTs, live", run: vram::run },
    #[cfg(not(alone))]
    Scene { name: "Self-test", about: "Checks this console", run: selftest::run },
];

/// Whether the build was given images or a model.
pub fn has_own_art() -> bool {
    cfg!(any(own_art, own_model))
}

/// The scenes in the order of the menu and the tour. The showcase opens on the first.
pub fn all() -> &'static [Scene] {
    SCENES
}
