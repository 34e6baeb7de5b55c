//! The scenery of the title and the endings.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Effect, Frame, Time, Tween};

use crate::game::Game;
use crate::graphics::Graphics;
use crate::layout::{CENTER, WIDTH};
use crate::species::Body;
use crate::water;

pub const SUB_AT: Vec2 = Vec2::int(CENTER, 116);

const SHOAL: [[Body; 2]; 6] = [[Body::Fish, Body::Jelly]; 6];
const LAP: Tween = Tween::looped(Time::seconds(12));
const SWAY: Tween = Tween::looped(Time::seconds(30));

/// Colours the water and the rock, and spreads the colour wheel over the shoal.
pub fn prepare(game: &mut Game, water: Effect<'static>, rock: Effect<'static>) {
    water::dye(game, water);
    game.palettes.set(game.art.reef_colors, 0, rock);
    for ((body, colors), place) in SHOAL.as_flattened().iter().zip(game.art.enemy_colors).zip(0..) {
        body.dress(colors, Effect::hue(30 * place), &mut game.palettes);
    }
}

/// The camera sways from one end of the reef to the other.
pub fn draw(frame: &mut Frame, art: &Graphics, clock: Time) {
    let reef = art.reef.level(0);
    let reach = (reef.size().0 - WIDTH) / 2;
    let scroll = reach + (Angle::turns(SWAY.at(clock)).sin() * reach).round();
    water::draw(frame, art, scroll, clock);
    frame.map(&reef, (scroll, 0));
}

/// The submarine, in a ring of fish that face the way they swim.
pub fn draw_shoal(frame: &mut Frame, art: &Graphics, clock: Time) {
    let turn = Angle::turns(LAP.at(clock));
    for ((body, colors), place) in SHOAL.as_flattened().iter().zip(art.enemy_colors).zip(0..) {
        let (sin, cos) = (turn + Angle::degrees(30 * place)).sin_cos();
        let sprite = body.sprite(art, clock + Time::millis(90 * place as u32));
        let at = SUB_AT + Vec2::new(cos * 116, sin * 24);
        frame.sprite(&sprite.flip(sin < Fixed::ZERO, false).centered(), at, colors.clut());
    }
    let bob = Vec2::new(Fixed::ZERO, (turn * 6).sin() * 3);
    frame.sprite(&art.sub_at(clock).centered(), SUB_AT + bob, art.sub_colors.clut());
}
