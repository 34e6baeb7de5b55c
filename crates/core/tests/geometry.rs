//! Packed points and clipping, against plain arithmetic.

use clutch_core::clip::{self, Bounds, Corner};
use clutch_core::point::Point;
use clutch_core::position::Position;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const BAND: Bounds = [(-191, -135), (832, 376)];

fn coordinate() -> impl Strategy<Value = i16> {
    prop_oneof![-3..3i16, 1021..1026i16, -1026..-1021i16, -900..900i16, -16000..16000i16]
}

fn corner() -> impl Strategy<Value = Corner> {
    let any_coordinate =
        || prop_oneof![coordinate().prop_map(i32::from), -200_000..200_000, any::<i32>()];
    (any_coordinate(), any_coordinate(), any::<u32>())
        .prop_map(|(x, y, value)| Corner { at: (x, y), value })
}

fn xy(corner: Corner) -> (f64, f64) {
    (corner.at.0.into(), corner.at.1.into())
}

/// How far `point` is inside the triangle, in pixels; negative outside.
fn depth(corners: [Corner; 3], (x, y): (f64, f64)) -> f64 {
    let sides = [0, 1, 2].map(|i| {
        let ((ax, ay), (bx, by)) = (xy(corners[i]), xy(corners[(i + 1) % 3]));
        ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / (bx - ax).hypot(by - ay).max(1e-9)
    });
    let least = |sign: f64| sides.iter().fold(f64::MAX, |least, side| least.min(sign * side));
    least(1.0).max(least(-1.0))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..ProptestConfig::with_cases(2000) })]

    #[test]
    fn a_point_behaves_as_two_numbers([x, y, dx, dy] in [coordinate(), coordinate(), coordinate(), coordinate()]) {
        let (point, step) = (Point::new(x, y), Point::new(dx, dy));
        let pair = |point: Point| (point.x(), point.y());
        prop_assert_eq!(pair(point + step), (x + dx, y + dy));
        prop_assert_eq!(pair(point - step), (x - dx, y - dy));
        if point.fits_gpu() {
            let field = |shift: u32| (point.word() >> shift << 5) as i16 >> 5;
            prop_assert_eq!((field(0), field(16)), (x, y));
        }
        prop_assert_eq!(point, (i32::from(x), i32::from(y)).into());
        prop_assert_eq!(point, (i32::from(x), i32::from(y)).near());
        prop_assert!(!(i32::from(x) + 65_536, i32::from(y)).near().fits_gpu());
        prop_assert_eq!(point.fits_gpu(), [x, y].iter().all(|c| (-1024..1024).contains(c)));
        let within = (0..=dx.abs()).contains(&x) && (0..=dy.abs()).contains(&y);
        prop_assert_eq!(point.is_within(Point::new(dx.abs(), dy.abs())), within);
    }

    #[test]
    fn a_cut_triangle_covers_what_the_whole_one_did(
        corners in [corner(), corner(), corner()],
        samples in prop::collection::vec((0.0..640.0, 0.0..240.0), 20),
    ) {
        let mut pieces = Vec::new();
        clip::triangle(corners, BAND, |piece| pieces.push(piece));
        prop_assert!(pieces.iter().flatten().all(|c| (-191..=832).contains(&c.at.0) && (-135..=376).contains(&c.at.1)));
        for point in samples.into_iter().filter(|&point| depth(corners, point).abs() > 1.5) {
            let covered = pieces.iter().any(|&piece| depth(piece, point) > 0.0);
            prop_assert_eq!(covered, depth(corners, point) > 0.0, "at {:?}", point);
        }
    }
}

#[test]
fn a_cut_line_keeps_its_course_and_its_shading() {
    let corner = |x, y, value| Corner { at: (x, y), value };
    let bounds = [(0, 0), (100, 100)];
    let cut = clip::line([corner(-100, 0, 0x00C800), corner(300, 80, 0x0000C8)], bounds);
    assert_eq!(cut, Some([corner(0, 20, 0x009632), corner(100, 40, 0x006464)]));
    assert_eq!(clip::line([corner(-50, 40, 0), corner(40, -50, 0)], bounds), None);
    let cut = clip::line([corner(i32::MIN, -1 << 30, 0), corner(i32::MAX, 1 << 30, 200)], bounds);
    assert_eq!(cut, Some([corner(0, 0, 100), corner(100, 50, 100)]));
}

#[test]
#[should_panic = "a Point holds"]
fn a_pair_that_no_point_holds_stops_by_name() {
    assert_eq!(Point::from((20_000, -32_768)), Point::new(20_000, -32_768));
    let _ = Point::from((40_000, 0));
}
