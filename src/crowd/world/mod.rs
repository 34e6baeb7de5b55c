//! The crowd's rules, which know nothing of the hardware.

mod ground;
mod person;

use clutch::math::{Angle, Fixed, Rng};
use clutch::Time;

use crate::Act;
use ground::Ground;
pub use ground::{Refusal, Spot, FLOOR, ROOM};
pub use person::{Half, Person, FULL_LIFE};

/// The largest head count.
pub const MOST_PEOPLE: usize = 250;
/// Where the player starts: in front of the fountain.
const START: Spot = Spot { x: 0, z: -900 };
/// The longest step, in which a runner covers less than a person's room and so passes nobody.
const LONGEST_STEP: Time = Time::millis(100);
/// How fast people turn, in 4096ths of a turn a second.
const TURNING: i32 = 7000;
const KICK_REACH: Fixed = Fixed::int(150);
const KICK_HARM: u8 = 25;
/// How much life comes back with each change of mind.
const HEALING: u8 = 5;

/// What the player asks of their person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Control {
    /// The heading to move in, if any.
    pub direction: Option<Angle>,
    /// Whether to run instead of walking.
    pub run: bool,
    /// A jump, a kick or a wave to start.
    pub act: Option<Act>,
}

/// The square and its people. Person 0 is the player.
#[derive(Clone)]
pub struct World {
    people: [Person; MOST_PEOPLE],
    count: usize,
    ground: Ground,
    rng: Rng,
    clock: Time,
    refusal: Option<Refusal>,
}

impl World {
    /// A square with only the player in it. The same seed and controls replay the same crowd.
    pub fn new(seed: u32) -> Self {
        let mut rng = Rng::new(seed);
        let mut ground = Ground::new();
        ground.put(0, START);
        let people = [Person::new(0, START, &mut rng); MOST_PEOPLE];
        Self { people, count: 1, ground, rng, clock: Time::seconds(1), refusal: None }
    }

    /// Everyone, the player first.
    #[inline]
    pub fn people(&self) -> &[Person] {
        &self.people[..self.count]
    }

    /// The time that actions are measured against.
    #[inline]
    pub fn clock(&self) -> Time {
        self.clock
    }

    /// Why the player's move in the last step was refused, if it was.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// Sends people away or brings new ones, to make `count`, from 1 to [`MOST_PEOPLE`].
    pub fn set_count(&mut self, count: usize) {
        let count = count.clamp(1, MOST_PEOPLE);
        while self.count > count {
            self.count -= 1;
            self.ground.lift(self.people[self.count].spot());
        }
        // The floor has room for twice the limit, so a free spot soon turns up.
        while self.count < count {
            let [x, z] = [FLOOR.x, FLOOR.z].map(|reach| self.rng.range(-reach..reach));
            let spot = Spot { x, z };
            if self.ground.check(spot).is_ok() {
                self.ground.put(self.count as u8, spot);
                let person = &mut self.people[self.count];
                *person = Person::new(self.count, spot, &mut self.rng);
                // Otherwise those who arrive together would march in step.
                person.begin(Act::Walk, self.clock - Time::millis(self.rng.below(800)));
                person.until = self.clock + Time::millis(self.rng.below(3000));
                self.count += 1;
            }
        }
    }

    /// Moves everyone on by `elapsed`. Without a `control`, the player wanders like the rest.
    pub fn step(&mut self, elapsed: Time, control: Option<Control>) {
        let elapsed = elapsed.min(LONGEST_STEP);
        self.clock += elapsed;
        // In sixteenths of a second, a frame is exact enough for PAL to keep pace with NTSC.
        let sixteenths = Fixed::ratio(elapsed.ticks() as i32 * 16, Time::TICKS_PER_SECOND as i32);
        let covered = |speed: i32| Fixed::from_raw((sixteenths.raw() * speed) >> 4);
        let turn = covered(TURNING).round();
        if let Some(control) = control {
            self.obey(control);
        }
        let first_wanderer = usize::from(control.is_some());
        self.refusal = None;
        for index in 0..self.count.min(MOST_PEOPLE) {
            if self.people[index].until <= self.clock {
                self.decide(index, index >= first_wanderer);
            }
            let person = &mut self.people[index];
            let to_turn = (person.aim - person.heading).signed();
            if to_turn != 0 {
                person.heading += Angle::from_raw(to_turn.max(-turn).min(turn));
            }
            if person.speed == 0 {
                continue;
            }
            let (from, position) = (person.spot(), person.ahead(covered(person.speed)));
            self.ground.lift(from);
            match self.ground.check(Spot::at(position)) {
                Ok(()) => person.position = position,
                Err(refusal) if index < first_wanderer => {
                    self.refusal = Some(refusal);
                    person.position = self.ground.slide(person.position, position);
                }
                Err(_) if to_turn == 0 => person.aim += Angle::from_raw(self.rng.range(700..3400)),
                Err(_) => {}
            }
            self.ground.put(index as u8, person.spot());
        }
    }

    fn obey(&mut self, control: Control) {
        let (player, now) = (&mut self.people[0], self.clock);
        player.aim = control.direction.unwrap_or(player.heading);
        if player.bottom.is_busy(now) {
            return;
        }
        let gait = match control.direction {
            None => Act::Stand,
            Some(_) if control.run && player.life > 0 => Act::Run,
            Some(_) => Act::Walk,
        };
        player.begin(gait, now);
        if let Some(act) = control.act {
            self.perform(0, act);
        }
    }

    /// Heals a little and, for someone who `wanders`, picks what to do next.
    #[inline(never)]
    fn decide(&mut self, index: usize, wanders: bool) {
        let (person, now) = (&mut self.people[index], self.clock);
        let spent = person.life == 0;
        person.life = FULL_LIFE.min(person.life + HEALING);
        person.until = now + Time::millis(1500 + self.rng.below(2500));
        if !wanders {
            return;
        }
        if !spent {
            person.aim += Angle::from_raw(self.rng.range(-900..900));
        }
        let act = match self.rng.below(20) {
            _ if spent => Act::Stand,
            0 | 1 => Act::Stand,
            2..=4 => Act::Run,
            5 => Act::Jump,
            6 => Act::Kick,
            7 | 8 => Act::Wave,
            _ => Act::Walk,
        };
        if act == Act::Wave {
            person.begin(Act::Walk, now);
        }
        self.perform(index, act);
    }

    fn perform(&mut self, index: usize, act: Act) {
        let (person, now) = (&mut self.people[index], self.clock);
        match act {
            Act::Wave => person.top.begin(act, now),
            _ => person.begin(act, now),
        }
        person.until = act.duration().map_or(person.until, |duration| now + duration);
        if act == Act::Kick {
            let (heading, spot) = (person.heading, person.spot());
            self.ground.lift(spot);
            let struck = self.ground.check(Spot::at(person.ahead(KICK_REACH)));
            self.ground.put(index as u8, spot);
            if let Err(Refusal::Person(other)) = struck {
                let victim = &mut self.people[usize::from(other)];
                victim.life = victim.life.saturating_sub(KICK_HARM);
                victim.aim = heading;
                self.perform(other.into(), Act::Jump);
            }
        }
    }
}
