use clutch_core::color::Color;
use clutch_core::palette::{gradient, greys, random, Effect, Family};
use clutch_core::time::Time;
use proptest::prelude::*;

use crate::reference::{color, exact, through};

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_gradient_passes_through_its_stops(stops in proptest::collection::vec(color(), 1..=256)) {
        let stops_exact: Vec<_> = stops.iter().copied().map(exact).collect();
        for (entry, color) in gradient::<256>(&stops).into_iter().enumerate() {
            let expected = through(&stops_exact, entry as f64 / 255.0);
            prop_assert!((0..3).all(|c| (exact(color)[c] - expected[c]).abs() < 0.54));
            prop_assert_eq!(color.blends(), color.channels() == [0; 3]);
        }
    }
}

#[test]
fn greys_take_every_step() {
    let expected = (1..32).map(|level| Color::new(level, level, level));
    assert!(greys::<32>().into_iter().eq([Color::BLACK].into_iter().chain(expected)));
}

#[test]
fn random_palettes_repeat_and_have_no_holes() {
    assert_eq!(random::<16>(7), random::<16>(7));
    assert_ne!(random::<16>(7), random::<16>(8));
    let colors: Vec<_> = (0..1000).flat_map(random::<256>).collect();
    assert!(colors.contains(&Color::BLACK) && !colors.contains(&Color::TRANSPARENT));
}

#[test]
fn ramps_end_at_full_strength_and_hues_stop_short() {
    let rows = |family: Family| {
        [0, 1, 2, 3].map(|row| {
            let mut colors = [Color::new(24, 12, 0)];
            family.apply(row, Time::ZERO, &mut colors);
            colors[0].channels()
        })
    };
    let fog = [Effect::fade(Color::new(0, 0, 30))];
    assert_eq!(rows(Family::ramp(&fog, 2)), [[24, 12, 0], [12, 6, 15], [0, 0, 30], [24, 12, 0]]);
    assert_eq!(rows(Family::hues(2)), [[24, 12, 0], [0, 24, 12], [12, 0, 24], [24, 12, 0]]);
}
