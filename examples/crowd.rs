//! Rows of running legs from one glTF file, each with its own tint and frame.
//!
//! The manifest entry is `file = "bottom.glb"` with `bake = true`, which gives each frame a mesh.

#![no_std]
#![no_main]

use clutch::math::Angle;
use clutch::model::{Camera, Matrix, Style, Transform, Vec3, View};
use clutch::{Console, Error, Rgb, Time};
use showcase_crowd::assets::{BOTTOM, BOTTOM_RUN, BOTTOM_RUN_MESH};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(Rgb::hex(0xC8D8E8));
    let legs = console.load(&BOTTOM)?;
    let camera = Camera::looking_at(Vec3::new(0, -900, -1400), Vec3::ZERO);
    let facing = Matrix::heading(Angle::degrees(-60));
    let mut time = Time::ZERO;
    loop {
        time += console.delta();
        let mut frame = console.frame();
        let mut scene = frame.scene(&View { camera, ..View::DEFAULT });
        for runner in 0..24u8 {
            let (column, row) = (runner % 6, runner / 6);
            let step = BOTTOM_RUN.frame_at(time + BOTTOM_RUN.time_of(runner.into()));
            let at = Vec3::new(i32::from(column) * 240 - 600, 0, i32::from(row) * 340 - 400);
            let tint = Rgb::new(240 - column * 40, 60 + row * 50, 40 + column * 40);
            let mesh = legs.mesh(BOTTOM_RUN_MESH + step as usize);
            scene.draw(mesh, &Transform::new(facing, at), &Style::tinted(tint));
        }
    }
}
