//! Every kind of face, through each of the renderer's loops.

use crate::files::{Poly, KINDS};
use crate::job::Instance;
use crate::reference::{camera, placement};
use crate::shapes::{ball, cuboid, face};
use crate::stage::{at, Scene};
use crate::textures::Tim;

/// One face of each kind that `keep` takes, in a grid.
fn kinds(keep: impl Fn(&Poly) -> bool, change: impl Fn(Poly) -> Poly, instance: Instance) -> Scene {
    let faces = KINDS
        .iter()
        .zip(0..)
        .map(|(&(mode, flag, _), n)| face(mode, flag, [n % 6 * 170 - 425, n / 6 * 170 - 255], 70));
    let polys = faces.filter(keep).map(|poly| Tim::FOUR_BIT.on(change(poly), 0));
    Scene { tims: vec![Tim::FOUR_BIT], ..Scene::new(polys.collect(), &[instance]) }
}

fn all_kinds(instance: Instance) -> Scene {
    kinds(|_| true, |poly| poly, instance)
}

fn tilted() -> Instance {
    Instance { angles: [120, -150, 60], ..at([0, 0, 1100]) }
}

#[test]
fn every_kind_draws() {
    all_kinds(tilted()).check("kinds", 2);
    // Without lines and gradation, the mesh takes the plain loops.
    kinds(|poly| poly.mode < 0x40 && poly.flag & 4 == 0, |poly| poly, tilted())
        .check("plain-kinds", 2);
}

#[test]
fn every_kind_draws_when_it_must_be_cut() {
    let mut scene = all_kinds(Instance { scale: [600; 3], angles: [0, 0, 60], ..at([0, 0, 1950]) });
    // The GTE cannot project what is nearer than half the projection distance.
    scene.job.projection = 4000;
    scene.check("cut-kinds", 4);
}

#[test]
fn only_double_sided_faces_show_their_backs() {
    let behind = Instance { angles: [100, 2048, 0], ..tilted() };
    all_kinds(behind).check("backs", 2);
    kinds(|_| true, |poly| Poly { flag: poly.flag | 2, ..poly }, behind).check("double-sided", 2);
}

#[test]
fn faces_blend_in_their_own_mode_or_the_instances() {
    // Each textured kind has its own mode, which the untextured ones must not pick up.
    let blended =
        |poly: Poly| Poly { mode: poly.mode | 2, tsb: u16::from(poly.mode >> 3 & 3) << 5, ..poly };
    let mut scene = kinds(|_| true, blended, tilted());
    scene.job.background = 0x60_8090;
    scene.check("blended", 2);
    let textured = kinds(Poly::is_textured, blended, tilted());
    Scene { job: scene.job, ..textured }.check("plain-blended", 2);
    for blend in 0..4 {
        let job = scene.job;
        Scene { job, ..all_kinds(Instance { blend, ..tilted() }) }
            .check(&format!("blend{blend}"), 2);
    }
}

#[test]
fn fog_fades_every_polygon() {
    let mut scene = kinds(
        |poly| poly.mode < 0x40,
        |poly| poly,
        Instance { angles: [0, -300, 0], ..at([0, 0, 1200]) },
    );
    scene.job.fog = [1050, 1400, 0x90_A0C0];
    scene.check("fog", 2);
    // Without gradation, the mesh takes the plain loops.
    scene.objects[0].retain(|poly| poly.flag & 4 == 0);
    scene.check("plain-fog", 2);
}

#[test]
fn instances_keep_their_own_tint_scale_and_light() {
    let scales =
        [[4096; 3], [4096; 3], [6000; 3], [2000, 6000, 3000], [-4096, 4096, 4096], [900; 3]];
    let instances = (0..12).map(|n| Instance {
        angles: [n * 391, n * 777 + 300, n * 150],
        scale: scales[n as usize % 6],
        tint: [0xFF_4040, 0x40_FF80, 0xFF_FFFF, 0x20_60E0, 0][n as usize % 5],
        unlit: u32::from(n == 6),
        ..at([n % 4 * 300 - 450, n / 4 * 300 - 300, 1200])
    });
    let mut scene = Scene::new(cuboid([0; 3], [70, 50, 60]), &instances.collect::<Vec<_>>());
    scene.check("tints", 2);
    scene.job.lights = [[0; 4], [1, 2, 4, 0xD0_D0D0], [0; 4]];
    scene.check("one-light", 2);
    scene.job.lights = [[1, 0, 1, 0xC0_0000], [0, 1, 1, 0x00_C000], [-1, 0, 1, 0x00_00C0]];
    for width in [256, 640] {
        scene.job.width = width;
        scene.check(&format!("width{width}"), 3);
    }
    (scene.job.width, scene.job.viewport) = (320, [100, 40, 200, 150]);
    scene.check("viewport", 2);
}

#[test]
fn faces_are_sorted_by_depth_bias_and_layer() {
    let card = |n: i32, z: i32, tint| Instance { tint, ..at([n * 90 - 300, n * 40 - 120, z]) };
    let instances = [
        card(1, 1040, 0xFF_0000),
        card(0, 1000, 0x00_FF00),
        card(2, 1080, 0x00_00FF),
        Instance { bias: -100, ..card(3, 1120, 0xFF_FF00) },
        Instance { bias: 300, ..card(4, 900, 0x00_FFFF) },
        Instance { layer: 7, ..card(5, 850, 0xFF_00FF) },
        Instance { layer: 0, ..card(6, 800, 0x80_8080) },
        Instance { bias: -30_000, ..card(7, 1500, 0xFF_8000) },
        card(30, 16_600, 0xFF_FFFF),
    ];
    let white = Poly { colors: [[255; 3]; 4], ..face(0x29, 1, [0, 0], 120) };
    Scene::new(vec![white], &instances).check("sorting", 1);
}

