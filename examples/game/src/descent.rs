//! The caves in turn. Each is loaded from the disc, played, and freed to make room for the next.

use clutch::level::OnDisc;
use clutch::map::Map;
use clutch::sound::Song;
use clutch::Error;

use crate::game::Game;
use crate::levels::{Level, ABYSS, SHALLOWS, VENTS};
use crate::player::Player;
use crate::{abyss, dive, loading, shallows, vents};

/// Room for the largest cave.
pub const RAM_WORDS: usize =
    max(shallows::Level::RAM_WORDS, max(vents::Level::RAM_WORDS, abyss::Level::RAM_WORDS));

/// Says whether the player came through them all.
pub fn play(game: &mut Game, ram: &mut [u32], player: &mut Player) -> Result<bool, Error> {
    Ok(visit(game, ram, player, &SHALLOWS, |it: &shallows::Level| {
        (&it[shallows::CAVE], &it[shallows::MUSIC])
    })? && visit(game, ram, player, &VENTS, |it: &vents::Level| {
        (&it[vents::CAVE], &it[vents::MUSIC])
    })? && visit(game, ram, player, &ABYSS, |it: &abyss::Level| {
        (&it[abyss::CAVE], &it[abyss::MUSIC])
    })?)
}

/// Each manifest makes a type of its own, so `parts` picks the map and the music out of it.
fn visit<'a, L: OnDisc<'a>>(
    game: &mut Game,
    ram: &'a mut [u32],
    player: &mut Player,
    level: &'static Level,
    parts: fn(&L) -> (&Map<'a>, &Song),
) -> Result<bool, Error> {
    let loaded = loading::show(game, ram, level)?;
    let (map, music) = parts(&loaded);
    let rock_colors = game.palettes.add_all(&mut game.console, map)?;
    game.palettes.set(rock_colors, 0, level.rock);
    game.feedback.sound.play_music(music);
    dive::play(game, level, map, player);
    // This stops the music too, and takes the rock's colours out of the palette engine.
    game.console.free(loaded);
    Ok(player.hearts > 0)
}

/// `Ord::max` cannot be used in a constant.
const fn max(a: usize, b: usize) -> usize {
    if a > b {
        a
    } else {
        b
    }
}
