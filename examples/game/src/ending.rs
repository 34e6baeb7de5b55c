//! The screens for winning and for losing.

use clutch::math::Angle;
use clutch::{Buttons, Effect, Rgb, Time};

use crate::fade::Fade;
use crate::game::Game;
use crate::graphics::{CHOSEN, HINT};
use crate::reef;

/// Saves the score if it is the best, and shows it until Start is pressed.
pub fn show(game: &mut Game, has_won: bool, score: u32) {
    let is_best = game.saving.submit(score);
    if has_won {
        clutch::println!("won with {score}");
        reef::prepare(game, Effect::multiply(150, 170, 125), Effect::NONE);
        game.feedback.theme();
    } else {
        clutch::println!("game over with {score}");
        reef::prepare(game, Effect::grey(), Effect::grey());
        game.feedback.sonar();
    }
    game.fade = Fade::IN;
    while !game.fade.is_over() {
        let best = game.saving.best();
        game.show(|frame, art, clock| {
            reef::draw(frame, art, clock);
            if has_won {
                reef::draw_shoal(frame, art, clock);
            } else {
                let wreck = art.sub[0].tint(Rgb::hex(0x505060)).rotate(Angle::degrees(20));
                frame.sprite(&wreck.centered(), reef::SUB_AT, art.sub_colors.clut());
            }
            art.draw_heading(frame, 42, if has_won { "THE SEA IS SAFE!" } else { "GAME OVER" });
            // The card may turn out to hold a better score.
            if is_best && score == best {
                art.draw_line(frame, 62, CHOSEN, format_args!("{score} is your new best score!"));
            } else {
                art.draw_line(
                    frame,
                    62,
                    0,
                    format_args!("You scored {score}. The best is {best}."),
                );
            }
            art.draw_line(frame, 162, HINT, "Press Start");
        });
        if game.pad().pressed(Buttons::START) {
            game.fade.out_after(Time::ZERO);
        }
    }
}
