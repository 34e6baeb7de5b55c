//! Hearts, the score, the level's name and the angler's health.

use clutch::{Font, Frame, Rgb, Time};

use crate::assets;
use crate::enemy::Enemy;
use crate::geometry::text_centered;
use crate::graphics::Graphics;
use crate::levels::Level;
use crate::player::{Player, HEARTS};
use crate::screen::WIDTH;

pub fn draw(
    frame: &mut Frame,
    art: &Graphics,
    level: &Level,
    player: &Player,
    boss: Option<&Enemy>,
    clock: Time,
) {
    for heart in 0..HEARTS {
        let row = if heart < player.hearts { 0 } else { assets::HEART_GREY_FADE_50 };
        frame.sprite(&art.heart, (16 + 12 * heart as i32, 16), art.heart.clut().row(row));
    }
    frame.text_in(&art.font(), (WIDTH - 76, 12), Rgb::NEUTRAL, format_args!("{:05}", player.score));
    if clock < Time::seconds(2) {
        text_centered(
            frame,
            &Font::BUILT_IN,
            (WIDTH / 2, 72),
            Rgb::WHITE,
            format_args!("CAVE {}", level.number),
        );
        text_centered(frame, &art.font(), (WIDTH / 2, 84), Rgb::NEUTRAL, level.name);
    }
    if let Some(boss) = boss {
        frame.rect((98, 16), (124, 9), Rgb::hex(0x100829));
        let width = 120 * boss.health / boss.species.health;
        frame.gradient((100, 18), (width, 5), Rgb::hex(0xFF949C), Rgb::hex(0xB52142));
    }
}
