//! The title and the two endings.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Buttons, Effect, Font, Frame, Port, Rgb, Time};

use crate::cave::Cave;
use crate::geometry::{draw_centered, frame_of, text_centered};
use crate::graphics::Graphics;
use crate::levels::LEVELS;
use crate::screen::{Screen, WIDTH};
use crate::species::Body;

const MIDDLE: i32 = WIDTH / 2;
const PALE: Rgb = Rgb::hex(0xB0D8F0);
const SHOAL: usize = 12;

pub fn show(screen: &mut Screen, art: &Graphics, best: u32) {
    let cave = Cave::new(&LEVELS[0], art, &mut screen.palettes);
    dress_shoal(screen, art);
    clutch::println!("title");
    until_start(screen, art, cave, |frame, clock| {
        draw_shoal(frame, art, clock);
        draw_centered(frame, &art.title, Vec2::int(MIDDLE, 68), art.title.clut());
        text_centered(frame, &Font::BUILT_IN, (MIDDLE, 92), PALE, "D-pad: steer   Cross: fire");
        if best > 0 {
            text_centered(
                frame,
                &art.font(),
                (MIDDLE, 12),
                Rgb::NEUTRAL,
                format_args!("BEST {best}"),
            );
        }
    });
}

pub fn ending(screen: &mut Screen, art: &Graphics, has_won: bool, score: u32) {
    let cave = Cave::new(&LEVELS[0], art, &mut screen.palettes);
    dress_shoal(screen, art);
    if has_won {
        screen.palettes.set(art.water_colors, 0, Effect::multiply(150, 170, 125));
    } else {
        screen.palettes.set(art.water_colors, 0, Effect::grey());
        screen.palettes.set(art.rock_colors, 0, Effect::grey());
    }
    let words = if has_won { "THE SEA IS SAFE!" } else { "GAME OVER" };
    clutch::println!("{} with {score}", if has_won { "won" } else { "game over" });
    clutch::println!("late frames {}", screen.console.stats().late_frames);
    until_start(screen, art, cave, |frame, clock| {
        if has_won {
            draw_shoal(frame, art, clock);
        } else {
            draw_centered(
                frame,
                &art.sub[0].tint(Rgb::hex(0x505060)),
                Vec2::int(MIDDLE, 140),
                art.sub.clut(),
            );
        }
        text_centered(frame, &art.font(), (MIDDLE, 62), Rgb::NEUTRAL, words);
        text_centered(frame, &Font::BUILT_IN, (MIDDLE, 88), PALE, format_args!("SCORE {score}"));
    });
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
                text_centered(frame, &art.font(), (MIDDLE, 184), Rgb::NEUTRAL, "PRESS START");
            }
        });
    }
}

fn body(place: usize) -> Body {
    [Body::Fish, Body::Jelly][place % 2]
}

/// Spreads the colour wheel over the enemies' palettes.
fn dress_shoal(screen: &mut Screen, art: &Graphics) {
    for (place, &colors) in art.enemy_colors[..SHOAL].iter().enumerate() {
        screen
            .palettes
            .set_colors(colors, 0, body(place).colors())
            .expect("every sheet has 16 colours");
        screen.palettes.set(colors, 0, Effect::hue(30 * place as i32));
        screen.palettes.clear(colors, 1);
        screen.palettes.clear(colors, 2);
    }
}

/// The submarine, in a ring of fish.
fn draw_shoal(frame: &mut Frame, art: &Graphics, clock: Time) {
    let turn = Angle::turns(clock.as_seconds() / 12);
    let middle = Vec2::int(MIDDLE, 144);
    for (place, colors) in art.enemy_colors[..SHOAL].iter().enumerate() {
        let (sin, cos) = (turn + Angle::degrees(30 * place as i32)).sin_cos();
        let sprite = &body(place).frames(art)[(frame_of(clock, 130, 4) + place) % 4];
        let at = middle + Vec2::new(cos * 116, sin * 28);
        frame.sprite(&sprite.flip(sin < Fixed::ZERO, false).centered(), at, colors.clut());
    }
    let bob = Vec2::new(Fixed::ZERO, (turn * 6).sin() * 3);
    draw_centered(frame, &art.sub[frame_of(clock, 70, 2)], middle + bob, art.sub.clut());
}
