//! What preparing and drawing cost, on shapes other than the cubes and the crowd.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::report;
use clutch::math::{Angle, Fixed};
use clutch::model::*;
use clutch::{Art, Blend, Color, Config, Console, Depth, Error, Rgb, Static};
use models_bench::{cuboid, lit_pixels, ring, tiles, RING_TRIANGLES};

clutch::entry!(main);

static STORAGE: Static<[u32; 64 * 1024]> = Static::new([0; 64 * 1024]);
const COPIES: usize = 100;

type Drawing<'a> = &'a dyn Fn(&mut Scene);

/// The CPU's cycles for what `draw` adds to a scene, which must then cover `pixels`.
fn cycles(console: &mut Console, view: &View, pixels: usize, draw: Drawing) -> u32 {
    let mut time = |draw: Drawing| {
        console.gpu().wait();
        let stopwatch = console.stopwatch();
        let mut frame = console.frame();
        draw(&mut frame.scene(black_box(view)));
        stopwatch.cycles()
    };
    let (empty, full) = (time(&|_| ()), time(draw));
    assert!(lit_pixels(console) >= pixels && console.stats().overflowed_frames == 0);
    full - empty
}

fn main() -> Result<(), Error> {
    let mut console = Console::take_with(Config::default(), clutch::packet_space!(160 * 1024));
    let art = Art::new((64, 64), Depth::Four, &[0x1100; 16 * 64], &[Color::WHITE; 16]);
    let texture = console.load(&art)?;

    let mut builder = MeshBuilder::new(STORAGE.take().unwrap());
    let stopwatch = console.stopwatch();
    let smooth = builder.add(ring())?;
    report("mesh_prepare", stopwatch.cycles() / RING_TRIANGLES, "cycles/triangle");
    let (floor, cube) = (builder.add(tiles())?, builder.add(cuboid([40; 3]))?);
    let sides = cuboid([40; 3]);
    let uv = [[0, 0], [31, 0], [0, 31], [31, 31]];
    let textured = builder.add(sides.map(|side| side.textured(FaceTexture::new(0, 0), uv)))?;
    let open = builder.add(sides.into_iter().take(5))?;
    let walls = cuboid([600, 300, 900]).map(|side| Face { double_sided: true, ..side });
    let room = builder.add(walls)?;
    let edge = |side: &Face, from: usize, to: usize| {
        Face::line([from, to].map(|corner| side.corners[corner].position))
    };
    let wire = builder.add(sides.iter().flat_map(|side| [edge(side, 0, 1), edge(side, 0, 2)]))?;
    let model = Model::new(builder.finish()?, [texture])?;

    let tilt = Matrix::rotation(Angle::degrees(35), Angle::degrees(20), Angle::ZERO);
    let fog = Some(Fog { near: 1000, far: 4000, color: Rgb::BLACK });
    let (clear, foggy) = (View::DEFAULT, View { fog, ..View::DEFAULT });
    for (name, view, depth) in [
        ("smooth_textured", &clear, 2000),
        ("smooth_textured_fog", &foggy, 2000),
        ("smooth_textured_near", &clear, 520),
    ] {
        let place = Transform::new(tilt, Vec3::new(0, 0, depth));
        let draw = |scene: &mut Scene| scene.draw(model.mesh(smooth), &place, &Style::DEFAULT);
        report(name, cycles(&mut console, view, 8000, &draw) / RING_TRIANGLES, "cycles/triangle");
    }

    let walking = View {
        camera: Camera::looking_at(Vec3::new(90, -300, -700), Vec3::new(400, 0, 900)),
        ..clear
    };
    let draw =
        |scene: &mut Scene| scene.draw(model.mesh(floor), &Transform::IDENTITY, &Style::DEFAULT);
    report("floor_subdivided", cycles(&mut console, &walking, 320 * 120, &draw), "cycles");

    let inside =
        View { camera: Camera::looking_at(Vec3::new(300, 100, -500), Vec3::ZERO), ..clear };
    let draw =
        |scene: &mut Scene| scene.draw(model.mesh(room), &Transform::IDENTITY, &Style::DEFAULT);
    report("room_clipped", cycles(&mut console, &inside, 320 * 230, &draw), "cycles");

    let places: [Transform; COPIES] = core::array::from_fn(|n| {
        Transform::new(tilt, Vec3::new(n as i32 % 10 * 160 - 720, n as i32 / 10 * 130 - 600, 1600))
    });
    let grown = places.map(|place| Transform { matrix: tilt.scaled(Fixed::percent(120)), ..place });
    let matrix = tilt.scaled_along([80, 150, 100].map(Fixed::percent));
    let stretched = places.map(|place| Transform { matrix, ..place });
    let parts = places.map(|transform| Part {
        id: 0,
        model_id: cube as u16 + 1,
        attributes: Attributes(0),
        transform,
    });
    let (mesh, style) = black_box((model.mesh(cube), Style::DEFAULT));
    let blended = Style { blend: Some(Blend::Add), ..style };
    let ways: [(&str, &View, Drawing); 9] = [
        ("box_draw_many", &clear, &|scene| scene.draw_many(mesh, &places, &style)),
        ("box_draw_parts", &clear, &|scene| {
            scene.draw_parts(&model, &parts, &Transform::IDENTITY, &style)
        }),
        ("box_scaled", &clear, &|scene| scene.draw_many(mesh, &grown, &style)),
        ("box_stretched", &clear, &|scene| scene.draw_many(mesh, &stretched, &style)),
        ("box_textured", &clear, &|scene| scene.draw_many(model.mesh(textured), &places, &style)),
        ("box_open", &clear, &|scene| scene.draw_many(model.mesh(open), &places, &style)),
        ("box_blended", &clear, &|scene| scene.draw_many(mesh, &places, &blended)),
        ("box_of_12_lines", &clear, &|scene| scene.draw_many(model.mesh(wire), &places, &style)),
        ("box_fog", &foggy, &|scene| scene.draw_many(mesh, &places, &style)),
    ];
    for (name, view, draw) in ways {
        report(name, cycles(&mut console, view, 50 * COPIES, draw) / COPIES as u32, "cycles");
    }
    Ok(())
}
