//! Seven kinds of enemy from three sheets. Its colour tells how each behaves.

use clutch::math::Vec2;
use clutch::{Color, Effect, Palette, Texture, Time};

use crate::assets;
use crate::graphics::{Engine, Graphics};
use crate::map::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Body {
    Fish,
    Jelly,
    Angler,
}

impl Body {
    /// Its picture, `age` into its swimming.
    pub fn sprite(self, art: &Graphics, age: Time) -> &Texture {
        match self {
            Self::Fish => &art.fish[assets::FISH_FRAMES.at(age)],
            Self::Jelly => &art.jelly[assets::JELLY_FRAMES.at(age)],
            Self::Angler => &art.angler[assets::ANGLER_FRAMES.at(age)],
        }
    }

    /// Gives `palette` this body's colours, with `look` on layer 0 and nothing over it.
    pub fn dress(self, palette: Palette, look: Effect<'static>, palettes: &mut Engine) {
        let colors = match self {
            Self::Fish => assets::FISH.colors(),
            Self::Jelly => assets::JELLY.colors(),
            Self::Angler => assets::ANGLER.colors(),
        };
        palettes.set_colors(palette, 0, colors.row(0)).expect("every sheet has 16 colours");
        palettes.clear_layers(palette);
        palettes.set(palette, 0, look);
    }

    /// Half its width and height, in pixels.
    pub fn reach(self) -> Vec2 {
        match self {
            Self::Fish => Vec2::int(13, 10),
            Self::Jelly => Vec2::int(10, 12),
            Self::Angler => Vec2::int(36, 28),
        }
    }
}

pub struct Species {
    pub body: Body,
    pub look: Effect<'static>,
    pub health: i32,
    /// Leftward, in pixels a second.
    pub speed: i32,
    /// How far it weaves up and down, in pixels.
    pub weave: i32,
    /// How fast it climbs or dives toward the player, in pixels a second.
    pub chase: i32,
    /// How many orbs it spits at a time.
    pub orbs: i32,
}

/// The species of an object of a map and whether it carries a pearl, or `None` for a loose pearl.
pub fn of(kind: Kind) -> Option<(&'static Species, bool)> {
    match kind {
        Kind::Snapper { pearl } => Some((&SNAPPER, pearl)),
        Kind::Darter { pearl } => Some((&DARTER, pearl)),
        Kind::Hunter { pearl } => Some((&HUNTER, pearl)),
        Kind::Drifter { pearl } => Some((&DRIFTER, pearl)),
        Kind::Spitter { pearl } => Some((&SPITTER, pearl)),
        Kind::Stinger { pearl } => Some((&STINGER, pearl)),
        Kind::Angler => Some((&ANGLER, false)),
        Kind::Pearl => None,
    }
}

/// New colours for the body, which is entries 2 to 6 of both small sheets.
const fn ramp(stops: &'static [Color]) -> Effect<'static> {
    Effect::ramp(stops).on(2..7)
}

const SNAPPER: Species = Species {
    body: Body::Fish,
    look: Effect::NONE,
    health: 1,
    speed: 90,
    weave: 22,
    chase: 0,
    orbs: 0,
};
const DARTER: Species = Species {
    look: ramp(&[Color::hex(0xA05810), Color::hex(0xFFD020), Color::hex(0xFFFFC0)]),
    speed: 190,
    weave: 0,
    ..SNAPPER
};
const HUNTER: Species =
    Species { look: Effect::hue(110), health: 2, speed: 100, weave: 4, chase: 40, ..SNAPPER };
const DRIFTER: Species = Species {
    body: Body::Jelly,
    look: Effect::NONE,
    health: 3,
    speed: 55,
    weave: 30,
    chase: 0,
    orbs: 0,
};
const SPITTER: Species = Species { look: Effect::hue(-150), weave: 12, orbs: 1, ..DRIFTER };
const STINGER: Species = Species {
    look: ramp(&[Color::hex(0x4030A0), Color::hex(0xA090FF), Color::WHITE]),
    health: 5,
    speed: 45,
    weave: 8,
    orbs: 3,
    ..DRIFTER
};
const ANGLER: Species = Species {
    body: Body::Angler,
    look: Effect::NONE,
    health: 60,
    speed: 60,
    weave: 44,
    chase: 0,
    orbs: 5,
};
