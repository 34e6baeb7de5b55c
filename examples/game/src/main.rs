//! Deep Hue: a submarine shoots its way through three caves. The caves share one set of tiles, and
//! seven kinds of enemy share three sheets: the rest is palettes.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

mod cave;
mod descent;
mod dive;
mod ending;
mod enemy;
mod fade;
mod feedback;
mod game;
mod graphics;
mod hud;
mod layout;
mod levels;
mod loading;
mod menu;
mod options;
mod pause;
mod player;
mod pool;
mod reef;
mod saving;
mod settings;
mod shot;
mod species;
mod title;
mod water;

// The build makes these from the manifests.
mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}
mod map {
    include!(concat!(env!("OUT_DIR"), "/map.rs"));
}
mod shallows {
    include!(concat!(env!("OUT_DIR"), "/shallows.rs"));
}
mod vents {
    include!(concat!(env!("OUT_DIR"), "/vents.rs"));
}
mod abyss {
    include!(concat!(env!("OUT_DIR"), "/abyss.rs"));
}

use clutch::{Console, Error, Static};

use descent::RAM_WORDS;
use game::Game;
use player::Player;

clutch::entry!(main);

/// It holds the map of whichever cave is loaded.
static RAM: Static<[u32; RAM_WORDS]> = Static::new([0; RAM_WORDS]);

fn main() -> Result<(), Error> {
    let ram = RAM.take().unwrap();
    let mut game = Game::new(Console::take())?;
    loop {
        title::show(&mut game);
        let mut player = Player::new();
        let has_won = descent::play(&mut game, ram, &mut player)?;
        clutch::println!("late frames {}", game.console.stats().late_frames);
        ending::show(&mut game, has_won, player.score);
    }
}
