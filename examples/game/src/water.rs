//! The water behind every scene, and its bubbles.

use clutch::math::{Angle, Rng};
use clutch::{Blend, Effect, Frame, Rgb, Tile, TileLayer, Time};

use crate::assets::BUBBLE_GHOST;
use crate::game::Game;
use crate::graphics::Graphics;
use crate::layout::{HEIGHT, WIDTH};

/// Gives the water its colours, and has the lightest of them shimmer.
pub fn dye(game: &mut Game, colors: Effect<'static>) {
    game.palettes.set(game.art.water_colors, 0, colors);
    game.palettes.set(game.art.water_colors, 1, Effect::pulse(5, Time::seconds(3)).on(10..16));
}

/// Draws it behind a cave that has scrolled by `scroll` pixels.
pub fn draw(frame: &mut Frame, art: &Graphics, scroll: i32, clock: Time) {
    let backdrop = [Tile::new(0, 0)];
    let water = TileLayer::new(&art.water, (art.water.width(), art.water.height()), &backdrop, 1);
    frame.tiles(&water.repeat(true, false), (scroll / 4, 0), art.water_colors.clut());

    // The same seed each frame gives each bubble the same start and speed.
    let mut rng = Rng::new(0);
    let ticks = (clock.as_millis() / 16) as i32;
    let bubbles = (0..14).map(|_| {
        let rise = (ticks * rng.range(3..8) / 12 + rng.range(0..HEIGHT)) % HEIGHT;
        let x = rng.range(0..WIDTH) - scroll / 2 + (Angle::degrees(rise * 6).sin() * 3).round();
        ((x.rem_euclid(WIDTH + 8) - 8, HEIGHT - rise), art.bubble.clut().row(BUBBLE_GHOST))
    });
    frame.sprites(&art.bubble.tint(Rgb::hex(0x505050)).blend(Blend::Add), bubbles);
}
