//! The title and the two endings.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Buttons, Effect, Frame, Port, Rgb, Time};

use crate::cave::Cave;
use crate::graphics::{Graphics, SMALL_FONT};
use crate::levels::LEVELS;
use crate::screen::{Screen, WIDTH};
use crate::species::Body;

const CENTER: i32 = WIDTH / 2;
const SUB_AT: Vec2 = Vec2::int(CENTER, 142);
const PALE: Rgb = Rgb::hex(0xB0D8F0);
const SHOAL: [[Body; 2]; 6] = [[Body::Fish, Body::Jelly]; 6];

pub fn show(screen: &mut Screen, art: &Graphics, best: u32) {
    let cave = set_stage(screen, art);
    clutch::println!("title");
    until_start(screen, art, cave, |frame, clock| {
        draw_shoal(frame, art, clock);
        frame.sprite(&art.title.centered(), (CENTER, 68), art.title.clut());
        frame.text_in(&SMALL_FONT, (CENTER, 92), PALE, "D-pad: steer   Cross: fire");
        if best > 0 {
            frame.text_in(&art.font(), (CENTER, 12), Rgb::NEUTRAL, format_args!("BEST {best}"));
        }
    });
}

pub fn win(screen: &mut Screen, art: &Graphics, score: u32) {
    let cave = set_stage(screen, art);
    screen.palettes.set(art.water_colors, 0, Effect::multiply(150, 170, 125));
    clutch::println!("won with {score}");
    until_start(screen, art, cave, |frame, clock| {
        draw_shoal(frame, art, clock);
        draw_verdict(frame, art, "THE SEA IS SAFE!", score);
    });
}

pub fn game_over(screen: &mut Screen, art: &Graphics, score: u32) {
    let cave = set_stage(screen, art);
    screen.palettes.set(art.water_colors, 0, Effect::grey());
    screen.palettes.set(art.rock_colors, 0, Effect::grey());
    clutch::println!("game over with {score}");
    until_start(screen, art, cave, |frame, _| {
        let wreck = art.sub[0].tint(Rgb::hex(0x505060)).rotate(Angle::degrees(20));
        frame.sprite(&wreck.centered(), SUB_AT, art.sub.clut());
        draw_verdict(frame, art, "GAME OVER", score);
    });
}

/// The first cave, and the colour wheel spread over the enemies' palettes.
fn set_stage(screen: &mut Screen, art: &Graphics) -> Cave {
    for ((body, colors), place) in SHOAL.as_flattened().iter().zip(art.enemy_colors).zip(0..) {
        body.dress(colors, Effect::hue(30 * place), &mut screen.palettes);
    }
    Cave::new(&LEVELS[0], art, &mut screen.palettes)
}

/// Scrolls the cave behind what `draw` draws, until Start is pressed.
fn until_start(
    screen: &mut Screen,
    art: &Graphics,
    mut cave: Cave,
    draw: impl Fn(&mut Frame, Time),
) {
    screen.open();
    while screen.is_open() {
        if screen.console.pad(Port::One).pressed(Buttons::START) {
            screen.close(Time::ZERO);
        }
        cave.update(screen.console.delta());
        let clock = screen.clock;
        screen.show(|frame| {
            cave.draw(frame, art);
            draw(frame, clock);
            if clock.as_millis() % 1000 < 700 {
                frame.text_in(&art.font(), (CENTER, 184), Rgb::NEUTRAL, "PRESS START");
            }
        });
    }
}

fn draw_verdict(frame: &mut Frame, art: &Graphics, words: &str, score: u32) {
    frame.text_in(&art.font(), (CENTER, 62), Rgb::NEUTRAL, words);
    frame.text_in(&SMALL_FONT, (CENTER, 88), PALE, format_args!("SCORE {score}"));
}

/// The submarine, in a ring of fish that face the way they swim.
fn draw_shoal(frame: &mut Frame, art: &Graphics, clock: Time) {
    let turn = Angle::turns(clock.as_seconds() / 12);
    for ((body, colors), place) in SHOAL.as_flattened().iter().zip(art.enemy_colors).zip(0..) {
        let (sin, cos) = (turn + Angle::degrees(30 * place)).sin_cos();
        let sprite = body.sprite(art, clock + Time::millis(90 * place as u32));
        let at = SUB_AT + Vec2::new(cos * 116, sin * 28);
        frame.sprite(&sprite.flip(sin < Fixed::ZERO, false).centered(), at, colors.clut());
    }
    let bob = Vec2::new(Fixed::ZERO, (turn * 6).sin() * 3);
    frame.sprite(&art.sub_at(clock).centered(), SUB_AT + bob, art.sub.clut());
}
