//! Plays a module with no `Console`, and so with no interrupts.

#![no_std]
#![no_main]

use clutch::{Asset, Error, Gpu, Sound, Vram};

include!(concat!(env!("OUT_DIR"), "/sounds.rs"));

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let (song, sound) = (SCALE.load(&mut Gpu::new(), &mut Vram::new())?, Sound::new());
    sound.play_music(&song);
    loop {
        sound.poll();
    }
}
