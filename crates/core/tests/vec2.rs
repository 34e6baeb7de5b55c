//! 2D vectors against floating point and wider integers.

use clutch_core::math::{Angle, Fixed, Rng, Vec2};
use clutch_core::model::Vec3;
use clutch_core::point::Point;

fn floats(vector: Vec2) -> (f64, f64) {
    (f64::from(vector.x.raw()) / 4096.0, f64::from(vector.y.raw()) / 4096.0)
}

#[test]
fn arithmetic_works_on_each_part() {
    let mut vector = Vec2::from((3, -5)) * Fixed::HALF + Vec2::int(10, 20) * 2;
    assert_eq!(floats(vector), (21.5, 37.5));
    vector -= Vec2::int(30, 1);
    vector += -Vec2::new(Fixed::ZERO, Fixed::ratio(1, 4));
    assert_eq!(floats(vector), (-8.5, 36.25));
    assert_eq!(Point::from(vector), Point::new(-8, 36));
}

#[test]
fn polar_turns_clockwise_from_the_right_and_angle_undoes_it() {
    for degrees in 0..360 {
        let vector = Vec2::polar(Angle::degrees(degrees), Fixed::int(100));
        let ((x, y), (sin, cos)) = (floats(vector), f64::from(degrees).to_radians().sin_cos());
        assert!((x - 100.0 * cos).hypot(y - 100.0 * sin) < 0.1, "{degrees}");
        assert!((vector.angle() - Angle::degrees(degrees)).signed().abs() <= 1, "{degrees}");
    }
}

#[test]
fn nearness_leaves_out_the_edge_and_never_wraps() {
    let reach = Vec2::int(4, 2);
    assert!(Vec2::int(-3, 1).is_near(Vec2::ZERO, reach));
    assert!(!Vec2::int(-4, 1).is_near(Vec2::ZERO, reach));
    assert!(!Vec2::int(3, 2).is_near(Vec2::ZERO, reach));
    assert!(!Vec2::int(524_287, 0).is_near(Vec2::int(-524_288, 0), reach));

    let mut rng = Rng::new(1);
    for _ in 0..4000 {
        let mut number = || Fixed::from_raw(rng.bits() as i32 >> rng.below(32));
        let [a, b, reach] = [(); 3].map(|()| Vec2::new(number(), number()));
        let [(ax, ay), (bx, by), (x, y)] = [a, b, reach].map(floats);
        assert_eq!(a.is_near(b, reach), (ax - bx).abs() < x && (ay - by).abs() < y);
    }
}

#[test]
fn a_length_needs_no_room_for_its_square() {
    assert_eq!(Vec2::int(640, 480).length(), Fixed::int(800));
    assert_eq!(Vec2::int(-100_000, 0).distance(Vec2::int(200_000, 400_000)), Fixed::int(500_000));
    assert_eq!(Vec3::new(200_000, -300_000, 600_000).length(), 700_000);
}

#[test]
#[should_panic = "use Vec2::length"]
fn a_length_by_hand_stops_by_name() {
    let Vec2 { x, y } = Vec2::int(640, 480);
    (x * x + y * y).sqrt();
}
