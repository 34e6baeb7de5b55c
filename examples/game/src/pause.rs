//! The pause screen.

use clutch::math::Fixed;
use clutch::{Buttons, Frame, Rumble, Time};

use crate::game::Game;
use crate::graphics::{draw_panel, Graphics};
use crate::menu::Menu;
use crate::options;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Options,
    GiveUp,
}

const ITEMS: &[(Choice, &str)] =
    &[(Choice::Resume, "Resume"), (Choice::Options, "Options"), (Choice::GiveUp, "Give up")];

/// Holds the game, which `still` draws, until the player resumes or gives up.
pub fn show(game: &mut Game, still: impl Fn(&mut Frame, &Graphics)) -> Choice {
    clutch::println!("paused");
    let backdrop = |frame: &mut Frame, art: &Graphics, _| {
        still(frame, art);
        frame.fade(Fixed::percent(40));
    };
    game.feedback.sound.pause();
    game.feedback.rumble(Rumble::OFF, Time::ZERO);
    game.feedback.blip();
    let mut menu = Menu::new(ITEMS);
    let choice = loop {
        // A press lasts until a frame is shown, so this comes before the pad is read.
        game.show(|frame, art, clock| {
            backdrop(frame, art, clock);
            draw_panel(frame, 70, (124, 92));
            art.draw_heading(frame, 78, "PAUSED");
            menu.draw(frame, art, 104);
        });
        match menu.update(game) {
            Some(Choice::Options) => {
                // The music plays, so that its volume can be judged.
                game.feedback.sound.resume_music();
                options::show(game, backdrop);
                game.feedback.sound.pause_music();
            }
            Some(choice) => break choice,
            None if game.pad().pressed(Buttons::START) => break Choice::Resume,
            None => {}
        }
    };
    game.feedback.sound.resume();
    choice
}
