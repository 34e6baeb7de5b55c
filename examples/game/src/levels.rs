//! The three caves. Their maps share one set of tiles, and palette effects give each its colours.

use clutch::map::Object;
use clutch::{Color, Effect};

use crate::map::{self, Kind};
use crate::{abyss, shallows, vents};

/// What is known of a cave before it is loaded.
pub struct Level {
    pub number: u32,
    /// The map's own properties, as they are set in Tiled.
    pub properties: &'static map::Level,
    pub objects: &'static [Object<Kind>],
    pub rock_layer: usize,
    pub water: Effect<'static>,
    pub rock: Effect<'static>,
}

pub static SHALLOWS: Level = Level {
    number: 1,
    properties: &shallows::CAVE_LEVELS[0],
    objects: shallows::CAVE_OBJECTS,
    rock_layer: shallows::CAVE_LAYER_ROCK,
    water: Effect::brightness(4),
    rock: Effect::NONE,
};

pub static VENTS: Level = Level {
    number: 2,
    properties: &vents::CAVE_LEVELS[0],
    objects: vents::CAVE_OBJECTS,
    rock_layer: vents::CAVE_LAYER_ROCK,
    water: Effect::ramp(&[Color::hex(0x180410), Color::hex(0x581428), Color::hex(0xC85020)]),
    rock: Effect::matrix([[30, 80, 20, 0], [20, 45, 5, 0], [25, 0, 20, 0]]),
};

pub static ABYSS: Level = Level {
    number: 3,
    properties: &abyss::CAVE_LEVELS[0],
    objects: abyss::CAVE_OBJECTS,
    rock_layer: abyss::CAVE_LAYER_ROCK,
    water: Effect::ramp(&[Color::hex(0x000008), Color::hex(0x180C38), Color::hex(0x582890)]),
    rock: Effect::hue(60),
};
