//! Three caves from one backdrop and one set of tiles.

use clutch::{Color, Effect};

use crate::species::{Species, ANGLER, DARTER, DRIFTER, HUNTER, SNAPPER, SPITTER, STINGER};

/// A file of enemies: their kind, how many, and the height at which they enter.
pub struct Wave(pub &'static Species, pub u32, pub i32);

pub struct Level {
    pub number: u32,
    pub name: &'static str,
    pub water: Effect<'static>,
    pub rock: Effect<'static>,
    /// The most tiles that floor and ceiling reach in.
    pub ruggedness: usize,
    /// Scrolling, in pixels a second.
    pub speed: i32,
    pub waves: &'static [Wave],
}

pub static LEVELS: [Level; 3] = [
    Level {
        number: 1,
        name: "THE SHALLOWS",
        water: Effect::brightness(4),
        rock: Effect::NONE,
        ruggedness: 3,
        speed: 50,
        waves: &[
            Wave(&SNAPPER, 5, 120),
            Wave(&DRIFTER, 4, 85),
            Wave(&SNAPPER, 7, 160),
            Wave(&DARTER, 6, 75),
            Wave(&SPITTER, 3, 160),
            Wave(&SNAPPER, 7, 90),
            Wave(&DARTER, 6, 150),
        ],
    },
    Level {
        number: 2,
        name: "THE VENTS",
        water: Effect::ramp(&[Color::hex(0x180410), Color::hex(0x581428), Color::hex(0xC85020)]),
        rock: Effect::matrix([[30, 80, 20, 0], [20, 45, 5, 0], [25, 0, 20, 0]]),
        ruggedness: 4,
        speed: 65,
        waves: &[
            Wave(&HUNTER, 4, 100),
            Wave(&SPITTER, 3, 140),
            Wave(&DARTER, 6, 95),
            Wave(&DRIFTER, 4, 125),
            Wave(&HUNTER, 5, 150),
            Wave(&STINGER, 2, 105),
            Wave(&DARTER, 6, 140),
        ],
    },
    Level {
        number: 3,
        name: "THE ABYSS",
        water: Effect::ramp(&[Color::hex(0x000008), Color::hex(0x180C38), Color::hex(0x582890)]),
        rock: Effect::hue(60),
        ruggedness: 3,
        speed: 80,
        waves: &[
            Wave(&SNAPPER, 7, 110),
            Wave(&STINGER, 2, 150),
            Wave(&HUNTER, 5, 90),
            Wave(&SPITTER, 3, 100),
            Wave(&DARTER, 7, 135),
            Wave(&ANGLER, 1, 120),
        ],
    },
];
