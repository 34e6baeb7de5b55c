//! Passes the limit of drawing that a button picks.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use core::hint::black_box;

use clutch::math::Fixed;
use clutch::model::*;
use clutch::{Buttons, Console, Error, Port, Tile};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut console = Console::take();
    let mut storage = [0; 64];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add([Face::triangle([[0, 0, 0], [20_000, 0, 0], [0, 9, 0]])])?;
    let model = Model::new(builder.finish()?, [])?;
    clutch::println!("clutch: ready");
    loop {
        let buttons = console.pad(Port::One).buttons();
        let mut frame = console.frame();
        let (mut view, mut place, mut style) = (View::DEFAULT, Transform::IDENTITY, Style::DEFAULT);
        match buttons {
            Buttons::CROSS => frame.layer(8),
            Buttons::CIRCLE => _ = black_box(Tile::new(black_box(1023), 0)),
            Buttons::SQUARE => _ = black_box(black_box(Fixed::int(800)) * Fixed::int(800)),
            Buttons::TRIANGLE => {
                frame.viewport((0, 0), (2000, 240), |frame| _ = frame.scene(&view))
            }
            Buttons::START => view.camera.projection = 5000,
            Buttons::SELECT => style.sort = Sort::Behind(8),
            Buttons::UP => place.matrix = place.matrix.scaled(Fixed::int(20)),
            _ => {}
        }
        frame.scene(&view).draw(model.mesh(0), &place, &style);
    }
}
