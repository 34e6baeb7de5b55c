//! Draws a shadow and a billboard before the fog, halfway through it and beyond it.

#![no_std]
#![no_main]

use clutch::model::{Camera, Collision, Fog, Vec3, View};
use clutch::{Art, Clut, Console, Depth, Error, Rgb};

clutch::entry!(main);

const HAZE: Rgb = Rgb::hex(0x4080C0);

fn main() -> Result<(), Error> {
    let (mut console, mut storage) = (Console::take(), [0; 32]);
    let floor = Collision::build([[[-9000, 0, 0], [9000, 0, 0], [0, 0, 9000]]], &mut storage)?;
    let grey = console.load(&Art::new((4, 4), Depth::Sixteen, &[0x4210; 16], &[]))?;
    let camera = Camera { position: Vec3::new(0, -250, 0), ..Camera::DEFAULT };
    let fog = Some(Fog { near: 900, far: 1900, color: HAZE });
    console.set_background(HAZE);
    for _ in 0..2 {
        let mut frame = console.frame();
        let mut scene = frame.scene(&View { camera, fog, dither: false, ..View::DEFAULT });
        for (x, z) in [(-250, 600), (0, 1400), (700, 2200)] {
            scene.draw_billboard(&grey, Vec3::new(x, -500, z), (100, 100), Clut::NONE);
            scene.draw_shadow(&floor, Vec3::new(x, -500, z), 150);
        }
    }
    console.finish();
    Ok(())
}
