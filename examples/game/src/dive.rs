//! One level in play: its waves, and what hits what.

use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Blend, Frame, Pad, Port, Time};

use crate::assets::{BURST_FRAMES, BURST_GHOST};
use crate::cave::Cave;
use crate::enemy::Enemy;
use crate::graphics::{Graphics, ENEMIES};
use crate::hud;
use crate::levels::{Level, Wave};
use crate::player::{Player, HEARTS, START};
use crate::pool::Pool;
use crate::screen::{Engine, Screen};
use crate::shot::Shot;

const BETWEEN_WAVES: Time = Time::millis(500);
/// Bolts fall short of the far edge, so that enemies get into view.
const BOLT_LIFE: Time = Time::millis(480);
/// Between the enemies of a wave, in pixels.
const SPACING: u32 = 30;
/// The current, in pixels a second.
const DRIFT: Vec2 = Vec2::int(-55, 0);

/// Plays a level, and says whether the player came through.
pub fn play(screen: &mut Screen, art: &Graphics, level: &Level, player: &mut Player) -> bool {
    let mut dive = Dive::new(level, art, &mut screen.palettes);
    (player.at, player.hearts) = (START, (player.hearts + 2).min(HEARTS));
    clutch::println!("level {}", level.number);
    screen.open();
    while screen.is_open() {
        let (pad, delta, clock) =
            (screen.console.pad(Port::One), screen.console.delta(), screen.clock);
        dive.send_waves(clock, &mut screen.palettes);
        dive.update(pad, delta, player, &mut screen.palettes);
        if player.hearts == 0 || dive.is_clear() {
            screen.close(Time::seconds(1));
        }
        screen.show(|frame| {
            dive.draw(frame, player, clock);
            hud::draw(
                frame,
                art,
                level,
                player,
                dive.enemies.iter().find(|enemy| enemy.is_boss()),
                clock,
            );
        });
    }
    player.hearts > 0
}

struct Dive<'a> {
    art: &'a Graphics,
    cave: Cave,
    /// The waves to come, and how many of the first have entered.
    waves: &'a [Wave],
    entered: u32,
    next_enters_at: Time,
    enemies: Pool<Enemy, ENEMIES>,
    bolts: Pool<Shot, 20>,
    orbs: Pool<Shot, 32>,
    pearls: Pool<Shot, 4>,
    bursts: Pool<Shot, 24>,
}

impl<'a> Dive<'a> {
    fn new(level: &Level, art: &'a Graphics, palettes: &mut Engine) -> Self {
        Self {
            art,
            cave: Cave::new(level, art, palettes),
            waves: level.waves,
            entered: 0,
            next_enters_at: Time::millis(1500),
            enemies: Pool::new(),
            bolts: Pool::new(),
            orbs: Pool::new(),
            pearls: Pool::new(),
            bursts: Pool::new(),
        }
    }

    fn is_clear(&self) -> bool {
        self.waves.is_empty() && self.enemies.iter().next().is_none()
    }

    fn send_waves(&mut self, clock: Time, palettes: &mut Engine) {
        let [Wave(species, count, height), later @ ..] = self.waves else { return };
        let Some(slot) = self.enemies.free_slot().filter(|_| clock >= self.next_enters_at) else {
            return;
        };
        self.entered += 1;
        let (is_last, colors) = (self.entered == *count, self.art.enemy_colors[slot]);
        self.enemies.add(Enemy::new(species, *height, is_last, colors, palettes));
        self.next_enters_at += Time::millis(1000 * SPACING / species.speed as u32);
        if is_last {
            (self.waves, self.entered) = (later, 0);
            self.next_enters_at += BETWEEN_WAVES;
        }
    }

