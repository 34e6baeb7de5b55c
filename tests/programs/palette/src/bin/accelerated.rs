//! The GTE's colour matrices and lights against the portable ones, and then in the middle of a lit scene.

#![no_std]
#![no_main]

use clutch::math::{Fixed, Rng};
use clutch::model::{Face, Matrix, MeshBuilder, Model, Style, Transform, Vec3, View};
use clutch::palette::{Light, Lighting, Normals};
use clutch::{palette, println, Buttons, Console, Effect, Error, Port, Rgb, Time};
use test_support::effects::original;

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    console.pad(Port::One);
    println!("interrupts are on");
    console.finish();
    let mut rng = Rng::new(1);
    for seed in 0..300 {
        let mut number = |most: i32| rng.range(-most..most + 1);
        let effect = match seed % 5 {
            0 => Effect::hue(number(360)),
            1 => Effect::contrast(number(400)),
            2 => Effect::saturation(number(400)),
            3 => Effect::multiply(number(500), number(500), number(500)),
            _ => Effect::matrix([(); 3].map(|()| [250, 250, 250, 120].map(&mut number))),
        };
        let effect = effect.amount(Fixed::from_raw(2500 + number(2400)));
        let count = rng.range(1..257) as usize;
        let (mut hardware, mut portable) = (original(seed), original(seed));
        palette::apply(&[effect], Time::ZERO, &mut hardware[..count]);
        effect.apply(&mut portable[..count]);
        assert!(hardware == portable, "case {seed} differs");
    }
    (0..100).for_each(|seed| check_light(seed, &mut rng));
    println!("the loops agree");

    let mut storage = [0; 64];
    let mut builder = MeshBuilder::new(&mut storage);
    let [a, b, c] = [[-100, 100, 0], [0, -100, 60], [100, 100, 0]];
    builder.add([Face::triangle([a, b, c]).flat_lit(), Face::triangle([c, b, a]).flat_lit()])?;
    let model = Model::new(builder.finish()?, [])?;
    loop {
        let interrupts = console.pad(Port::One).held(Buttons::CROSS);
        let mut frame = console.frame();
        let mut scene = frame.scene(&View::DEFAULT);
        for x in [-150, 150] {
            let place = Transform::new(Matrix::IDENTITY, Vec3::new(x, 0, 600));
            scene.draw(model.mesh(0), &place, &Style::DEFAULT);
            if interrupts {
                let lighting =
                    Lighting::ambient(Rgb::WHITE).with(Light::new((1, 2, 3), Rgb::WHITE));
                let light = Effect::light(const { &Normals::new(&[]) }, lighting);
                palette::apply(&[Effect::contrast(90), light], Time::ZERO, &mut original(0));
            }
        }
    }
}

fn check_light(seed: u32, rng: &mut Rng) {
    let normals = Normals::new(&[(); 256].map(|()| [(); 3].map(|()| rng.bits() as i8)));
    let (ambient, amount) = (Rgb::hex(rng.bits()), Fixed::from_raw(rng.range(1..6000)));
    let mut hardware = Lighting::ambient(ambient);
    let mut portable: clutch_core::palette::Lighting =
        clutch_core::palette::Lighting::ambient(ambient);
    for _ in 0..seed % 4 {
        let position = (rng.range(-99..99), rng.range(-99..99), rng.range(-99..99));
        let light = Light::new(position, Rgb::hex(rng.bits()));
        (hardware, portable) = (hardware.with(light), portable.with(light));
    }
    let count = rng.range(1..257) as usize;
    let lit =
        [Effect::light(&normals, hardware), Effect::light(&normals, portable)].map(|effect| {
            let mut colors = original(seed);
            effect.amount(amount).apply(&mut colors[..count]);
            colors
        });
    assert!(lit[0] == lit[1], "light {seed} differs");
}
