//! Deep Hue: a submarine shoots its way through three caves. The caves share one set of tiles, and
//! seven kinds of enemy share three sheets: the rest is palettes.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

mod cave;
mod dive;
mod enemy;
mod graphics;
mod hud;
mod levels;
mod player;
mod pool;
mod screen;
mod shot;
mod species;
mod title;

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

use clutch::{Console, Error};

use graphics::Graphics;
use player::Player;
use screen::Screen;

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut screen = Screen::new(Console::take());
    let art = Graphics::load(&mut screen)?;
    let mut best = 0;
    loop {
        title::show(&mut screen, &art, best);
        let mut player = Player::new();
        let has_won =
            levels::LEVELS.iter().all(|level| dive::play(&mut screen, &art, level, &mut player));
        best = best.max(player.score);
        clutch::println!("late frames {}", screen.console.stats().late_frames);
        let ending = if has_won { title::win } else { title::game_over };
        ending(&mut screen, &art, player.score);
    }
}