#[test]
fn a_mesh_may_outgrow_the_scratchpad() {
    let instances = [
        Instance { tint: 0xFF_C060, ..at([-200, 0, 1400]) },
        Instance { angles: [500, 0, 300], ..at([650, 300, 900]) },
    ];
    Scene::new(ball(400.0), &instances).check("ball", 2);
}

#[test]
fn vertices_land_within_a_pixel_of_floating_point() {
    let scatter = |n: i32| {
        [n * 7919 % 701 - 350, n * 104_729 % 601 - 300, n * 1_299_709 % 801 - 400].map(|v| v as i16)
    };
    let color = |n: i32| [n % 16 * 16 + 8, n / 16 * 16 + 8, 248].map(|channel| channel as u8);
    // A line from a point to itself is one pixel, and its colour says which.
    let dots = (0..120).map(|n| Poly {
        mode: 0x40,
        flag: 1,
        points: vec![scatter(n); 2],
        colors: [color(n); 4],
        ..Poly::default()
    });
    let instance = Instance {
        angles: [300, 1234, 3900],
        scale: [5000, 4096, 3500],
        ..at([100_300, -70_100, 51_200])
    };
    let mut scene = Scene::new(dots.collect(), &[instance]);
    (scene.job.eye, scene.job.target) = ([99_500, -70_700, 50_200], [100_280, -70_090, 51_150]);
    let (picture, text) = scene.perform();
    let exact = |point: [i16; 3]| {
        let [x, y, z] = camera(&scene.job).of(&placement(&instance)).apply(point.map(f64::from));
        [160.0 + 256.0 * x / z, 120.0 + 256.0 * y / z, z]
    };
    let is_near = |actual: &[f64], exact: [f64; 3]| {
        (0..2).all(|axis| (actual[axis] - exact[axis]).abs() < 1.0)
    };

    let found = (0..120).filter_map(|n| {
        let index = picture
            .pixels()
            .iter()
            .position(|pixel| pixel.map(|channel| channel & !7) == color(n))?;
        let actual = [index % 320, index / 320].map(|part| part as f64);
        assert!(is_near(&actual, exact(scatter(n))), "{actual:?} is not {:?}", exact(scatter(n)));
        Some(n)
    });
    assert!(found.count() >= 118, "few dots hide each other");

    let origin = text.lines().find_map(|line| line.strip_prefix("origin ")).unwrap();
    let origin: Vec<f64> = origin.split_whitespace().map(|part| part.parse().unwrap()).collect();
    assert!(is_near(&origin, exact([0; 3])) && (origin[2] - exact([0; 3])[2]).abs() < 2.0);
}

#[test]
fn a_full_packet_space_only_cuts_the_frame_short() {
    let mut scene = Scene::new(ball(400.0), &[at([0, 0, 1400])]);
    let drawn = |scene: &Scene| {
        let (picture, text) = scene.perform();
        let count = picture.pixels().iter().filter(|&&pixel| pixel != picture.pixels()[0]).count();
        (count, text.contains("overflowed 1"))
    };
    let (whole, _) = drawn(&scene);
    let (space, table, packets) = (48 * 1024, 2124, 2300);
    scene.job.wasted = space - table - packets;
    assert_eq!(drawn(&scene), (whole, false));
    scene.job.wasted = space - table - packets / 2;
    assert!(matches!(drawn(&scene), (count, true) if count > whole / 4 && count < whole));
    scene.job.wasted = space - table / 2;
    assert_eq!(drawn(&scene), (0, true));
}

#[test]
fn boxes_of_every_shape_show_the_right_sides() {
    let moved = |centre, change: fn([i16; 3]) -> [i16; 3]| {
        let sides = cuboid(centre, [60; 3]).into_iter();
        sides.map(move |side| Poly {
            points: side.points.iter().copied().map(change).collect(),
            colors: [[255, 200, 120]; 4],
            ..side
        })
    };
    // Both of a pair of sides can show on the frustum, and on the box that is inside out.
    let frustum = moved([0; 3], |[x, y, z]| if z < 0 { [x / 3, y / 3, z] } else { [x, y, z] });
    let inside_out = moved([-150, 0, 0], |[x, y, z]| [x, -y, z]);
    let colored = moved([150, 0, 0], |point| point)
        .zip(1..)
        .map(|(side, n)| Poly { colors: [[40 * n, 250 - 40 * n, 200]; 4], ..side });
    let instances = (0..6).map(|n| Instance {
        angles: [n * 700, n * n * 150, n * 300],
        ..at([n % 3 * 460 - 460, n / 3 * 460 - 230, 1200])
    });
    let polys = frustum.chain(inside_out).chain(colored).collect();
    let mut scene = Scene::new(polys, &instances.collect::<Vec<_>>());
    scene.job.lights[1] = [0; 4];
    scene.check("boxes", 2);
    scene.job.fog = [900, 1600, 0x90_A0C0];
    scene.check("fogged-boxes", 2);
}
