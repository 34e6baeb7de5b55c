//! Setting up a DualShock that behaves as psx-spx says, and what a game makes of sticks.

use clutch_core::math::{Fixed, Vec2};

use crate::serial::dualshock::Setup;
use crate::serial::reply::Reply;
use crate::serial::rumble::Power;
use crate::{Buttons, Pad, Rumble, Stick};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct DualShock {
    is_configuring: bool,
    is_analog: bool,
    is_locked: bool,
    is_mapped: bool,
    was_toggled: bool,
}

impl DualShock {
    const MAPPED: Self = Self {
        is_configuring: false,
        is_analog: false,
        is_locked: false,
        is_mapped: true,
        was_toggled: false,
    };
    const LOCKED: Self = Self { is_analog: true, is_locked: true, ..Self::MAPPED };

    fn reply(self) -> Reply {
        let id = [0x41, 0x73, 0xF3, 0xF3]
            [usize::from(self.is_configuring) * 2 + usize::from(self.is_analog)];
        let bytes = [0xFF, id, if self.was_toggled { 0 } else { 0x5A }, 0xFF, 0xFF, 0, 0, 0, 0];
        Reply::of(&bytes[..if id == 0x41 { 5 } else { 9 }])
    }

    fn obey(&mut self, request: &[u8]) {
        match (self.is_configuring, request) {
            (_, [0x43, 0, enters]) => {
                (self.is_configuring, self.was_toggled) = (*enters == 1, false)
            }
            (true, [0x44, 0, mode, lock]) => {
                (self.is_analog, self.is_locked) = (*mode == 1, *lock == 3)
            }
            (true, [0x4D, 0, map @ ..]) => self.is_mapped = map == [0, 1, 0xFF, 0xFF, 0xFF, 0xFF],
            _ => {}
        }
    }

    /// Runs some frames, and counts the commands in them.
    fn run(&mut self, setup: &mut Setup, frames: usize) -> usize {
        let frame = |_: &usize| setup.next(self.reply().kind()).map(|it| self.obey(it)).is_some();
        (0..frames).filter(frame).count()
    }
}

fn wanting(locks_analog: bool) -> Setup {
    let mut setup = Setup::NEW;
    setup.want(locks_analog);
    setup
}

#[test]
fn a_dualshock_is_set_up_once_and_again_after_it_resets_or_is_replugged() {
    let (mut pad, mut setup) = (DualShock::default(), wanting(true));
    assert_eq!((pad.run(&mut setup, 5), pad, setup.has_motors()), (4, DualShock::LOCKED, true));
    setup.want(true);
    setup.want(false);
    assert_eq!(pad.run(&mut setup, 1000), 0);
    for is_unplugged in [false, true] {
        if is_unplugged {
            assert!(setup.next(None).is_none() && !setup.has_motors());
        }
        pad = DualShock::default();
        assert_eq!((pad.run(&mut setup, 5), pad), (4, DualShock::LOCKED));
    }
}

#[test]
fn the_motors_come_back_after_the_analog_button_and_the_mode_is_left_to_the_player() {
    let (mut pad, mut setup) = (DualShock::default(), wanting(false));
    assert_eq!((pad.run(&mut setup, 200), pad), (3, DualShock::MAPPED));
    for is_analog in [true, false] {
        pad = DualShock { is_analog, is_mapped: false, was_toggled: true, ..pad };
        assert_eq!(
            (pad.run(&mut setup, 200), pad),
            (3, DualShock { is_analog, ..DualShock::MAPPED })
        );
    }
}

#[test]
fn a_reset_in_any_frame_of_the_setup_is_made_good() {
    for frames in 0..6 {
        let (mut pad, mut setup) = (DualShock::default(), wanting(true));
        pad.run(&mut setup, frames);
        pad = DualShock::default();
        pad.run(&mut setup, 130);
        assert_eq!(pad, DualShock::LOCKED, "after {frames} frames");
    }
}

#[test]
fn a_plain_pad_is_asked_only_every_two_seconds_and_a_mouse_never() {
    for (id, commands) in [(0x41, 5), (0x12, 0)] {
        let (kind, mut setup) = (Reply::of(&[0xFF, id, 0x5A, 0xFF, 0xFF]).kind(), wanting(true));
        assert_eq!((0..600).filter_map(|_| setup.next(kind)).count(), commands);
        assert!(!setup.has_motors());
    }
}

#[test]
fn motors_start_where_they_turn_and_share_the_power_of_two_pads() {
    let alone = |rumble: Rumble| rumble.draw_from(&mut { Power::FULL });
    let strengths = [0, 1, 100, 255].map(|percent| alone(Rumble::large(percent)));
    assert_eq!(strengths, [[0, 0], [0, 0x60], [0, 0xFF], [0, 0xFF]]);
    let mut power = Power::FULL;
    let wishes = [Rumble::FULL, Rumble::large(100), Rumble::FULL, Rumble::SMALL];
    assert_eq!(wishes.map(|it| it.draw_from(&mut power)), [[1, 0xFF], [0, 0xFF], [1, 0], [0, 0]]);
}

#[test]
fn every_lean_keeps_its_direction_and_is_scaled_from_the_dead_zone() {
    for (x, y) in (-128..=127).flat_map(|x| (-128..=127).map(move |y| (x, y))) {
        let length = f64::from(x).hypot(y.into());
        let scale = ((length - 48.0) / 60.0).clamp(0.0, 1.0) / length.max(1.0) * 4096.0;
        let found = Stick { x, y }.beyond(Stick::DEAD_ZONE);
        for (found, axis) in [(found.x, x), (found.y, y)] {
            assert!((f64::from(found.raw()) - f64::from(axis) * scale).abs() < 5.0, "{x}, {y}");
        }
    }
    assert_eq!(Stick { x: -128, y: 0 }.beyond(255), Vec2::int(-1, 0));
    assert_eq!(Stick::default().beyond(0), Vec2::ZERO);
}

#[test]
fn the_stick_and_the_cross_steer_alike() {
    let next = |pad: Pad, buttons: Buttons, [x, y]: [u8; 2]| {
        let [low, high] = (!buttons.0).to_le_bytes();
        pad.after(&Reply::of(&[0xFF, 0x73, 0x5A, low, high, 0, 0, x, y]))
    };
    let resting = next(Pad::ABSENT, Buttons(0), [0x90, 0xAC]);
    assert_eq!(
        (resting.movement(), resting.with_stick_as_dpad().direction()),
        (Vec2::ZERO, (0, 0))
    );
    let leaning = next(resting, Buttons(0), [0x80, 0x0E]);
    assert_eq!(leaning.movement(), Vec2::int(0, -1));
    assert!(leaning.with_stick_as_dpad().pressed(Buttons::UP) && !leaning.held(Buttons::UP));
    let both = next(leaning, Buttons::LEFT | Buttons::DOWN, [0x80, 0x0E]);
    assert_eq!(both.movement(), Vec2::new(Fixed::from_raw(-2896), Fixed::from_raw(2896)));
    assert!(!both.with_stick_as_dpad().pressed(Buttons::UP));
    assert!(next(both, Buttons(0), [0x80; 2]).with_stick_as_dpad().released(Buttons::UP));
}
