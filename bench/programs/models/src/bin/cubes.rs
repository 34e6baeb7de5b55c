//! `cubes_30fps`: lit cubes, each with its own rotation matrix built every frame.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{four_times, held, report};
use clutch::math::{Angle, Rng};
use clutch::model::{
    Camera, Matrix, Mesh, MeshBuilder, Model, Scene, Style, Transform, Vec3, View,
};
use clutch::{Config, Console, Error, Rgb, Static};
use models_bench::{cuboid, lit_pixels};

clutch::entry!(main);

const MOST: usize = 2000;
/// A flat quad's packet.
const QUAD_BYTES: u32 = 24;

static PLACES: Static<[Transform; MOST]> = Static::new([Transform::IDENTITY; MOST]);
static ANGLES: Static<[[Angle; 3]; MOST]> = Static::new([[Angle::ZERO; 3]; MOST]);

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(192 * 1024));
    console.set_frame_interval(2);

    let mut storage = [0; 128];
    let mut builder = MeshBuilder::new(&mut storage);
    builder.add(black_box(cuboid([40; 3]).map(|face| face.colored(Rgb::hex(0xF0A040)))))?;
    let model = Model::new(builder.finish()?, [])?;

    let (places, angles) = (PLACES.take().unwrap(), ANGLES.take().unwrap());
    let mut rng = Rng::new(black_box(1));
    for (place, angles) in places.iter_mut().zip(angles.iter_mut()) {
        let z = rng.range(1200..2000);
        place.position =
            Vec3::new(rng.range(-140..140) * z / 160, rng.range(-100..100) * z / 160, z);
        *angles = [rng.angle(), rng.angle(), rng.angle()];
    }

    let view = black_box(View {
        camera: Camera { projection: 160, far: 4096, ..Camera::DEFAULT },
        ..View::DEFAULT
    });
    let mesh = model.mesh(0);
    let together = measure(&mut console, &view, &mut |scene, count, turn| {
        for (place, &[x, y, z]) in places[..count].iter_mut().zip(&*angles) {
            place.matrix = Matrix::rotation(x + turn, y + turn, z + turn);
        }
        scene.draw_many(mesh, &places[..count], &Style::DEFAULT);
    });
    report("cubes_30fps", together, "cubes");

    let loops = [one_by_one::<0>, one_by_one::<1>, one_by_one::<2>, one_by_one::<3>];
    let counts = loops.map(|draw| {
        measure(&mut console, &view, &mut |scene, count, turn| {
            draw(scene, mesh, &mut places[..count], angles, turn)
        })
    });
    report("cubes_30fps_one_by_one", counts.into_iter().fold(u32::MAX, u32::min), "cubes");
    report("cubes_30fps_one_by_one_best", counts.into_iter().fold(0, u32::max), "cubes");
    Ok(())
}

/// A game's loop, which may share lines of the instruction cache with the renderer. Each copy is padded
/// to about a quarter of the cache, so that the four lie across all of it.
#[inline(never)]
fn one_by_one<const COPY: u32>(
    scene: &mut Scene,
    mesh: Mesh,
    places: &mut [Transform],
    angles: &[[Angle; 3]],
    turn: Angle,
) {
    four_times!(four_times!(four_times!(black_box(COPY))));
    for (place, &[x, y, z]) in places.iter_mut().zip(angles) {
        place.matrix = Matrix::rotation(x + turn, y + turn, z + turn);
        scene.draw(mesh, place, &Style::DEFAULT);
    }
}

/// How many are held. `draw` adds that many cubes, each turned further by the angle about every axis.
fn measure(
    console: &mut Console,
    view: &View,
    draw: &mut dyn FnMut(&mut Scene, usize, Angle),
) -> u32 {
    let mut turn = Angle::ZERO;
    let mut frame = |console: &mut Console, count: usize| {
        turn += Angle::from_raw(23);
        draw(&mut console.frame().scene(view), count, turn);
    };
    let count = held(console, MOST, &mut frame);

    frame(console, count as usize);
    let quads = (console.stats().packet_bytes - 8 * 1024) / QUAD_BYTES;
    assert!((count * 5 / 2..count * 7 / 2).contains(&quads), "a cube shows about three sides");
    assert!(lit_pixels(console) > count as usize * 20);
    count
}
