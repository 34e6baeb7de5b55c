//! The geometry coprocessor, against geometry worked on paper.

use clutch::math::Angle;
use clutch::model::{
    Camera, Face, Fog, Lights, Matrix, MeshBuilder, Model, Style, Transform, Vec3, View,
};
use clutch::Rgb;

use crate::probe::{expect, word, Fault, Probe, BACKDROP};

pub fn projection(probe: &mut Probe) -> Result<(), Fault> {
    const TURNED: Camera = Camera {
        position: Vec3::new(100, 50, -200),
        rotation: Matrix::heading(Angle::degrees(30)),
        ..Camera::DEFAULT
    };
    // The pixel is (160, 120) + 256 (x, y) / z. The last point is behind the camera.
    const CASES: [(Camera, Vec3, [u16; 2]); 3] = [
        (Camera::DEFAULT, Vec3::new(300, -200, 1024), [235, 70]),
        (TURNED, Vec3::new(900, -250, 1400), [145, 77]),
        (TURNED, Vec3::new(0, 0, -900), [0, 0]),
    ];
    CASES.into_iter().try_for_each(|(camera, point, known)| {
        let mut found = None;
        let view = View { camera, depths: 16, ..View::DEFAULT };
        probe.draw(&mut |frame| found = frame.scene(&view).project(point));
        expect("axis", &found.map_or([0, 0], |at| [at.x as u16, at.y as u16]), &|at| known[at])
    })
}

/// A square at `depth` that covers 16 pixels each way, in place `place` of a row across the middle.
fn square(place: i16, depth: i16) -> Face {
    let corners = [(0, -8), (16, -8), (0, 8), (16, 8)];
    let scale = depth / 256;
    Face::quad(corners.map(|(x, y)| [(place * 20 - 50 + x) * scale, y * scale, depth]))
        .colored(Rgb::new(203, 100, 160))
}

/// One square for each of the GTE's colour commands, and one that faces away.
pub fn shading(probe: &mut Probe) -> Result<(), Fault> {
    const VIEW: View = View {
        lights: Lights::sun(Vec3::new(0, 3, 4), Rgb::new(255, 128, 0), Rgb::new(32, 32, 32)),
        fog: Some(Fog { near: 1024, far: 3072, color: Rgb::new(0, 0, 248) }),
        depths: 16,
        dither: false,
        ..View::DEFAULT
    };
    // The light falls at a cosine of 0.8, or 0.64 on the smooth square, and the fog is half.
    const KNOWN: [u16; 5] =
        [word(23, 6, 2), word(19, 5, 2), word(12, 6, 25), word(11, 3, 16), BACKDROP.1];

    let mut smooth = square(1, 512).flat_lit();
    for (corner, sideways) in smooth.corners.iter_mut().zip([-2458, 2458, -2458, 2458]) {
        corner.normal = [sideways, 0, -3277];
    }
    let mut reversed = square(4, 512);
    reversed.corners.swap(1, 2);
    let near = [square(0, 512).flat_lit(), smooth, reversed];
    let far = [square(2, 2048), square(3, 2048).flat_lit()];

    let mut storage = [0; MeshBuilder::most_words(2, 5)];
    let mut meshes = MeshBuilder::new(&mut storage);
    for faces in [&near[..], &far] {
        meshes.add(faces.iter().copied())?;
    }
    let model = Model::new(meshes.finish()?, [])?;
    probe.draw(&mut |frame| {
        let mut scene = frame.scene(&VIEW);
        for mesh in 0..2 {
            scene.draw(model.mesh(mesh), &Transform::IDENTITY, &Style::DEFAULT);
        }
    });
    let pixels = probe.pixels::<100>(110, 120)?;
    expect("pixel", &pixels, &|at| if at % 20 < 16 { KNOWN[at / 20] } else { BACKDROP.1 })
}
