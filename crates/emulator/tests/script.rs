//! Pad scripts, as people type them.

use clutch_emulator::{Button, Pad, Port, Script};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn script(text: &str) -> Script {
    text.parse().unwrap()
}

#[test]
fn a_lone_frame_is_a_tap_and_overlapping_steps_add_up() {
    let script = script("10:cross 12-15:up");
    let held = [9, 10, 13, 14, 16].map(|frame| script.apply(frame, Port::One, Pad::RELEASED));
    assert_eq!(
        held,
        [
            Pad::RELEASED,
            Button::Cross.into(),
            Button::Cross | Button::Up,
            Button::Up.into(),
            Pad::RELEASED
        ]
    );
    assert_eq!(script.apply(13, Port::Two, Pad::RELEASED), Pad::RELEASED);
}

#[test]
fn case_separators_and_comments_do_not_matter() {
    let clean = script("1:start 2-9:l1+2.rx=7");
    assert_eq!(script("\u{feff}# the menu\r\n1:Start,\t2-9:1.L1+2.RX=7 # and on\r\n"), clean);
}

#[test]
fn a_mistake_is_quoted_with_its_cause() {
    for (text, cause) in [
        ("1:up start", "`start`: write FRAME:BUTTON"),
        ("9-3:up", "ends before it starts"),
        ("4294967296:up", "not a frame number"),
        ("1:lx=256", "`256` is not from 0 to 255"),
        ("1:lz=0", "`lz` is not one of lx"),
        ("1:up+", "`` is not one of select"),
    ] {
        let message = text.parse::<Script>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_step_holds_in_its_frames_and_no_others(first in 0..50u32, length in 0..50u32, frame in 0..110u32) {
        let pad = script(&format!("{first}-{}:square", first + length)).apply(frame, Port::One, Pad::RELEASED);
        prop_assert_eq!(pad.buttons, if frame >= first && frame <= first + length { 0x8000 } else { 0 });
    }

    #[test]
    fn any_text_is_a_script_or_an_error_that_names_a_step(text in "([0-9]{1,11}|[-:+=.,# é\n]|up|lx){0,12}") {
        if let Err(error) = text.parse::<Script>() {
            prop_assert!(error.to_string().starts_with("pad step `"));
        }
    }
}
