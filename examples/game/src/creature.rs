//! The enemies. Two sheets make twelve kinds, and the later looks are tougher.

use clutch::math::{Angle, Rng};
use clutch::{Frame, Time};

use crate::art::Art;
use crate::assets;

const FLASH: Time = Time::millis(70);
const BURST_STEP_MILLIS: u32 = 60;

#[derive(Clone, Copy)]
pub struct Creature {
    is_fish: bool,
    /// Its row of the palette, 0 to 5.
    look: u16,
    home: (i32, i32),
    phase: Angle,
    health: u16,
    /// How long it has swum, and how long ago it was last hit.
    age: Time,
    since_hit: Time,
}

impl Creature {
    /// A random creature that waits at `x` pixels along the cave.
    pub fn new(x: i32, rng: &mut Rng) -> Self {
        let look = rng.below(6) as u16;
        Self {
            is_fish: rng.one_in(2),
            look,
            home: (x, rng.range(84..156)),
            phase: rng.angle(),
            health: 2 + look / 3,
            age: Time::ZERO,
            since_hit: FLASH,
        }
    }

    /// It swims once the screen's right edge, `edge` pixels along the cave, has come near.
    pub fn update(&mut self, edge: i32, delta: Time) {
        if self.home.0 < edge + 16 && self.health > 0 {
            self.age += delta;
        }
        self.since_hit += delta;
    }

    /// Whether it is alive, and its centre is within `reach` of a point of the cave.
    pub fn is_near(&self, (x, y): (i32, i32), reach: (i32, i32)) -> bool {
        let center = self.center();
        self.health > 0 && (center.0 - x).abs() < reach.0 && (center.1 - y).abs() < reach.1
    }

    /// Takes `damage`, and returns the points that this earns.
    pub fn hit(&mut self, damage: u16) -> u32 {
        (self.health, self.since_hit) = (self.health.saturating_sub(damage), Time::ZERO);
        if self.health == 0 {
            100 + 50 * u32::from(self.look)
        } else {
            10
        }
    }

    pub fn draw(&self, frame: &mut Frame, art: &Art, scroll: i32) {
        let (sprite, row) = if self.health == 0 {
            let step = self.since_hit.as_millis() / BURST_STEP_MILLIS;
            let Some(burst) = art.burst.get(step as usize) else { return };
            (burst, self.look)
        } else {
            let (sheet, white) = match self.is_fish {
                true => (&art.fish, assets::FISH_FADE_100_WHITE),
                false => (&art.jelly, assets::JELLY_FADE_100_WHITE),
            };
            let row = if self.since_hit < FLASH { white } else { self.look };
            (&sheet[self.age.as_millis() as usize / 140 % sheet.len()], row)
        };
        let (x, y) = self.center();
        let corner =
            (x - scroll - i32::from(sprite.width()) / 2, y - i32::from(sprite.height()) / 2);
        frame.sprite(sprite, corner, sprite.clut().row(row));
    }

    fn center(&self) -> (i32, i32) {
        let seconds = self.age.as_seconds();
        let (speed, sway) = if self.is_fish { (45, 8) } else { (0, 18) };
        let bob = (self.phase + Angle::turns(seconds / 2)).sin();
        (self.home.0 - (seconds * speed).round(), self.home.1 + (bob * sway).round())
    }
}
