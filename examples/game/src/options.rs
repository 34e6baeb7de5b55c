//! The options screen, which the title and the pause screen both open.

use clutch::{Buttons, Frame, Rgb, Rumble, Time};

use crate::game::Game;
use crate::graphics::{draw_panel, Graphics, CHOSEN, HINT};
use crate::menu::{self, Menu};
use crate::settings::{Settings, LOUDEST};

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Music,
    Effects,
    Rumble,
    Paint,
    Done,
}

const ITEMS: &[(Item, &str)] = &[
    (Item::Music, "Music"),
    (Item::Effects, "Effects"),
    (Item::Rumble, "Rumble"),
    (Item::Paint, "Paint"),
    (Item::Done, "Done"),
];
const LABELS_LEFT: i32 = 94;
const VALUES_LEFT: i32 = 158;

/// Shows it over `backdrop` until the player is done, and saves any change.
pub fn show(game: &mut Game, backdrop: impl Fn(&mut Frame, &Graphics, Time)) {
    clutch::println!("options");
    let (mut menu, mut has_changed) = (Menu::new(ITEMS), false);
    game.feedback.confirm();
    loop {
        let settings = game.saving.settings();
        game.show(|frame, art, clock| {
            backdrop(frame, art, clock);
            draw(frame, art, clock, &menu, settings);
        });
        let pad = game.pad();
        let is_done = menu.update(game) == Some(Item::Done);
        if is_done || pad.pressed(Buttons::START | Buttons::CIRCLE | Buttons::TRIANGLE) {
            break;
        }
        let step = menu::step(pad, Buttons::LEFT, Buttons::RIGHT | Buttons::CROSS);
        if step != 0 && menu.item() != Item::Done {
            change(game, menu.item(), step);
            has_changed = true;
        }
    }
    game.feedback.blip();
    if has_changed {
        game.saving.save();
    }
}

/// Changes one setting, and lets the player hear or feel the result.
fn change(game: &mut Game, item: Item, step: i32) {
    let mut settings = game.saving.settings();
    let turn = |volume: u8| volume.saturating_add_signed(step as i8).min(LOUDEST);
    match item {
        Item::Music => settings.music = turn(settings.music),
        Item::Effects => settings.effects = turn(settings.effects),
        Item::Rumble => settings.rumble = !settings.rumble,
        Item::Paint => settings.paint = settings.paint.turned(step),
        Item::Done => {}
    }
    game.saving.set_settings(settings);
    game.apply_settings();
    game.feedback.blip();
    if item == Item::Rumble {
        game.feedback.rumble(Rumble::large(50), Time::millis(200));
    }
}

fn draw(frame: &mut Frame, art: &Graphics, clock: Time, menu: &Menu<Item>, settings: Settings) {
    draw_panel(frame, 40, (196, 144));
    art.draw_heading(frame, 48, "OPTIONS");
    for (item, label, y, is_chosen) in menu.rows(76) {
        let font = art.body.row(if is_chosen { CHOSEN } else { 0 });
        frame.text_in(&font, (LABELS_LEFT, y), Rgb::NEUTRAL, label);
        if is_chosen {
            frame.sprite(&art.pearl, (LABELS_LEFT - 20, y), art.pearl.clut());
        }
        let mut write = |value| frame.text_in(&font, (VALUES_LEFT, y), Rgb::NEUTRAL, value);
        match item {
            Item::Music => draw_volume(frame, y, settings.music),
            Item::Effects => draw_volume(frame, y, settings.effects),
            Item::Rumble => write(if settings.rumble { "On" } else { "Off" }),
            Item::Paint => {
                write(settings.paint.name());
                frame.sprite(art.sub_at(clock), (VALUES_LEFT + 46, y - 4), art.sub_colors.clut());
            }
            Item::Done => {}
        }
    }
    art.draw_line(frame, 164, HINT, "Left and right change it");
}

fn draw_volume(frame: &mut Frame, y: i32, volume: u8) {
    for step in 0..LOUDEST {
        let color = if step < volume { Rgb::hex(0x63E784) } else { Rgb::hex(0x31316B) };
        frame.rect((VALUES_LEFT + 8 * i32::from(step), y + 3), (6, 9), color);
    }
}
