//! Game time.

use std::panic::catch_unwind;

use clutch_core::art::{Clip, Step};
use clutch_core::math::Fixed;
use clutch_core::palette::Tween;
use clutch_core::time::{Time, VideoMode};

#[test]
fn a_second_is_sixty_ntsc_frames_or_fifty_pal_ones() {
    for (mode, frames) in [(VideoMode::Ntsc, 60), (VideoMode::Pal, 50)] {
        let total = (0..frames).fold(Time::ZERO, |total, _| total + mode.frame_time());
        assert_eq!((total, total.as_millis()), (Time::seconds(1), 1000));
        let travelled = mode.frame_time().as_seconds() * frames;
        assert!((travelled - Fixed::ONE).abs() < Fixed::ratio(1, 200));
    }
    assert_eq!(Time::millis(2250).as_seconds(), Fixed::ratio(9, 4));
}

#[test]
fn a_difference_stops_at_zero() {
    let mut cooldown = Time::seconds(3);
    cooldown -= Time::seconds(2);
    assert_eq!(cooldown, Time::seconds(1));
    cooldown -= Time::seconds(2);
    assert_eq!(cooldown, Time::ZERO);
}

#[test]
fn a_clock_runs_on_for_years() {
    const LAP: Time = Time::millis(700);
    let steps = [Step::new(0, 350), Step::new(1, 700)];
    let (clip, tween) = (Clip { steps: &steps, loops: true }, Tween::looped(LAP));
    for days in [7, 14, 70, 7000] {
        let mut clock = Time::seconds(days * 24 * 60 * 60);
        let (millis, seconds) = (clock.as_millis(), clock.as_seconds());
        for quarter in 0..8 {
            assert_eq!(clock % LAP, Time::millis(quarter % 4 * 175));
            assert_eq!(tween.at(clock), Fixed::ratio(quarter as i32 % 4, 4));
            assert_eq!(clip.at(clock), quarter as usize / 2 % 2);
            assert!(Tween::once(LAP).is_done(clock));
            clock += Time::millis(175);
        }
        assert_eq!(clock.as_millis() - millis, 1400);
        assert_eq!(clock.as_seconds() - seconds, Fixed::from_f64(1.4));
    }
}

#[test]
fn a_tween_may_last_two_days_and_no_more() {
    let hours = |hours: u32| Time::seconds(hours * 60 * 60);
    let slow = Tween::to_and_fro(hours(48)).after(hours(48));
    assert_eq!(slow.at(hours(48 + 96 * 50 + 72)), Fixed::HALF);
    assert!(catch_unwind(|| Tween::once(hours(49))).is_err());
    assert!(catch_unwind(|| slow.after(hours(200))).is_err());
}
