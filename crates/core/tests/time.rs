//! Game time.

use clutch_core::math::Fixed;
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
fn time_stops_at_its_ends() {
    let longest = Time::seconds(u32::MAX);
    assert_eq!(longest + Time::seconds(1), longest);
    assert_eq!(Time::millis(1) - longest, Time::ZERO);
    let mut cooldown = Time::seconds(3);
    cooldown -= Time::seconds(2);
    assert_eq!(cooldown, Time::seconds(1));
    cooldown -= Time::seconds(2);
    assert_eq!(cooldown, Time::ZERO);
    assert_eq!(longest.as_seconds().floor(), 262_143);
}
