//! One member of the crowd.

use clutch::math::{Angle, Fixed, Rng};
use clutch::{Rgb, Time};

use super::Spot;
use crate::colors::COMPLEXIONS;
use crate::Act;

/// The life of someone who has not been kicked.
pub const FULL_LIFE: u8 = 100;

/// The speeds, in units a second, at which the feet of each action keep pace with the ground.
const WALKING: i32 = 380;
const RUNNING: i32 = 860;

#[rustfmt::skip]
const NAMES: [&str; 40] = [
    "Ada", "Bo", "Cleo", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jun", "Kit", "Lena", "Milo",
    "Nia", "Otto", "Pia", "Quin", "Rosa", "Sami", "Tess", "Uma", "Vik", "Wren", "Xia", "Yuri",
    "Zoe", "Arlo", "Bea", "Cyd", "Dara", "Enzo", "Femi", "Gia", "Hugo", "Ines", "Jo", "Kofi",
    "Lars", "Mei", "Noor",
];
#[rustfmt::skip]
const SHIRTS: [u32; 14] = [
    0xF03838, 0xFF8020, 0xFFD028, 0x98D830, 0x28B858, 0x20C8C0, 0x38A0FF, 0x4860F0, 0x9858F0,
    0xF058C0, 0xFFA0B0, 0xF8F8F0, 0xC02850, 0x90E8FF,
];
const TROUSERS: [u32; 9] =
    [0x3050A0, 0x283060, 0x383840, 0x805830, 0xD8C090, 0x487040, 0x902838, 0x6890C8, 0x684088];

/// The top or the bottom of a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Half {
    /// The colour of the faces that are white in its model.
    pub tint: Rgb,
    /// What it is doing.
    pub act: Act,
    /// The world's clock when that began, which gives its frame.
    pub since: Time,
}

impl Half {
    /// Starts `act`, unless it is a loop that is already playing.
    pub(super) fn begin(&mut self, act: Act, now: Time) {
        if self.act != act || act.duration().is_some() {
            (self.act, self.since) = (act, now);
        }
    }

    /// Whether it is part-way through something that plays once.
    pub(super) fn is_busy(&self, now: Time) -> bool {
        self.act.duration().is_some_and(|duration| now < self.since + duration)
    }
}

/// A person in two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Person {
    /// The head, chest and arms.
    pub top: Half,
    /// The waist and legs.
    pub bottom: Half,
    /// Zero faces the canal, and a quarter turn faces left.
    pub heading: Angle,
    /// Units a second.
    pub speed: i32,
    /// From 0, when they must rest, to [`FULL_LIFE`].
    pub life: u8,
    /// The CLUT row for their skin and hair, 0 to 15.
    pub complexion: u8,
    /// What they are called.
    pub name: &'static str,
    pub(super) position: [Fixed; 2],
    /// The heading that they are turning to.
    pub(super) aim: Angle,
    /// When they next make up their mind.
    pub(super) until: Time,
}

impl Person {
    /// The crowd's member number `index`, standing at `spot` with clothes drawn from `rng`.
    pub(super) fn new(index: usize, spot: Spot, rng: &mut Rng) -> Self {
        let mut half = |tints: &[u32]| Half {
            tint: Rgb::hex(*rng.pick(tints)),
            act: Act::Stand,
            since: Time::ZERO,
        };
        let (top, bottom) = (half(&SHIRTS), half(&TROUSERS));
        let heading = if index == 0 { Angle::ZERO } else { rng.angle() };
        Self {
            top,
            bottom,
            heading,
            speed: 0,
            life: FULL_LIFE,
            complexion: index as u8 % COMPLEXIONS,
            name: NAMES[index % NAMES.len()],
            position: [Fixed::int(spot.x), Fixed::int(spot.z)],
            aim: heading,
            until: Time::ZERO,
        }
    }

    /// Where they stand.
    #[inline]
    pub fn spot(&self) -> Spot {
        Spot::at(self.position)
    }

    /// The position `distance` units in front of them, up to 500.
    #[inline(always)]
    pub(super) fn ahead(&self, distance: Fixed) -> [Fixed; 2] {
        // Halving the fraction bits of each factor keeps the product within 32 bits.
        let along = |part: Fixed| Fixed::from_raw(((distance.raw() >> 6) * part.raw()) >> 6);
        [self.position[0] - along(self.heading.sin()), self.position[1] - along(self.heading.cos())]
    }

    /// Starts `act` with the legs, and with the arms too unless they are waving.
    pub(super) fn begin(&mut self, act: Act, now: Time) {
        self.speed = match act {
            Act::Walk => WALKING,
            Act::Run => RUNNING,
            Act::Jump => self.speed,
            _ => 0,
        };
        self.bottom.begin(act, now);
        if act.duration().is_some() || !self.top.is_busy(now) {
            // The arms swing in time with the legs.
            (self.top.act, self.top.since) = (act, self.bottom.since);
        }
    }
}
