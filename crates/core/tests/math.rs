//! Fixed point and trigonometry against wider arithmetic, and the spread of random numbers.

use std::f64::consts::TAU;

use clutch_core::math::{Angle, Fixed, Rng};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Numbers of every size, not only huge ones.
fn number() -> impl Strategy<Value = i32> {
    (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn arithmetic_matches_64_bits(a in number(), b in number()) {
        let (x, y) = (Fixed::from_raw(a), Fixed::from_raw(b));
        let (a, b) = (i64::from(a), i64::from(b));
        prop_assert_eq!((x * y).raw(), ((a * b) >> 12) as i32);
        prop_assert_eq!(x.round(), ((a + 2048) >> 12) as i32);
        prop_assert_eq!(x.sqrt().raw(), (a.max(0) << 12).isqrt() as i32);
        if b != 0 {
            prop_assert_eq!((x / y).raw(), ((a << 12) / b) as i32);
        }
    }

    #[test]
    fn atan2_is_within_a_step(y in number(), x in number()) {
        let exact = f64::from(y).atan2(x.into()) / TAU * 4096.0;
        let error = (f64::from(Angle::atan2(y, x).raw()) - exact + 2048.0).rem_euclid(4096.0);
        prop_assert!((error - 2048.0).abs() < 1.0);
    }
}

#[test]
fn every_sine_and_cosine_is_the_nearest() {
    for raw in 0..4096 {
        let (angle, radians) = (Angle::from_raw(raw), f64::from(raw) / 4096.0 * TAU);
        assert_eq!(angle.sin().raw(), (radians.sin() * 4096.0).round() as i32);
        assert_eq!(angle.cos().raw(), (radians.cos() * 4096.0).round() as i32);
    }
    assert_eq!(Angle::degrees(-90).signed(), -1024);
}

#[test]
fn numbers_print_with_three_places() {
    let texts = [-6144, -1, 4095, 1024].map(|raw| Fixed::from_raw(raw).to_string());
    assert_eq!(texts, ["-1.500", "0.000", "1.000", "0.250"]);
}

#[test]
fn draws_are_even_along_one_seed_and_across_seeds() {
    let mut rng = Rng::new(0);
    let (mut along, mut across) = ([0; 6], [0; 6]);
    for seed in 0..60_000 {
        along[(rng.range(-3..3) + 3) as usize] += 1;
        across[Rng::new(seed).below(6) as usize] += 1;
    }
    assert!(along.iter().chain(&across).all(|count| (9600..10_400).contains(count)));
    assert_ne!(Rng::new(0x9E37_79B9_u32.wrapping_neg()).bits(), 0);
}
