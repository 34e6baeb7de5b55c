//! Fixed point and trigonometry against wider arithmetic, and the spread of random numbers.

use std::f64::consts::TAU;
use std::panic::{catch_unwind, UnwindSafe};

use clutch_core::math::{Angle, Fixed, Rng};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Numbers of every size, not only huge ones.
fn number() -> impl Strategy<Value = i32> {
    (any::<i32>(), 0..32).prop_map(|(bits, shift)| bits >> shift)
}

/// The count of 4096ths that `work` gives, or `None` if it panics.
fn outcome(work: impl FnOnce() -> Fixed + UnwindSafe) -> Option<i32> {
    catch_unwind(work).ok().map(Fixed::raw)
}

fn fitting(raw: i64) -> Option<i32> {
    raw.try_into().ok()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn arithmetic_matches_64_bits(a in number(), b in number()) {
        let (x, y) = (Fixed::from_raw(a), Fixed::from_raw(b));
        let (a, b) = (i64::from(a), i64::from(b));
        prop_assert_eq!(outcome(|| x + y), fitting(a + b));
        prop_assert_eq!(outcome(|| x - y), fitting(a - b));
        prop_assert_eq!(outcome(|| x * y), fitting((a * b) >> 12));
        prop_assert_eq!(outcome(|| x * y.raw()), fitting(a * b));
        prop_assert_eq!(outcome(|| x / y), (a << 12).checked_div(b).and_then(fitting));
        prop_assert_eq!(outcome(|| x % y), a.checked_rem(b).and_then(fitting));
        prop_assert_eq!(outcome(|| Fixed::int(x.raw())), fitting(a << 12));
        prop_assert_eq!(outcome(|| x.sqrt()), (a << 12).checked_isqrt().and_then(fitting));
        prop_assert_eq!(outcome(|| x.hypot(y)), fitting((a * a + b * b).isqrt()));
        prop_assert_eq!(i64::from(x.lerp(y, Fixed::HALF).raw()), (a + b) >> 1);
        prop_assert_eq!(x.round(), ((a + 2048) >> 12) as i32);
    }

    #[test]
    fn numbers_print_as_floats_do(raw in number(), width in 0..24usize, places in 0..16usize) {
        let (fixed, float) = (Fixed::from_raw(raw), f64::from(raw) / 4096.0);
        // A float keeps the sign of a number that rounds to zero.
        let float = if format!("{float:.places$}").parse() == Ok(0.0) { 0.0 } else { float };
        macro_rules! texts {
            ($number:expr) => {
                format!("{0:1$.2$} {0:*<1$.2$} {0:^+1$.2$} {0:01$.2$}", $number, width, places)
            };
        }
        prop_assert_eq!(texts!(fixed), texts!(float));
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
