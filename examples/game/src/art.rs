//! The game's textures, and everything that happens to their palettes.

use clutch::art::Textures;
use clutch::palette::{Effect, Family, Palette, Palettes, Tween};
use clutch::{Color, Console, Error, Frame, Texture, Time};

use crate::assets;
use crate::cave::Level;

const FADE: Tween = Tween::once(Time::millis(600));
const RAINBOW: Effect = Effect::cycle(4..16, Tween::looped(Time::seconds(2))).smooth();
const GLOWING_CRYSTALS: Effect = Effect::pulse(25, Time::seconds(2)).on(13..16);

pub struct Art {
    pub sub: Textures<2>,
    pub jelly: Textures<4>,
    pub fish: Textures<4>,
    pub burst: Textures<6>,
    pub bolt: Texture,
    pub tiles: Texture,
    pub water: Texture,
    pub title: Texture,
    palettes: Palettes<'static, 8, 512, 2>,
    sub_colors: Palette,
    /// What each level recolours.
    scenery: [Palette; 2],
    is_fading_out: bool,
}

impl Art {
    pub fn load(console: &mut Console) -> Result<Self, Error> {
        let sub = console.load(&assets::SUB)?;
        let jelly = console.load(&assets::JELLY)?;
        let fish = console.load(&assets::FISH)?;
        let burst = console.load(&assets::BURST)?;
        let bolt = console.load(&assets::BOLT)?;
        let tiles = console.load(&assets::TILES)?;
        let water = console.load(&assets::DEEP)?;
        let title = console.load(&assets::TITLE)?;

        let mut palettes = Palettes::new();
        // These have no effects of their own, but must fade with the rest.
        for clut in [jelly.clut(), fish.clut(), burst.clut(), bolt.clut()] {
            palettes.add(console, clut)?;
        }
        let sub_colors = palettes.add(console, sub.clut())?;
        let letters = palettes.add(console, title.clut())?;
        palettes.set(letters, 0, RAINBOW);
        let scenery = [palettes.add(console, tiles.clut())?, palettes.add(console, water.clut())?];
        palettes.set(scenery[0], 1, GLOWING_CRYSTALS);
        palettes.set_family(scenery[0], Family::ORDERS)?;

        Ok(Self {
            sub,
            jelly,
            fish,
            burst,
            bolt,
            tiles,
            water,
            title,
            palettes,
            sub_colors,
            scenery,
            is_fading_out: false,
        })
    }

    /// Comes up from black in the colours of `level`.
    pub fn fade_in(&mut self, level: &Level) {
        for palette in self.scenery {
            self.palettes.set(palette, 0, level.colors);
        }
        self.palettes.set(Palette::ALL, 0, Effect::fade(Color::BLACK).animate(FADE.reversed()));
        self.palettes.clear(Palette::ALL, 1);
        self.is_fading_out = false;
    }

    /// Starts going down to black, unless it has already.
    pub fn fade_out(&mut self) {
        if !self.is_fading_out {
            // On a layer of its own, so that it can begin before the fade in has ended.
            self.palettes.set(Palette::ALL, 1, Effect::fade(Color::BLACK).animate(FADE));
            self.is_fading_out = true;
        }
    }

    pub fn has_faded_out(&self) -> bool {
        self.is_fading_out && self.palettes.is_done(Palette::ALL, 1)
    }

    pub fn flash_sub(&mut self) {
        self.palettes.set(self.sub_colors, 0, Effect::flash(Color::WHITE, Time::millis(600)));
    }

    /// Moves the palettes on, and presents the frame that `draw` makes.
    pub fn show(&mut self, console: &mut Console, draw: impl FnOnce(&mut Frame, &Self)) {
        self.palettes.update(console.delta());
        let mut frame = console.frame();
        draw(&mut frame, self);
        frame.present_after(|gpu| self.palettes.upload(gpu));
    }
}
