//! Clutch's showcase: a menu of scenes, which tours by itself.

#![no_std]
#![no_main]

mod scenes;
mod shell;
mod ui;

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

use clutch::{Console, Error};
use shell::Shell;

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let mut shell = Shell::new();
    let own_bytes = console.vram().used_bytes();
    loop {
        let scene = shell.enter(&mut console);
        (scene.run)(&mut console, &mut shell)?;
        assert!(console.vram().used_bytes() == own_bytes, "{} leaked VRAM", scene.name);
    }
}
