//! Hearts, the score, the level's name and the angler's health.

use clutch::{Frame, Rgb, Time};

use crate::assets;
use crate::enemy::Enemy;
use crate::graphics::{Graphics, SMALL_FONT};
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
    let digits = art.font().right_aligned();
    frame.text_in(&digits, (WIDTH - 16, 12), Rgb::NEUTRAL, format_args!("{:05}", player.score));
    if clock < Time::seconds(2) {
        let number = level.number;
        frame.text_in(&SMALL_FONT, (WIDTH / 2, 72), Rgb::WHITE, format_args!("CAVE {number}"));
        frame.text_in(&art.font(), (WIDTH / 2, 84), Rgb::NEUTRAL, level.name);
    }
    if let Some(boss) = boss {
        frame.rect((98, 16), (124, 9), Rgb::hex(0x100829));
        let width = 120 * boss.health / boss.species.health;
        frame.gradient((100, 18), (width, 5), Rgb::hex(0xFF949C), Rgb::hex(0xB52142));
    }
}
