//! Everything in VRAM: the pictures, and the palettes that move.

use clutch::art::Textures;
use clutch::{Color, Effect, Error, Font, Palette, Texture, Time, Tween};

use crate::assets;
use crate::screen::Screen;

/// How many enemies may be about at once.
pub const ENEMIES: usize = 20;
/// Theirs, and those of the water, rock, submarine, title, pearls and orbs.
pub const PALETTES: usize = ENEMIES + 6;

pub const SMALL_FONT: Font = Font::BUILT_IN.centered();

pub struct Graphics {
    pub water: Texture,
    pub tiles: Texture,
    pub title: Texture,
    pub letters: Texture,
    pub sub: Textures<2>,
    pub fish: Textures<4>,
    pub jelly: Textures<4>,
    pub angler: Textures<4>,
    pub burst: Textures<6>,
    pub bubble: Texture,
    pub bolt: Texture,
    pub heart: Texture,
    pub pearl: Texture,
    pub orb: Texture,

    pub water_colors: Palette,
    pub rock_colors: Palette,
    pub sub_colors: Palette,
    /// Each enemy has a palette to itself, so that it flashes alone.
    pub enemy_colors: [Palette; ENEMIES],
}

impl Graphics {
    pub fn load(Screen { console, palettes, .. }: &mut Screen) -> Result<Self, Error> {
        let mut enemy_colors = [Palette::ALL; ENEMIES];
        let art = Self {
            water: console.load(&assets::DEEP)?,
            tiles: console.load(&assets::TILES)?,
            title: console.load(&assets::TITLE)?,
            letters: console.load(&assets::LETTERS)?,
            sub: console.load(&assets::SUB)?,
            fish: console.load(&assets::FISH)?,
            jelly: console.load(&assets::JELLY)?,
            angler: console.load(&assets::ANGLER)?,
            burst: console.load(&assets::BURST)?,
            bubble: console.load(&assets::BUBBLE)?,
            bolt: console.load(&assets::BOLT)?,
            heart: console.load(&assets::HEART)?,
            pearl: console.load(&assets::PEARL)?,
            orb: console.load(&assets::ORB)?,
            water_colors: palettes.create(console.vram(), assets::DEEP.palettes, 0)?,
            rock_colors: palettes.create(console.vram(), assets::TILES.palettes, 0)?,
            sub_colors: palettes.create(console.vram(), assets::SUB.colors().row(0), 0)?,
            enemy_colors: {
                for colors in &mut enemy_colors {
                    *colors = palettes.create(console.vram(), &[Color::BLACK; 16], 0)?;
                }
                enemy_colors
            },
        };
        // These play for ever, so nothing needs their handles.
        for (texture, effect) in [
            (&art.title, Effect::cycle(4..16, Tween::looped(Time::seconds(2))).smooth()),
            (&art.pearl, Effect::hue(360).animate(Tween::looped(Time::seconds(1)))),
            (&art.orb, Effect::pulse(30, Time::millis(250))),
        ] {
            let colors = palettes.add(console, texture.clut().row(0))?;
            palettes.set(colors, 0, effect);
        }
        Ok(art)
    }

    /// The submarine, as its screw has turned by `clock`.
    pub fn sub_at(&self, clock: Time) -> &Texture {
        &self.sub[assets::SUB_FRAMES.at(clock)]
    }

    /// The large letters, centred.
    pub fn font(&self) -> Font<'static> {
        Font::new(&self.letters, self.letters.clut(), (12, 18), ' ').centered()
    }
}
