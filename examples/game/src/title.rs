//! The title screen.

use clutch::{Buttons, Effect, Time};

use crate::fade::{Fade, FADE_TIME};
use crate::game::Game;
use crate::graphics::CHOSEN;
use crate::layout::CENTER;
use crate::levels::SHALLOWS;
use crate::menu::Menu;
use crate::{options, reef};

#[derive(Clone, Copy)]
enum Choice {
    Dive,
    Options,
}

const ITEMS: &[(Choice, &str)] = &[(Choice::Dive, "Dive"), (Choice::Options, "Options")];

/// Returns when the player has chosen to dive.
pub fn show(game: &mut Game) {
    clutch::println!("title");
    reef::prepare(game, SHALLOWS.water, Effect::NONE);
    game.feedback.theme();
    game.fade = Fade::IN;
    let mut menu = Menu::new(ITEMS);
    while !game.fade.is_over() {
        let best = game.saving.best();
        game.show(|frame, art, clock| {
            reef::draw(frame, art, clock);
            reef::draw_shoal(frame, art, clock);
            frame.sprite(&art.title.centered(), (CENTER, 58), art.title.clut());
            menu.draw(frame, art, 156);
            if best > 0 {
                art.draw_line(frame, 16, CHOSEN, format_args!("Best score {best}"));
            }
        });
        if game.fade.is_ending() {
            continue;
        }
        let by_start = game.pad().pressed(Buttons::START).then(|| menu.item());
        match menu.update(game).or(by_start) {
            Some(Choice::Dive) => {
                game.feedback.confirm();
                game.feedback.sound.fade_music_out(FADE_TIME);
                game.fade.out_after(Time::ZERO);
            }
            Some(Choice::Options) => options::show(game, reef::draw),
            None => {}
        }
    }
}
