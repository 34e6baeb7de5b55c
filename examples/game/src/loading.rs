//! The submarine dives while a cave comes from the disc.

use clutch::level::{Loading, OnDisc};
use clutch::math::{Angle, Fixed};
use clutch::{Error, Frame, Rgb, Time};

use crate::fade::Fade;
use crate::game::Game;
use crate::graphics::{Graphics, HINT, INK};
use crate::layout::CENTER;
use crate::levels::Level;
use crate::water;

/// The screen stays for this long after the load, so that the cave's name can be read.
const LINGER: Time = Time::millis(600);

/// Loads a cave. If the disc cannot be read, it says so and goes on trying.
pub fn show<'a, L: OnDisc<'a>>(
    game: &mut Game,
    ram: &'a mut [u32],
    level: &Level,
) -> Result<L, Error> {
    clutch::println!("loading {}", level.number);
    let mut loading = Loading::<L>::start(game.console.vram(), ram)?;
    let mut is_stuck = false;
    water::dye(game, level.water);
    game.feedback.sonar();
    game.fade = Fade::IN;
    while !game.fade.is_over() {
        let percent = loading.progress().percent() as i32;
        is_stuck = loading.error().is_some() || (is_stuck && percent == 0);
        loading.retry();
        if loading.is_done() {
            game.fade.out_after(LINGER);
        }
        game.show_by(
            |frame, art, clock| draw(frame, art, clock, level, (!is_stuck).then_some(percent)),
            |frame, palettes| loading.present_after(frame, |gpu| palettes.upload(gpu)),
        );
    }
    loading.finish(&mut game.console)
}

/// `percent` is `None` while the disc cannot be read.
fn draw(frame: &mut Frame, art: &Graphics, clock: Time, level: &Level, percent: Option<i32>) {
    // The bubbles rush up, so the submarine seems to sink.
    water::draw(frame, art, 0, clock * 6);
    art.draw_line(frame, 46, HINT, format_args!("Cave {}", level.number));
    art.draw_heading(frame, 62, level.properties.title);
    let sub = art.sub_at(clock).scale(Fixed::int(2)).rotate(Angle::degrees(15));
    frame.sprite(&sub.centered(), (CENTER, 122), art.sub_colors.clut());
    if let Some(percent) = percent {
        frame.rect((CENTER - 52, 162), (104, 8), INK);
        frame.gradient((CENTER - 50, 164), (percent, 4), Rgb::hex(0xFFE890), Rgb::hex(0xF09020));
        art.draw_line(frame, 178, HINT, "Cross fires, and Start pauses");
    } else {
        let advice = "The disc cannot be read.\nCheck that it is clean, and close the lid.";
        art.draw_line(frame, 158, 0, advice);
    }
}
