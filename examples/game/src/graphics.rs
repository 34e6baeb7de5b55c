//! All that stays in VRAM: the pictures, the fonts, and the palettes that move.

use core::fmt::Display;

use clutch::art::Textures;
use clutch::map::Map;
use clutch::{Blend, Color, Console, Effect, Error, Frame, Palette, Palettes, Rgb};
use clutch::{Texture, Time, Tween, Typeface};

use crate::layout::CENTER;
use crate::{abyss, assets, shallows, vents};

/// How many enemies may be about at once.
pub const ENEMIES: usize = 20;
/// The enemies, the water, the submarine, the title, pearls and orbs have 16 colours each.
const SPRITE_PALETTES: usize = ENEMIES + 5;
const MAP_COLORS: usize = assets::REEF.palette_room()
    + shallows::CAVE.palette_room()
    + vents::CAVE.palette_room()
    + abyss::CAVE.palette_room();

/// It has room for those, and for the reef and a cave.
pub type Engine = Palettes<'static, { SPRITE_PALETTES + 2 }, { SPRITE_PALETTES * 16 + MAP_COLORS }>;

// These are rows of the body font's `colors`.
pub const CHOSEN: u16 = 1;
pub const HINT: u16 = 2;

pub const INK: Rgb = Rgb::hex(0x100829);

pub struct Graphics {
    pub water: Texture,
    pub reef: Map<'static>,
    pub title: Texture,
    pub heading: Typeface<'static>,
    pub body: Typeface<'static>,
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
    pub reef_colors: Palette,
    pub sub_colors: Palette,
    /// Each enemy has a palette to itself, so that it flashes alone.
    pub enemy_colors: [Palette; ENEMIES],
}

impl Graphics {
    pub fn load(console: &mut Console, palettes: &mut Engine) -> Result<Self, Error> {
        let reef = console.load(&assets::REEF)?;
        let mut enemy_colors = [Palette::ALL; ENEMIES];
        let art = Self {
            reef_colors: palettes.add_all(console, &reef)?,
            reef,
            water: console.load(&assets::DEEP)?,
            title: console.load(&assets::TITLE)?,
            heading: console.load(&assets::HEADING)?,
            body: console.load(&assets::BODY)?,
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

    /// Writes `text` in the large letters, in the middle of the screen's width.
    pub fn draw_heading(&self, frame: &mut Frame, top: i32, text: impl Display) {
        frame.text_in(&self.heading.centered(), (CENTER, top), Rgb::NEUTRAL, text);
    }

    /// The same in the small letters, and in the colour of `row`.
    pub fn draw_line(&self, frame: &mut Frame, top: i32, row: u16, text: impl Display) {
        frame.text_in(&self.body.row(row).centered(), (CENTER, top), Rgb::NEUTRAL, text);
    }

    /// Writes `text` on a panel that fits it, at the foot of the screen.
    pub fn draw_notice(&self, frame: &mut Frame, text: &str) {
        let size = self.body.measure(text);
        let top = 222 - size.height;
        draw_panel(frame, top - 3, (size.width + 20, size.height + 8));
        self.draw_line(frame, top, 0, text);
    }
}

/// Draws a dark pane with a bright edge, in the middle of the screen's width.
pub fn draw_panel(frame: &mut Frame, top: i32, (width, height): (i32, i32)) {
    let left = CENTER - width / 2;
    // Each blend halves what shows through.
    for _ in 0..2 {
        frame.rect((left, top), (width, height), (INK, Blend::Average));
    }
    let edge = Rgb::hex(0x5A84B5);
    for y in [top - 1, top + height] {
        frame.rect((left, y), (width, 1), edge);
    }
    for x in [left - 1, left + width] {
        frame.rect((x, top), (1, height), edge);
    }
}
