use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::palette::{apply, Ease, Effect, Tween};
use clutch_core::time::{Time, VideoMode};

const SECOND: Time = Time::seconds(1);

/// The value in sixteenths, each quarter of a second.
fn quarters(tween: Tween) -> [i32; 10] {
    std::array::from_fn(|quarter| tween.at(Time::millis(250 * quarter as u32)).raw() / 256)
}

/// The red of entry 0 as `effect` plays on reds of 4, 8, 12 and so on.
fn red_at<const N: usize>(effect: Effect, elapsed: Time) -> u8 {
    let mut colors: [_; N] = std::array::from_fn(|entry| Color::new(4 * entry as u8 + 4, 0, 0));
    apply(&[effect], elapsed, &mut colors);
    colors[0].channels()[0]
}

#[test]
fn each_kind_of_repeat() {
    assert_eq!(quarters(Tween::once(SECOND)), [0, 4, 8, 12, 16, 16, 16, 16, 16, 16]);
    assert_eq!(quarters(Tween::looped(SECOND)), [0, 4, 8, 12, 0, 4, 8, 12, 0, 4]);
    assert_eq!(quarters(Tween::to_and_fro(SECOND)), [0, 4, 8, 12, 16, 12, 8, 4, 0, 4]);
    let late = Tween::looped(SECOND).reversed().after(Time::millis(500));
    assert_eq!(quarters(late), [16, 16, 16, 12, 8, 4, 16, 12, 8, 4]);
    assert_eq!(quarters(Tween::looped(Time::ZERO)), [16; 10]);
    let wide = Tween::once(Time::seconds(80_000)).between(Fixed::int(-300), Fixed::int(100));
    assert_eq!(wide.at(Time::seconds(60_000)), Fixed::ZERO);
    let widest = Tween::once(SECOND).between(Fixed::int(500_000), Fixed::int(-500_000));
    let values = [widest, widest.reversed()].map(|tween| tween.at(Time::millis(250)));
    assert_eq!(values, [250_000, -250_000].map(Fixed::int));
}

#[test]
fn eases_follow_their_curves() {
    let curves = [
        (Ease::In, (|x| x * x) as fn(f64) -> f64),
        (Ease::Out, |x| x * (2.0 - x)),
        (Ease::InOut, |x| x * x * (3.0 - 2.0 * x)),
        (Ease::Jump, f64::round),
    ];
    for (ease, curve) in curves {
        let tween = Tween::to_and_fro(Time::from_ticks(4096)).ease(ease);
        for tick in 0..=4096 {
            let actual = f64::from(tween.at(Time::from_ticks(tick)).raw());
            assert!((actual - 4096.0 * curve(f64::from(tick) / 4096.0)).abs() < 1.1);
        }
    }
}

#[test]
fn a_second_is_50_frames_or_60() {
    for (mode, frames) in [(VideoMode::Pal, 50), (VideoMode::Ntsc, 60)] {
        let after = |frames| Time::from_ticks(mode.frame_time().ticks() * frames);
        assert!(!Tween::once(SECOND).is_done(after(frames - 1)));
        assert!(Tween::once(SECOND).is_done(after(frames)));
    }
}

#[test]
fn a_cycle_steps_evenly_both_ways() {
    let lap = Tween::looped(Time::millis(700));
    for frame in 0..100 {
        let elapsed = Time::from_ticks(100 * frame);
        let forward = red_at::<7>(Effect::cycle(0..7, lap), elapsed);
        assert_eq!(u32::from(forward), 4 + 4 * ((7 - frame / 6 % 7) % 7));
        let backward = red_at::<7>(Effect::cycle(0..7, lap.reversed()), elapsed);
        assert_eq!(u32::from(backward), 4 + 4 * (frame.div_ceil(6) % 7));
    }
}

#[test]
fn timed_effects_keep_their_time() {
    let play = |effect| [0, 1, 2, 3, 4, 5, 6].map(|n| red_at::<1>(effect, Time::millis(500 * n)));
    let (period, red) = (Time::seconds(2), Color::new(20, 0, 0));
    assert_eq!(play(Effect::blink(red, period)), [4, 4, 20, 20, 4, 4, 20]);
    assert_eq!(play(Effect::pulse(52, period)), [4, 12, 20, 12, 4, 12, 20]);
    assert_eq!(play(Effect::flash(red, period)), [20, 16, 12, 8, 4, 4, 4]);
    let keys: [&[Color]; 2] = [&[red], &[Color::new(10, 0, 0)]];
    let sequence = Effect::sequence(&keys, Tween::looped(Time::seconds(3)));
    assert_eq!(play(sequence), [4, 4, 20, 20, 10, 10, 4]);
    assert_eq!(play(sequence.smooth()), [4, 12, 20, 15, 10, 7, 4]);
}
