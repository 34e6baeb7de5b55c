//! One enemy: how it swims, spits and takes a hit.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Color, Effect, Frame, Palette, Time};

use crate::graphics::{Engine, Graphics};
use crate::layout::WIDTH;
use crate::shot::Shot;
use crate::species::{Body, Species};

// The layers of an enemy's palette, over the look of its species.
const WOUNDS: usize = 1;
const FLASH: usize = 2;

const RELOAD: Time = Time::millis(1500);
const ORB_SPEED: Fixed = Fixed::int(85);
/// Where the angler stops to fight.
const LAIR: Fixed = Fixed::int(WIDTH - 64);

pub struct Enemy {
    pub species: &'static Species,
    pub at: Vec2,
    pub health: i32,
    /// Whether it leaves a pearl when it is shot.
    pub has_pearl: bool,
    colors: Palette,
    /// The height that it weaves about.
    lane: Fixed,
    age: Time,
    spits_at: Time,
}

impl Enemy {
    pub fn new(
        species: &'static Species,
        at: Vec2,
        has_pearl: bool,
        colors: Palette,
        palettes: &mut Engine,
    ) -> Self {
        species.body.dress(colors, species.look, palettes);
        Self {
            species,
            at,
            health: species.health,
            has_pearl,
            colors,
            lane: at.y,
            age: Time::ZERO,
            spits_at: RELOAD,
        }
    }

    pub fn is_boss(&self) -> bool {
        self.species.body == Body::Angler
    }

    /// Whether it comes within `margin` pixels of `point`.
    pub fn touches(&self, point: Vec2, margin: i32) -> bool {
        self.at.is_near(point, self.species.body.reach() + Vec2::int(margin, margin))
    }

    pub fn swim(&mut self, delta: Time, player: Vec2) {
        let seconds = delta.as_seconds();
        self.age += delta;
        if !self.is_boss() || self.at.x > LAIR {
            self.at.x -= seconds * self.species.speed;
        }
        let climb = seconds * self.species.chase;
        self.lane += (player.y - self.lane).clamp(-climb, climb);
        self.at.y = self.lane + Angle::turns(self.age.as_seconds() / 3).sin() * self.species.weave;
    }

    /// Spits a fan of orbs at the player, when one is due and the player is still ahead. It says whether
    /// there were any.
    pub fn spit(&mut self, player: Vec2, mut add: impl FnMut(Shot)) -> bool {
        if self.age < self.spits_at || self.at.x < player.x + Fixed::int(48) {
            return false;
        }
        self.spits_at = self.age + RELOAD;
        let mouth = self.at - Vec2::new(self.species.body.reach().x, Fixed::ZERO);
        for orb in 0..self.species.orbs {
            let aim =
                (player - mouth).angle() + Angle::degrees(11 * (2 * orb + 1 - self.species.orbs));
            add(Shot::new(mouth, Vec2::polar(aim, ORB_SPEED)));
        }
        self.species.orbs > 0
    }

    pub fn hit(&mut self, palettes: &mut Engine) {
        self.health -= 1;
        clutch::println!("enemy health {}", self.health);
        if self.is_boss() {
            // Under steady fire a full flash would hide it, so it turns red as it weakens instead.
            let wounds = Fixed::ONE - Fixed::ratio(self.health, self.species.health);
            palettes.set(self.colors, WOUNDS, Effect::hue(190).on(2..10).amount(wounds));
        }
        let strength = if self.is_boss() { Fixed::percent(35) } else { Fixed::ONE };
        palettes.set(
            self.colors,
            FLASH,
            Effect::flash(Color::WHITE, Time::millis(200)).amount(strength),
        );
    }

    pub fn draw(&self, frame: &mut Frame, art: &Graphics) {
        let sprite = self.species.body.sprite(art, self.age);
        frame.sprite(&sprite.centered(), self.at, self.colors.clut());
    }
}