    fn update(&mut self, pad: Pad, delta: Time, player: &mut Player, palettes: &mut Engine) {
        self.cave.update(delta);
        self.bursts.retain(|burst| burst.fly(delta) && burst.age < BURST_FRAMES.duration());
        self.move_bolts(delta, palettes);
        let is_bitten = self.move_enemies(delta, player);
        let is_stung = self.move_orbs(delta, player);
        self.move_pearls(delta, player, palettes);
        if player.hearts == 0 {
            return;
        }
        player.steer(pad, delta, &self.cave);
        player.fire(pad, |bolt| self.bolts.add(bolt));
        if is_bitten || is_stung {
            player.hurt(self.art, palettes);
        }
        if player.hearts == 0 {
            explode(&mut self.bursts, player.at, 6);
        }
    }

    fn move_bolts(&mut self, delta: Time, palettes: &mut Engine) {
        self.bolts.retain(|bolt| {
            if !bolt.fly(delta) || bolt.age > BOLT_LIFE || self.cave.is_solid(bolt.at) {
                return false;
            }
            let mut living = self.enemies.iter_mut().filter(|enemy| enemy.health > 0);
            let Some(enemy) = living.find(|enemy| enemy.touches(bolt.at, 2)) else { return true };
            enemy.hit(palettes);
            false
        });
    }

    /// Says whether one touches the player.
    fn move_enemies(&mut self, delta: Time, player: &mut Player) -> bool {
        self.enemies.retain(|enemy| {
            if enemy.health == 0 {
                player.earn(100 * enemy.species.health as u32);
                explode(&mut self.bursts, enemy.at, if enemy.is_boss() { 12 } else { 0 });
                if enemy.has_pearl {
                    self.pearls.add(Shot::new(enemy.at, DRIFT));
                }
                return false;
            }
            enemy.swim(delta, player.at);
            enemy.spit(player.at, |orb| self.orbs.add(orb));
            enemy.at.x > Fixed::int(-16)
        });
        self.enemies.iter().any(|enemy| enemy.touches(player.at, 3))
    }

    /// Says whether one hit the player. They vanish with the last enemy.
    fn move_orbs(&mut self, delta: Time, player: &Player) -> bool {
        let (is_clear, mut has_hit) = (self.is_clear(), false);
        self.orbs.retain(|orb| {
            let hits = !is_clear && orb.at.is_near(player.at, Vec2::int(13, 8));
            has_hit |= hits;
            orb.fly(delta) && !hits && !is_clear && !self.cave.is_solid(orb.at)
        });
        has_hit
    }

    fn move_pearls(&mut self, delta: Time, player: &mut Player, palettes: &mut Engine) {
        self.pearls.retain(|pearl| {
            let is_taken = player.hearts > 0 && pearl.at.is_near(player.at, Vec2::int(24, 20));
            if is_taken {
                player.take_pearl(self.art, palettes);
            }
            pearl.fly(delta) && !is_taken
        });
    }

    fn draw(&self, frame: &mut Frame, player: &Player, clock: Time) {
        let art = self.art;
        self.cave.draw(frame, art);
        for enemy in self.enemies.iter() {
            enemy.draw(frame, art);
        }
        for pearl in self.pearls.iter() {
            frame.sprite(&art.pearl.centered(), pearl.at, art.pearl.clut());
        }
        for bolt in self.bolts.iter() {
            frame.sprite(&art.bolt.centered(), bolt.at, art.bolt.clut().row(player.power()));
        }
        if player.hearts > 0 {
            frame.sprite(&art.sub_at(clock).centered(), player.at, art.sub_colors.clut());
        }
        for burst in self.bursts.iter() {
            let sprite = art.burst[BURST_FRAMES.at(burst.age)].blend(Blend::Add);
            frame.sprite(&sprite.centered(), burst.at, art.burst.clut().row(BURST_GHOST));
        }
        for orb in self.orbs.iter() {
            frame.sprite(&art.orb.centered(), orb.at, art.orb.clut());
        }
    }
}

/// One burst, and a ring of `ring` more that fly apart.
fn explode<const N: usize>(bursts: &mut Pool<Shot, N>, at: Vec2, ring: i32) {
    bursts.add(Shot::new(at, DRIFT));
    for place in 0..ring {
        bursts.add(Shot::new(
            at,
            Vec2::polar(Angle::degrees(360 * place / ring), Fixed::int(16 * ring)),
        ));
    }
}
