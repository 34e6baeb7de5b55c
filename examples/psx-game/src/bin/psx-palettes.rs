//! A `psx` game with Clutch's asset pipeline and palette engine. The start-up, frame buffer, text,
//! primitives and frame loop are all the `psx` crate's.

#![no_std]
#![no_main]
#![cfg(target_os = "psx")]

use clutch::interop::to_psx;
use clutch::{Asset, Color, Effect, Error, Family, Gpu, Palette, Rect, Time, Tween};
use clutch::{VideoMode, Vram};
use psx::gpu::primitives::Sprt;
use psx::gpu::{Packet, TexColor, TexCoord, Vertex};
use psx::hw::gpu::GP0Command;
use psx::{dprint, Framebuffer};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::panic_screen!();

/// GP0(E1h), which picks the page and depth of sprites. `psx` has no type for it.
#[repr(transparent)]
struct DrawMode(u32);

impl GP0Command for DrawMode {}

#[allow(unsafe_code)]
#[no_mangle]
fn main() {
    if let Err(error) = play() {
        panic!("{error}");
    }
}

fn play() -> Result<(), Error> {
    let mut screen = Framebuffer::default();
    let mut text = screen.load_default_font().new_text_box((8, 8), (304, 16));

    // What `psx` has put in VRAM: two frame buffers, its font, and the font's CLUT.
    let (mut gpu, mut vram) = (Gpu::new(), Vram::new());
    vram.reserve(Rect::new(0, 0, 320, 480))?;
    vram.reserve(Rect::new(640, 0, 32, 48))?;
    vram.reserve(Rect::new(0, 480, 16, 1))?;
    let planet = assets::PLANET_ROCKY.load(&mut gpu, &mut vram)?;

    let mut palettes = clutch::palettes![assets::PLANET_ROCKY];
    let looks = palettes.add(&mut gpu, planet.clut())?;
    palettes.set_family(looks, Family::ORDERS)?;
    palettes.set(looks, 0, Effect::hue(360).animate(Tween::looped(Time::seconds(4))));
    palettes.set(Palette::ALL, 0, Effect::flash(Color::BLACK, Time::seconds(1)));

    // A `Packet` is word-aligned, as sending needs.
    let mut sprite = Packet::new(Sprt::new());
    let (u, v) = planet.uv();
    sprite.contents.set_tex_coord(TexCoord { x: u, y: v });
    sprite.contents.set_size(Vertex(planet.width() as i16, planet.height() as i16));
    sprite.contents.set_color(TexColor { red: 128, green: 128, blue: 128 });
    loop {
        palettes.update(VideoMode::Ntsc.frame_time());
        palettes.upload(&mut gpu);

        // The text comes first, while the page that `swap` selects is still set.
        text.reset();
        dprint!(text, "psx, with Clutch's palettes");
        screen.draw_sync();
        screen.gp0.send_command(&DrawMode(0xE100_0400 | u32::from(planet.texture_page())));
        for row in 0..6 {
            sprite.contents.set_offset(Vertex(6 + 52 * row as i16, 96));
            sprite.contents.set_clut(to_psx(looks.row(row)));
            screen.draw_sync();
            screen.gp0.send_command(&sprite.contents);
        }
        screen.draw_sync();
        screen.wait_vblank();
        screen.swap();
    }
}
