//! One mesh, made in code, drawn as a spinning ring of tinted gems that recede into fog.

#![no_std]
#![no_main]

use clutch::math::{Angle, Fixed};
use clutch::model::{Camera, Face, Fog, Matrix, MeshBuilder, Model, Style, Transform, Vec3, View};
use clutch::{Console, Error, Rgb, Time};

clutch::entry!(main);

const SKY: Rgb = Rgb::hex(0x283858);
const TINTS: [u32; 6] = [0xFF5040, 0xFFB030, 0x60E060, 0x40D0F0, 0x7070FF, 0xF060E0];

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.set_background(SKY);

    // White faces take each instance's tint. The gold ones beneath stay as they are.
    let rim = [[-100, 0, -100], [100, 0, -100], [100, 0, 100], [-100, 0, 100]];
    let faces = (0..4).flat_map(|side| {
        let (left, right) = (rim[side], rim[(side + 1) % 4]);
        let gold = Face::triangle([[0, 110, 0], left, right]).colored(Rgb::hex(0xE0C070));
        [Face::triangle([[0, -220, 0], right, left]).flat_lit(), gold.flat_lit()]
    });
    let mut storage = [0; 128];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add(faces)?;
    let gem = Model::new(builder.finish()?, [])?;

    let view = View {
        camera: Camera::looking_at(Vec3::new(0, -600, -1800), Vec3::new(0, 80, 0)),
        fog: Some(Fog { near: 1400, far: 3300, color: SKY }),
        ..View::DEFAULT
    };
    let mut time = Time::ZERO;
    loop {
        time += console.delta();
        let turn = Angle::from_raw((time.as_millis() / 4) as i32);
        let mut frame = console.frame();
        let mut scene = frame.scene(&view);
        for (place, tint) in (0..12).zip(TINTS.iter().cycle()) {
            let (sin, cos) = (turn + Angle::turns(Fixed::ratio(place, 12))).sin_cos();
            let position = Vec3::new((sin * 850).round(), 0, (cos * 850).round());
            let transform = Transform::new(Matrix::heading(turn * 3), position);
            scene.draw(gem.mesh(0), &transform, &Style::tinted(Rgb::hex(*tint)));
        }
    }
}
