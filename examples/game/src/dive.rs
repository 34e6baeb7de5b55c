//! One run through one cave.

use clutch::math::{Fixed, Rng};
use clutch::{Buttons, Frame, Pad, Time};

use crate::art::Art;
use crate::cave::{self, Cave, Level};
use crate::creature::Creature;

const SCREEN_WIDTH: i32 = 320;
// Speeds are in pixels a second.
const SUB_SPEED: i32 = 110;
const BOLT_SPEED: i32 = 380;
const BOLT_RANGE: i32 = 170;
const RELOAD: Time = Time::millis(170);
/// How long after a knock the submarine is safe from the next.
const MERCY: Time = Time::millis(1500);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Diving,
    Through,
    Sunk,
}

/// What happened in a frame.
#[derive(Default)]
pub struct Events {
    pub points: u32,
    pub was_hurt: bool,
}

pub struct Dive {
    cave: Cave,
    speed: i32,
    scroll: Fixed,
    /// The submarine's centre, on the screen.
    sub: (Fixed, Fixed),
    hull: i32,
    /// Each bolt's tip, on the screen.
    bolts: [Option<(Fixed, i32)>; 6],
    creatures: [Creature; 42],
    time: Time,
    loaded_at: Time,
    safe_until: Time,
}

impl Dive {
    pub fn new(level: &Level, hull: i32) -> Self {
        let mut rng = Rng::new(level.seed);
        Self {
            cave: Cave::new(level),
            speed: level.speed,
            scroll: Fixed::ZERO,
            sub: (Fixed::int(56), Fixed::int(120)),
            hull,
            bolts: [None; 6],
            creatures: core::array::from_fn(|n| Creature::new(340 + 31 * n as i32, &mut rng)),
            time: Time::ZERO,
            loaded_at: Time::ZERO,
            safe_until: Time::ZERO,
        }
    }

    /// How many more knocks the submarine can take.
    pub fn hull(&self) -> i32 {
        self.hull
    }

    pub fn outcome(&self) -> Outcome {
        match (self.hull, self.scroll.floor() >= cave::LENGTH - 64) {
            (0, _) => Outcome::Sunk,
            (_, true) => Outcome::Through,
            _ => Outcome::Diving,
        }
    }

    pub fn update(&mut self, pad: Pad, delta: Time) -> Events {
        let seconds = delta.as_seconds();
        self.time += delta;
        self.scroll += seconds * self.speed;
        let edge = self.scroll.floor() + SCREEN_WIDTH;
        self.creatures.iter_mut().for_each(|creature| creature.update(edge, delta));
        let points = self.move_bolts(seconds);
        if self.outcome() != Outcome::Diving {
            return Events { points, was_hurt: false };
        }
        self.steer(pad, seconds);
        Events { points, was_hurt: self.collide() }
    }

    pub fn draw(&self, frame: &mut Frame, art: &Art) {
        let scroll = self.scroll.floor();
        self.cave.draw(frame, art, scroll);
        self.creatures.iter().for_each(|creature| creature.draw(frame, art, scroll));
        for (x, y) in self.bolts.into_iter().flatten() {
            frame.sprite(&art.bolt, (x.floor() - 12, y - 2), art.bolt.clut());
        }
        let sub = &art.sub[self.time.as_millis() as usize / 80 % 2];
        frame.sprite(sub, (self.sub.0.floor() - 16, self.sub.1.floor() - 12), sub.clut());
    }

    fn steer(&mut self, pad: Pad, seconds: Fixed) {
        let glide = |from: Fixed, direction: i32, least, most| {
            (from + seconds * (direction * SUB_SPEED)).clamp(Fixed::int(least), Fixed::int(most))
        };
        let (right, down) = pad.direction();
        self.sub = (glide(self.sub.0, right, 32, 272), glide(self.sub.1, down, 34, 206));
        if pad.held(Buttons::CROSS) && self.time >= self.loaded_at {
            if let Some(tube) = self.bolts.iter_mut().find(|bolt| bolt.is_none()) {
                *tube = Some((self.sub.0 + Fixed::int(18), self.sub.1.floor()));
                self.loaded_at = self.time + RELOAD;
            }
        }
    }

    /// Returns the points for what the bolts hit.
    fn move_bolts(&mut self, seconds: Fixed) -> u32 {
        let mut points = 0;
        for bolt in &mut self.bolts {
            let Some((x, y)) = bolt else { continue };
            *x += seconds * BOLT_SPEED;
            let tip = ((self.scroll + *x).floor(), *y);
            if let Some(target) = self.creatures.iter_mut().find(|c| c.is_near(tip, (12, 11))) {
                points += target.hit(1);
                *bolt = None;
            } else if x.floor() > (self.sub.0.floor() + BOLT_RANGE).min(SCREEN_WIDTH)
                || self.cave.is_solid(tip)
            {
                *bolt = None;
            }
        }
        points
    }

    /// Says whether the submarine took a knock.
    fn collide(&mut self) -> bool {
        if self.time < self.safe_until {
            return false;
        }
        let (x, y) = ((self.scroll + self.sub.0).floor(), self.sub.1.floor());
        let rammed = self.creatures.iter_mut().find(|creature| creature.is_near((x, y), (20, 13)));
        let is_hurt = rammed.map(|creature| creature.hit(u16::MAX)).is_some()
            || [y - 4, y + 4].into_iter().any(|y| self.cave.is_solid((x + 6, y)));
        if is_hurt {
            (self.hull, self.safe_until) = (self.hull - 1, self.time + MERCY);
        }
        is_hurt
    }
}
