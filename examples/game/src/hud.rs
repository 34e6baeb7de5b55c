//! Hearts, the score and the angler's health.

use clutch::{Frame, Rgb};

use crate::assets;
use crate::enemy::Enemy;
use crate::graphics::{Graphics, INK};
use crate::layout::WIDTH;
use crate::player::{Player, HEARTS};

pub fn draw(frame: &mut Frame, art: &Graphics, player: &Player, boss: Option<&Enemy>) {
    for heart in 0..HEARTS {
        let row = if heart < player.hearts { 0 } else { assets::HEART_GREY_FADE_50 };
        frame.sprite(&art.heart, (16 + 12 * heart as i32, 16), art.heart.clut().row(row));
    }
    let digits = art.heading.right_aligned();
    frame.text_in(&digits, (WIDTH - 16, 12), Rgb::NEUTRAL, format_args!("{:05}", player.score));
    if let Some(boss) = boss {
        frame.rect((98, 16), (124, 9), INK);
        let width = 120 * boss.health / boss.species.health;
        frame.gradient((100, 18), (width, 5), Rgb::hex(0xFF949C), Rgb::hex(0xB52142));
    }
}
