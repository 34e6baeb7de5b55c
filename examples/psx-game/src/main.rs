//! A plain `psx` game, with that crate's frame buffer and TIM loading. The marked lines are all
//! that the six variants take.

#![no_std]
#![no_main]
#![cfg(target_os = "psx")]

use clutch::interop::{from_psx, to_psx}; // Clutch
use clutch::{Depth, Error, Gpu}; // Clutch
use psx::gpu::primitives::Sprt;
use psx::gpu::{Packet, TexColor, Vertex};
use psx::{include_tim, Framebuffer};

clutch::entry!(main); // Clutch

fn main() -> Result<(), Error> {
    let mut screen = Framebuffer::default();
    // The TIM lies in the texture page that `swap` selects, with free rows beneath its CLUT.
    let planet = screen.load_tim(include_tim!("../planet.tim"));

    let clut = planet.clut.ok_or(Error::Other("the TIM has no CLUT"))?; // Clutch
    let looks = Gpu::new().permute(from_psx(clut, Depth::Four)?)?; // Clutch

    // A `Packet` is word-aligned, as sending needs.
    let mut sprite = Packet::new(Sprt::new());
    sprite.contents.set_size(Vertex(48, 48)).set_color(TexColor {
        red: 128,
        green: 128,
        blue: 128,
    });
    loop {
        for (x, look) in (6..).step_by(52).zip(looks) {
            sprite.contents.set_offset(Vertex(x, 96));
            sprite.contents.set_clut(to_psx(look)); // Clutch
            screen.draw_sync();
            screen.gp0.send_command(&sprite.contents);
        }
        screen.draw_sync();
        screen.wait_vblank();
        screen.swap();
    }
}
