//! Clutch's showcase: a menu of scenes, which tours by itself.

#![no_std]
#![no_main]
// A large file of the user's leaves no RAM for the other scenes.
#![cfg_attr(alone, allow(dead_code))]

mod scenes;
mod shell;
mod ui;

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

use clutch::{Config, Console, Error};
use shell::Shell;

clutch::entry!(main);

/// A frame of 3D takes far more than one of sprites.
const PACKET_BYTES: usize = match scenes::viewer::PACKET_BYTES {
    _ if cfg!(crowd) => 192 * 1024,
    // The user's file may be a sound, which needs less than the other scenes do.
    ..SPRITE_PACKET_BYTES if !cfg!(alone) => SPRITE_PACKET_BYTES,
    own => own,
};
const SPRITE_PACKET_BYTES: usize = 64 * 1024;

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(PACKET_BYTES));
    let mut shell = Shell::new(&mut console, scenes::all(), !scenes::has_own_art())?;
    let own_bytes = console.vram().used_bytes();
    loop {
        let scene = shell.enter(&mut console);
        (scene.run)(&mut console, &mut shell)?;
        assert!(console.vram().used_bytes() == own_bytes, "{} leaked VRAM", scene.name);
    }
}
