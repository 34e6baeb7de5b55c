//! Shadows and billboards in an imported level, against rays cast at its files.

use std::array::from_fn;
use std::fs::read_to_string;

use bytemuck::Zeroable;
use emulated_tests::{machine, picture_path, root, Picture};
use test_support::model::yard::{BILLBOARDS, PICTURE, POSTS, SHADOWS, VIEWS};

use crate::float::{dot, Point};
use crate::job::Job;
use crate::reference::{camera, cross};
use crate::stage::{are_alike, strays};

const WIDTH: usize = 256;

/// A parallelogram: a corner, and the two edges from it.
struct Surface {
    corner: Point,
    edges: [Point; 2],
    color: Point,
}

fn minus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] - b[axis])
}

impl Surface {
    /// How many lengths of `way` it lies from `from`, if the ray meets it.
    fn meeting(&self, from: Point, way: Point) -> Option<f64> {
        let ([first, second], offset) = (self.edges, minus(from, self.corner));
        let (across, upright) = (cross(way, second), cross(offset, first));
        let whole = dot(first, across);
        let shares = [dot(offset, across) / whole, dot(way, upright) / whole];
        let reach = dot(second, upright) / whole;
        (shares.iter().all(|share| (0.0..=1.0).contains(share)) && reach > 0.0).then_some(reach)
    }
}

/// The quads of one of the yard's OBJ files, moved to `place`.
fn surfaces(name: &str, place: [i32; 3]) -> Vec<Surface> {
    let read = |name| read_to_string(root().join("tests/programs/models/yard").join(name)).unwrap();
    let numbers =
        |text: &str| -> Vec<f64> { text.split(' ').map(|word| word.parse().unwrap()).collect() };
    let (materials, mut points, mut color, mut surfaces) =
        (read("yard.mtl"), vec![], [0.0; 3], vec![]);
    for (keyword, rest) in read(name).lines().filter_map(|line| line.split_once(' ')) {
        match keyword {
            "v" => points.push(from_fn(|axis| {
                numbers(rest)[axis] * [256.0, -256.0, -256.0][axis] + f64::from(place[axis])
            })),
            "usemtl" => {
                let line =
                    materials.lines().skip_while(|line| !line.ends_with(rest)).nth(1).unwrap();
                color = from_fn(|channel| numbers(&line["Kd ".len()..])[channel] * 255.0);
            }
            "f" => {
                let [corner, first, second] =
                    [0, 1, 3].map(|at| points[numbers(rest)[at] as usize - 1]);
                surfaces.push(Surface {
                    corner,
                    edges: [minus(first, corner), minus(second, corner)],
                    color,
                });
            }
            _ => {}
        }
    }
    surfaces
}

/// The index of the first surface along a ray, and how far along it lies.
fn first_met(surfaces: &[Surface], from: Point, way: Point) -> Option<(usize, f64)> {
    let meetings =
        surfaces.iter().enumerate().filter_map(|(at, each)| Some((at, each.meeting(from, way)?)));
    meetings.min_by(|a, b| a.1.total_cmp(&b.1))
}

fn expected([eye, target]: [[i32; 3]; 2]) -> Picture {
    let mut all = surfaces("yard.obj", [0; 3]);
    let floors = SHADOWS.map(|(point, _)| first_met(&all, point.map(f64::from), [0.0, 1.0, 0.0]));
    all.extend(POSTS.iter().flat_map(|&feet| surfaces("post.obj", feet)));
    let (view, eye) = (camera(&Job { eye, target, ..Job::zeroed() }), eye.map(f64::from));
    let centers = BILLBOARDS.map(|(center, _)| view.apply(center.map(f64::from)));

    Picture::from_fn(WIDTH, 240, |x, y| {
        let ray =
            [(x as f64 - 128.0) / 256.0 * 320.0 / WIDTH as f64, (y as f64 - 120.0) / 256.0, 1.0];
        let way = from_fn(|axis| dot(ray, view.rows.map(|row| row[axis])));
        let (mut depth, mut color) = (f64::MAX, [0.0; 3]);
        if let Some((index, reach)) = first_met(&all, eye, way) {
            let is_shaded = SHADOWS.iter().zip(floors).any(|(&(point, radius), floor)| {
                let [x, z] =
                    [0, 2].map(|axis| eye[axis] + way[axis] * reach - f64::from(point[axis]));
                floor.is_some_and(|floor| floor.0 == index) && x.hypot(z) < f64::from(radius)
            });
            (depth, color) =
                (reach, all[index].color.map(|level| level / if is_shaded { 2.0 } else { 1.0 }));
        }
        for (center, (_, (width, height))) in centers.into_iter().zip(BILLBOARDS) {
            let [u, v] = [(0, width), (1, height)].map(|(axis, size)| {
                (ray[axis] * center[2] - center[axis]) / f64::from(size) * 4.0 + 2.0
            });
            if (16.0..depth).contains(&center[2]) && [u, v].iter().all(|at| (0.0..4.0).contains(at))
            {
                if let texel @ 1.. = PICTURE[v as usize * 4 + u as usize] {
                    (depth, color) =
                        (center[2], [0, 5, 10].map(|shift| f64::from(texel >> shift & 31) * 8.0));
                }
            }
        }
        color.map(|level| level as u8)
    })
}

#[test]
fn shadows_and_billboards_hide_and_are_hidden_as_with_a_depth_buffer() {
    let mut session = machine("models-programs", "yard").junk().start().unwrap();
    for (number, view) in VIEWS.into_iter().enumerate() {
        session.run_until("shown").unwrap();
        let (actual, expected) = (session.snapshot().unwrap().picture(), expected(view));
        actual.save(picture_path(&format!("models-yard{number}"))).unwrap();
        expected.save(picture_path(&format!("models-yard{number}.expected"))).unwrap();
        // Close up, the straight sides of a shadow's strips lie further from its circle. The pixels that
        // are allowed are slivers in the ramp, and the foot of a post's side that is seen edge on.
        let (reach, allowed) = [(2, 14), (2, 14), (2, 6), (2, 0), (8, 84), (8, 0)][number];
        let wrong = [
            strays(&actual, &expected, reach, are_alike),
            strays(&expected, &actual, reach, are_alike),
        ]
        .concat();
        assert!(wrong.len() <= allowed, "view {number} is wrong at {wrong:?}");
    }
}
