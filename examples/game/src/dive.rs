//! One level in play: what enters, and what hits what.

use clutch::map::Map;
use clutch::math::{Angle, Fixed, Vec2};
use clutch::{Blend, Buttons, Frame, Time};

use crate::assets::{BURST_FRAMES, BURST_GHOST};
use crate::cave::Cave;
use crate::enemy::Enemy;
use crate::fade::{Fade, FADE_TIME};
use crate::game::Game;
use crate::graphics::{Graphics, ENEMIES};
use crate::levels::Level;
use crate::pause::{self, Choice};
use crate::player::{Player, HEARTS, START};
use crate::pool::Pool;
use crate::shot::Shot;
use crate::{hud, species};

/// Bolts fall short of the far edge, so that enemies get into view.
const BOLT_LIFE: Time = Time::millis(560);
/// The time from the end of the fight to the fade.
const AFTERMATH: Time = Time::seconds(1);

/// Plays a level until it is clear, or the player has no hearts.
pub fn play(game: &mut Game, level: &'static Level, map: &Map, player: &mut Player) {
    clutch::println!("level {}", level.number);
    let mut dive = Dive::new(Cave::new(level, map));
    (player.at, player.hearts) = (START, (player.hearts + 2).min(HEARTS));
    game.fade = Fade::IN;
    while !game.fade.is_over() {
        let pad = game.pad();
        let wants_pause = pad.pressed(Buttons::START) || !pad.is_connected();
        if wants_pause && !game.fade.is_ending() {
            let choice = pause::show(game, |frame, art| dive.draw(frame, art, player));
            if choice == Choice::GiveUp {
                player.hearts = 0;
            }
        }
        dive.update(game, player);
        if (player.hearts == 0 || dive.is_clear()) && !game.fade.is_ending() {
            if player.hearts == 0 {
                dive.blow_up(game, player.at);
            }
            game.fade.out_after(AFTERMATH);
            game.feedback.sound.fade_music_out(AFTERMATH + FADE_TIME);
        }
        game.show(|frame, art, _| dive.draw(frame, art, player));
    }
}

struct Dive<'a> {
    cave: Cave<'a>,
    /// Unlike the scene's clock, this stops while the game is paused.
    clock: Time,
    enemies: Pool<Enemy, ENEMIES>,
    bolts: Pool<Shot, 20>,
    orbs: Pool<Shot, 32>,
    pearls: Pool<Shot, 8>,
    bursts: Pool<Shot, 24>,
}

impl<'a> Dive<'a> {
    fn new(cave: Cave<'a>) -> Self {
        Self {
            cave,
            clock: Time::ZERO,
            enemies: Pool::new(),
            bolts: Pool::new(),
            orbs: Pool::new(),
            pearls: Pool::new(),
            bursts: Pool::new(),
        }
    }

    fn is_clear(&self) -> bool {
        self.cave.is_at_end() && self.enemies.iter().next().is_none()
    }

    fn update(&mut self, game: &mut Game, player: &mut Player) {
        let (pad, delta) = (game.pad(), game.console.delta());
        self.clock += delta;
        let scrolled = self.scroll(game, delta);
        self.bursts.retain(|burst| burst.fly(delta) && burst.age < BURST_FRAMES.duration());
        self.move_bolts(game, delta);
        let is_bitten = self.move_enemies(game, delta, player);
        let is_stung = self.move_orbs(delta, player);
        self.move_pearls(game, delta, player);
        if player.hearts > 0 {
            player.steer(game, pad, &self.cave, scrolled);
            player.fire(game, pad, |bolt| self.bolts.add(bolt));
            if is_bitten || is_stung {
                player.hurt(game);
            }
        }
    }

    /// Scrolls the cave, and brings its objects to life as they come into view.
    fn scroll(&mut self, game: &mut Game, delta: Time) -> Fixed {
        let current = self.cave.current();
        self.cave.update(delta, |kind, at| match species::of(kind) {
            Some((species, has_pearl)) => {
                let Some(slot) = self.enemies.free_slot() else { return };
                let colors = game.art.enemy_colors[slot];
                self.enemies.add(Enemy::new(species, at, has_pearl, colors, &mut game.palettes));
            }
            None => self.pearls.add(Shot::new(at, current)),
        })
    }

    fn move_bolts(&mut self, game: &mut Game, delta: Time) {
        self.bolts.retain(|bolt| {
            if !bolt.fly(delta) || bolt.age > BOLT_LIFE || self.cave.is_solid(bolt.at) {
                return false;
            }
            let mut living = self.enemies.iter_mut().filter(|enemy| enemy.health > 0);
            let Some(enemy) = living.find(|enemy| enemy.touches(bolt.at, 2)) else { return true };
            enemy.hit(&mut game.palettes);
            game.feedback.hit(enemy.at);
            false
        });
    }

    /// Says whether one touches the player.
    fn move_enemies(&mut self, game: &mut Game, delta: Time, player: &mut Player) -> bool {
        let (current, mut boss_died_at) = (self.cave.current(), None);
        self.enemies.retain(|enemy| {
            if enemy.health == 0 {
                player.earn(100 * enemy.species.health as u32);
                game.feedback.pop(enemy.at);
                self.bursts.add(Shot::new(enemy.at, current));
                if enemy.has_pearl {
                    self.pearls.add(Shot::new(enemy.at, current));
                }
                boss_died_at = boss_died_at.or(enemy.is_boss().then_some(enemy.at));
                return false;
            }
            enemy.swim(delta, player.at);
            if enemy.spit(player.at, |orb| self.orbs.add(orb)) {
                game.feedback.spit(enemy.at);
            }
            enemy.at.x > Fixed::int(-16)
        });
        if let Some(at) = boss_died_at {
            self.blow_up(game, at);
        }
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

    fn move_pearls(&mut self, game: &mut Game, delta: Time, player: &mut Player) {
        self.pearls.retain(|pearl| {
            let is_taken = player.hearts > 0 && pearl.at.is_near(player.at, Vec2::int(20, 12));
            if is_taken {
                player.take_pearl(game);
            }
            pearl.fly(delta) && !is_taken
        });
    }

    /// A ring of bursts that fly apart.
    fn blow_up(&mut self, game: &mut Game, at: Vec2) {
        game.feedback.blast(at);
        for degrees in (0..360).step_by(36) {
            self.bursts.add(Shot::new(at, Vec2::polar(Angle::degrees(degrees), Fixed::int(150))));
        }
    }

    fn draw(&self, frame: &mut Frame, art: &Graphics, player: &Player) {
        self.cave.draw(frame, art, self.clock);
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
            frame.sprite(&art.sub_at(self.clock).centered(), player.at, art.sub_colors.clut());
        }
        for burst in self.bursts.iter() {
            let sprite = art.burst[BURST_FRAMES.at(burst.age)].blend(Blend::Add);
            frame.sprite(&sprite.centered(), burst.at, art.burst.clut().row(BURST_GHOST));
        }
        for orb in self.orbs.iter() {
            frame.sprite(&art.orb.centered(), orb.at, art.orb.clut());
        }
        hud::draw(frame, art, player, self.enemies.iter().find(|enemy| enemy.is_boss()));
    }
}
