//! `cubes_30fps`: lit cubes, each with its own rotation matrix built every frame.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{held, report};
use clutch::math::{Angle, Rng};
use clutch::model::{Camera, Matrix, MeshBuilder, Model, Style, Transform, Vec3, View};
use clutch::{Config, Console, Error, Rgb, Static};
use models_bench::{cuboid, lit_pixels};

clutch::entry!(main);

const MOST: usize = 2000;
const BATCH: usize = 256;
/// A flat quad's packet.
const QUAD_BYTES: u32 = 24;

#[derive(Clone, Copy)]
struct Cube {
    position: Vec3,
    angles: [Angle; 3],
}

static CUBES: Static<[Cube; MOST]> =
    Static::new([Cube { position: Vec3::ZERO, angles: [Angle::ZERO; 3] }; MOST]);

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(192 * 1024));
    console.set_frame_interval(2);

    let mut storage = [0; 128];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add(black_box(cuboid([40; 3]).map(|face| face.colored(Rgb::hex(0xF0A040)))))?;
    let model = Model::new(builder.finish()?, [])?;

    let (cubes, mut rng) = (CUBES.take().unwrap(), Rng::new(black_box(1)));
    for cube in cubes.iter_mut() {
        let z = rng.range(1200..2000);
        let position = Vec3::new(rng.range(-140..140) * z / 160, rng.range(-100..100) * z / 160, z);
        *cube = Cube { position, angles: [rng.angle(), rng.angle(), rng.angle()] };
    }

    let view = black_box(View {
        camera: Camera { projection: 160, far: 4096, ..Camera::DEFAULT },
        ..View::DEFAULT
    });
    let mut batch = [Transform::IDENTITY; BATCH];
    let mut turn = Angle::ZERO;
    let mut frame = |console: &mut Console, count: usize| {
        turn += Angle::from_raw(23);
        let mut frame = console.frame();
        let mut scene = frame.scene(&view);
        let (mesh, turn) = (model.mesh(0), turn);
        for cubes in cubes[..count].chunks(BATCH) {
            for (transform, &Cube { position, angles: [x, y, z] }) in batch.iter_mut().zip(cubes) {
                *transform =
                    Transform::new(Matrix::rotation(x + turn, y + turn, z + turn), position);
            }
            scene.draw_many(mesh, &batch[..cubes.len()], &Style::DEFAULT);
        }
    };
    let count = held(&mut console, MOST, &mut frame);

    frame(&mut console, count as usize);
    let quads = (console.stats().packet_bytes - 4 * 1024) / QUAD_BYTES;
    assert!((count * 5 / 2..count * 7 / 2).contains(&quads), "a cube shows about three sides");
    assert!(lit_pixels(&mut console) > count as usize * 20);
    report("cubes_30fps", count, "cubes");
    Ok(())
}
