//! The submarine.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Buttons, Color, Effect, Pad, Time};

use crate::cave::Cave;
use crate::graphics::Graphics;
use crate::screen::{Engine, HEIGHT, MIDDLE, WIDTH};
use crate::shot::Shot;

pub const HEARTS: u32 = 5;
pub const START: Vec2 = Vec2::int(56, HEIGHT / 2);

/// In pixels a second.
const SPEED: i32 = 120;
const BOLT_SPEED: Fixed = Fixed::int(330);
const RELOAD: Time = Time::millis(170);
const SHIELD: Time = Time::millis(1500);
const PEARLS_PER_BOLT: u32 = 4;
const MOST_PEARLS: u32 = 2 * PEARLS_PER_BOLT;
/// The water reddens at a hit, over the two layers that the cave sets.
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

    pub fn steer(&mut self, pad: Pad, delta: Time, cave: &Cave) {
        self.at += Vec2::from(pad.direction()) * SPEED * delta.as_seconds();
        self.at.x = self.at.x.clamp(Fixed::int(24), Fixed::int(WIDTH - 24));
        self.at.y = self.at.y.clamp(Fixed::int(16), Fixed::int(HEIGHT - 16));
        // Rock does no harm: it pushes the hull back toward open water.
        let outward = if self.at.y < MIDDLE.y { -1 } else { 1 };
        while [-10, 12].iter().any(|&x| cave.is_solid(self.at + Vec2::int(x, 8 * outward))) {
            self.at.y -= Fixed::int(outward);
        }
        self.shield -= delta;
        self.reload -= delta;
    }

    pub fn fire(&mut self, pad: Pad, mut add: impl FnMut(Shot)) {
        if pad.held(Buttons::CROSS) && self.reload == Time::ZERO {
            self.reload = RELOAD;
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
    pub fn take_pearl(&mut self, art: &Graphics, palettes: &mut Engine) {
        if self.pearls < MOST_PEARLS {
            self.pearls += 1;
        } else {
            self.hearts = (self.hearts + 1).min(HEARTS);
        }
        self.earn(250);
        palettes.set(art.sub_colors, 0, Effect::flash(Color::hex(0x80FFFF), Time::millis(400)));
    }

    /// Takes a heart, unless it was just hit.
    pub fn hurt(&mut self, art: &Graphics, palettes: &mut Engine) {
        if self.shield == Time::ZERO && self.hearts > 0 {
            (self.hearts, self.shield) = (self.hearts - 1, SHIELD);
            palettes.set(art.sub_colors, 0, Effect::flash(Color::WHITE, SHIELD));
            palettes.set(art.water_colors, ALARM_LAYER, ALARM);
            clutch::println!("hearts {}", self.hearts);
        }
    }
}
