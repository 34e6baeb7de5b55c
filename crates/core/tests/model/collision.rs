//! Floors, rays and spheres, against floating-point arithmetic that tries every triangle.

use clutch_core::math::Fixed;
use clutch_core::model::{Collision, ModelError, Vec3};
use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::float::dot;
use crate::seeded;

type Triangle = [[i16; 3]; 3];
type Point = [f64; 3];

fn filed(triangles: &[Triangle]) -> Collision<'static> {
    let storage = vec![u32::MAX; Collision::words_for(triangles.len())].leak();
    Collision::build(triangles.iter().copied(), storage).unwrap()
}

fn quad([a, b, c, d]: [[i16; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [c, b, d]]
}

fn ground(y: i16, half: i16) -> [Triangle; 2] {
    quad([[-half, y, -half], [half, y, -half], [-half, y, half], [half, y, half]])
}

fn exact(vector: Vec3) -> Point {
    vector.to_array().map(f64::from)
}

fn along(from: Point, way: Point, amount: f64) -> Point {
    [0, 1, 2].map(|axis| from[axis] + way[axis] * amount)
}

fn minus(a: Point, b: Point) -> Point {
    along(a, b, -1.0)
}

fn cross(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

fn length(vector: Point) -> f64 {
    dot(vector, vector).sqrt()
}

/// Its corners and its normal, of length 1.
fn plane(triangle: &Triangle) -> ([Point; 3], Point) {
    let [a, b, c] = triangle.map(|corner| corner.map(f64::from));
    let normal = cross(minus(b, a), minus(c, a));
    ([a, b, c], normal.map(|part| part / length(normal)))
}

fn is_over(triangle: &Triangle, point: Point) -> bool {
    let (corners, normal) = plane(triangle);
    let side = |i: usize| cross(minus(corners[(i + 1) % 3], corners[i]), minus(point, corners[i]));
    (0..3).all(|i| dot(side(i), normal) >= -1e-6)
}

fn first_meeting(triangles: &[Triangle], from: Vec3, to: Vec3) -> Option<(Point, Point)> {
    let (from, way) = (exact(from), exact(to - from));
    let meetings = triangles.iter().filter_map(|triangle| {
        let ([a, ..], normal) = plane(triangle);
        let amount = dot(minus(a, from), normal) / dot(way, normal);
        let facing = normal.map(|part| -4096.0 * part * dot(way, normal).signum());
        ((0.0..=1.0).contains(&amount) && is_over(triangle, along(from, way, amount)))
            .then_some((amount, facing))
    });
    let (amount, normal) = meetings.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((along(from, way, amount), normal))
}

fn clearance(triangles: &[Triangle], point: Vec3) -> f64 {
    let point = exact(point);
    let distance = |triangle: &Triangle| {
        let (corners, normal) = plane(triangle);
        let to_edge = |i: usize| {
            let (edge, offset) =
                (minus(corners[(i + 1) % 3], corners[i]), minus(point, corners[i]));
            length(along(offset, edge, -(dot(offset, edge) / dot(edge, edge)).clamp(0.0, 1.0)))
        };
        match is_over(triangle, point) {
            true => dot(minus(point, corners[0]), normal).abs(),
            false => (0..3).map(to_edge).fold(f64::MAX, f64::min),
        }
    };
    triangles.iter().map(distance).fold(f64::MAX, f64::min)
}

/// Triangles of up to `size` within `reach` of the origin.
fn soup(reach: i16, size: i16) -> impl Strategy<Value = Vec<Triangle>> {
    let triangle = (uniform3(-reach..reach), uniform3(uniform3(-size..size)));
    let place = |(middle, corners): ([i16; 3], Triangle)| {
        corners.map(|corner| [0, 1, 2].map(|axis| middle[axis].saturating_add(corner[axis])))
    };
    vec(triangle.prop_map(place), 0..200)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn rays_and_floors_meet_what_the_reference_meets(
        (triangles, points) in prop_oneof![Just((1500, 500)), Just((32_000, 32_000))].prop_flat_map(|(reach, size)| {
            let far = i32::from(reach) * 2;
            (soup(reach, size), vec(uniform3(-far..far), 40))
        })
    ) {
        let level = filed(&triangles);
        for pair in points.windows(2) {
            let (from, to) = (Vec3::from(pair[0]), Vec3::from(pair[1]));
            let (over, deep) = (from * Fixed::HALF, Vec3 { y: 100_000, ..from * Fixed::HALF });
            for (hit, known) in [
                (level.cast_ray(from, to), first_meeting(&triangles, from, to)),
                (level.floor_below(over), first_meeting(&triangles, over, deep)),
            ] {
                prop_assert_eq!(hit.is_some(), known.is_some());
                if let Some((hit, (point, normal))) = hit.zip(known) {
                    prop_assert!(length(minus(exact(hit.point), point)) < 0.9);
                    prop_assert!(length(minus(exact(hit.normal), normal)) < 1.5);
                }
            }
        }
    }

    #[test]
    fn a_sphere_never_enters_anything_or_leaves_a_closed_room(
        mut triangles in soup(1000, 200),
        radius in 8..120,
        motions in vec((uniform3(-900..900), 0..6), 30),
    ) {
        for axis in 0..3 {
            let walls = [-1000, 1000].into_iter().flat_map(|y| ground(y, 1000));
            triangles.extend(walls.map(|wall| wall.map(|corner| [0, 1, 2].map(|i| corner[(i + axis) % 3]))));
        }
        triangles.retain(|&triangle| clearance(&[triangle], Vec3::ZERO) > f64::from(radius));
        let (level, mut center) = (filed(&triangles), Vec3::ZERO);
        for (motion, shift) in motions {
            let motion = Vec3::from(motion.map(|part| part >> shift));
            let is_clear = clearance(&triangles, center) > f64::from(radius) + length(exact(motion));
            let next = level.slide(center, radius, motion).center;
            prop_assert!(!is_clear || next == center + motion);
            prop_assert!(clearance(&triangles, next) > f64::from(radius) - 2.5);
            prop_assert!(next.to_array().iter().all(|part| part.abs() <= 1002 - radius));
            center = next;
        }
    }

    #[test]
    fn vectors_match(a in uniform3(-26_000..26_000), b in uniform3(-26_000..26_000), amount in -4096..8192) {
        let (a, b) = (Vec3::from(a), Vec3::from(b));
        prop_assert_eq!(f64::from(a.dot(b)), dot(exact(a), exact(b)));
        prop_assert_eq!(exact(a.cross(b)), cross(exact(a), exact(b)));
        prop_assert_eq!(f64::from(a.distance(b)), length(exact(b - a)).floor());
        let between = along(exact(a), exact(b - a), f64::from(amount) / 4096.0);
        prop_assert!(length(minus(exact(a.lerp(b, Fixed::from_raw(amount))), between)) < 0.9);
        prop_assert!(length(along(exact(a.with_length(1000)), exact(a), -1000.0 / length(exact(a)))) < 1.2);
    }
}

#[test]
fn no_ray_slips_between_two_triangles() {
    let level = filed(&ground(7, 999));
    for x in -999..=999 {
        let on_seam = Vec3::new(x, 7, -x);
        assert_eq!(level.floor_below(Vec3 { y: -50, ..on_seam }).unwrap().point, on_seam);
        let way = Vec3::new(31, 17, 5);
        assert_eq!(level.cast_ray(on_seam - way, on_seam + way).unwrap().point, on_seam);
    }
    assert_eq!(level.floor_below(Vec3::new(0, 8, 0)), None);
    assert_eq!(level.floor_below(Vec3::new(1000, 0, 0)), None);
}

#[test]
fn a_sphere_stands_on_a_gentle_slope_and_slips_down_a_steep_one() {
    let after_falling = |rise: i16| {
        let level = filed(&quad([
            [-999, rise, -999],
            [999, -rise, -999],
            [-999, rise, 999],
            [999, -rise, 999],
        ]));
        let mut ball = level.slide(Vec3::new(0, -200, 0), 40, Vec3::ZERO);
        (0..60).for_each(|_| ball = level.slide(ball.center, 40, Vec3::new(0, 6, 0)));
        ball
    };
    // At 45 degrees its middle is √2 radii above the ground.
    let gentle = after_falling(999);
    assert_eq!(
        (gentle.center, gentle.floor),
        (Vec3::new(0, -57, 0), Some(Vec3::new(-2896, -2896, 0)))
    );
    let steep = after_falling(2000);
    assert!(steep.center.x < -60 && steep.floor.is_none() && steep.wall.is_some(), "{steep:?}");
}

#[test]
fn a_sphere_slides_along_a_wall_and_bumps_a_ceiling() {
    let wall = quad([[500, 0, -999], [500, 0, 999], [500, -999, -999], [500, -999, 999]]);
    let level = filed(&[ground(0, 999), ground(-300, 999), wall].concat());
    let ball = level.slide(Vec3::new(400, -50, 0), 50, Vec3::new(300, 10, 200));
    assert_eq!(ball.center, Vec3::new(450, -50, 200));
    assert_eq!(
        (ball.floor, ball.wall),
        (Some(Vec3::new(0, -4096, 0)), Some(Vec3::new(-4096, 0, 0)))
    );

    let ball = level.slide(Vec3::new(0, -50, 0), 50, Vec3::new(0, -20_000, 0));
    assert_eq!(
        (ball.center.y, ball.floor, ball.ceiling),
        (-250, None, Some(Vec3::new(0, 4096, 0)))
    );
}

#[test]
fn too_little_storage_and_too_many_triangles_are_refused() {
    let triangles = ground(0, 99).into_iter();
    let needed = filed(&ground(0, 99)).words().len();
    for words in 0..needed {
        let error = Collision::build(triangles.clone(), &mut vec![0; words]).unwrap_err();
        assert_eq!(error, ModelError::StorageFull);
    }
    let many = triangles.cycle().take(Collision::MOST_TRIANGLES + 1);
    let error = Collision::build(many, &mut vec![0; 1 << 20]).unwrap_err();
    assert_eq!(error, ModelError::TooManySurfaces);
}

#[test]
#[should_panic = "does not fit 32 bits"]
fn a_product_that_overflows_is_named() {
    Vec3::new(50_000, 0, 0).dot(Vec3::new(50_000, 0, 0));
}
