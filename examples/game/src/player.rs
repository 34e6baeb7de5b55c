//! The submarine.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Buttons, Color, Effect, Pad, Time};

use crate::cave::Cave;
use crate::game::Game;
use crate::layout::{HEIGHT, WIDTH};
use crate::shot::Shot;

pub const HEARTS: u32 = 5;
pub const START: Vec2 = Vec2::int(56, HEIGHT / 2);

/// In pixels a second.
const SPEED: i32 = 120;
const BOLT_SPEED: Fixed = Fixed::int(330);
const RELOAD: Time = Time::millis(170);
const SHIELD: Time = Time::millis(1500);
const PEARLS_PER_BOLT: u32 = 4;
const PEARLS_LOST: u32 = 2;
const MOST_PEARLS: u32 = 2 * PEARLS_PER_BOLT;
/// How near to the edges of the screen the player may steer.
const MARGIN: Vec2 = Vec2::int(28, 16);
/// Rock that pushes the hull further left than this crushes it.
const CRUSH_LINE: Fixed = Fixed::int(12);
/// The hull flashes over its paint, which is on layer 0.
const FLASH_LAYER: usize = 1;
/// The water reddens at a hit, over the two layers that give it its colours.
const ALARM_LAYER: usize = 2;
const ALARM: Effect =
    Effect::flash(Color::hex(0xA02030), Time::millis(300)).amount(Fixed::percent(40));

pub struct Player {
    pub at: Vec2,
    pub hearts: u32,
    pub score: u32,
    pearls: u32,
    reload: Time,
    /// What is left of the safety that follows a hit.
    shield: Time,
}

impl Player {
    pub fn new() -> Self {
        Self {
            at: START,
            hearts: HEARTS,
            score: 0,
            pearls: 0,
            reload: Time::ZERO,
            shield: Time::ZERO,
        }
    }

    /// 0 to 2: how many more bolts than one it fires, and their palette row.
    pub fn power(&self) -> u16 {
        (self.pearls / PEARLS_PER_BOLT) as u16
    }

    /// Moves by the pad, in a cave that has just scrolled by `scrolled` pixels.
    pub fn steer(&mut self, game: &mut Game, pad: Pad, cave: &Cave, scrolled: Fixed) {
        let delta = game.console.delta();
        let far = Vec2::int(WIDTH, HEIGHT) - MARGIN;
        let goal = self.at + pad.movement() * SPEED * delta.as_seconds();
        let goal = Vec2::new(goal.x.clamp(MARGIN.x, far.x), goal.y.clamp(MARGIN.y, far.y));
        // The cave carries the submarine left, and it has to swim to keep its place on the screen.
        self.at.x -= scrolled;
        self.at = cave.slide(self.at, goal - self.at);
        if self.at.x < CRUSH_LINE {
            self.at = cave.open_water_near(Vec2::new(MARGIN.x, self.at.y));
            self.hurt(game);
        }
        self.shield -= delta;
        self.reload -= delta;
    }

    pub fn fire(&mut self, game: &mut Game, pad: Pad, mut add: impl FnMut(Shot)) {
        if pad.held(Buttons::CROSS) && self.reload == Time::ZERO {
            self.reload = RELOAD;
            game.feedback.shot(self.at);
            let power = i32::from(self.power());
            for lane in (-power..=power).step_by(2) {
                let velocity = Vec2::polar(Angle::degrees(2 * lane), BOLT_SPEED);
                add(Shot::new(self.at + Vec2::int(16, 2 + 3 * lane), velocity));
            }
        }
    }

    pub fn earn(&mut self, points: u32) {
        self.score += points;
        clutch::println!("score {}", self.score);
    }

    /// Pearls add to the gun, and once that is full they mend a heart.
    pub fn take_pearl(&mut self, game: &mut Game) {
        if self.pearls < MOST_PEARLS {
            self.pearls += 1;
        } else {
            self.hearts = (self.hearts + 1).min(HEARTS);
        }
        self.earn(250);
        let glint = Effect::flash(Color::hex(0x80FFFF), Time::millis(400));
        game.palettes.set(game.art.sub_colors, FLASH_LAYER, glint);
        game.feedback.pearl(self.at);
    }

    /// Takes a heart and some of the pearls, unless it was just hit.
    pub fn hurt(&mut self, game: &mut Game) {
        if self.shield == Time::ZERO && self.hearts > 0 {
            (self.hearts, self.shield) = (self.hearts - 1, SHIELD);
            self.pearls = self.pearls.saturating_sub(PEARLS_LOST);
            let flash = Effect::flash(Color::WHITE, SHIELD);
            game.palettes.set(game.art.sub_colors, FLASH_LAYER, flash);
            game.palettes.set(game.art.water_colors, ALARM_LAYER, ALARM);
            game.feedback.hurt(self.at);
            clutch::println!("hearts {}", self.hearts);
        }
    }
}
