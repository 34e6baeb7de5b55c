//! Specs as people type them, and their errors.

use clutch_assets::spec::Spec;
use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::{self, Effect, Family, Tween};
use clutch_core::time::Time;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ORIGINAL: [Color; 16] = palette::random(1);
const RED: Color = Color::hex(0xFF0000);

fn rows(text: &str, elapsed: Time) -> Vec<Vec<Color>> {
    text.parse::<Spec>().unwrap_or_else(|error| panic!("{error}")).apply(&ORIGINAL, elapsed)
}

#[test]
fn each_spec_means_its_effect() {
    let (second, quarter) = (Time::seconds(1), Fixed::percent(25));
    let cases: [(&str, &[Effect]); 22] = [
        ("fade:100", &[Effect::fade(Color::BLACK)]),
        ("fade:25:#f00", &[Effect::fade(RED).amount(quarter)]),
        ("brightness:+20+contrast:-30", &[Effect::brightness(20), Effect::contrast(-30)]),
        ("saturation:50:on=2-5", &[Effect::saturation(50).on(2..6)]),
        ("gray", &[Effect::grey()]),
        ("hue:-480", &[Effect::hue(-120)]),
        ("invert:25", &[Effect::invert().amount(quarter)]),
        ("permute:BRG", &[Effect::permute(Order::Brg)]),
        ("multiply:50,100,200", &[Effect::multiply(50, 100, 200)]),
        ("add:10,0,-10", &[Effect::add(10, 0, -10)]),
        ("matrix:0,0,100,0:0,100,0,0:100,0,0,0", &[Effect::permute(Order::Bgr)]),
        ("variant:9", &[Effect::variant(9)]),
        ("gradient-map:black,ff0000", &[Effect::gradient_map(&[Color::BLACK, RED])]),
        (
            "ramp:#f00,white:on=9,5-3",
            &[Effect::ramp(&[RED, Color::WHITE]).on_entries(&[9, 5, 4, 3])],
        ),
        ("blend:25:#f00,#f00", &[Effect::blend(&[RED; 2]).amount(quarter)]),
        (
            "sequence:#f00:smooth",
            &[Effect::sequence(&[&[RED]], Tween::looped(second + second)).smooth()],
        ),
        ("cycle:1-7:reverse", &[Effect::cycle(1..8, Tween::looped(second).reversed())]),
        ("blink:#f00:1s", &[Effect::blink(RED, second)]),
        ("pulse:40:1000ms", &[Effect::pulse(40, second)]),
        ("flash:#f00:1s", &[Effect::flash(RED, second)]),
        (
            "hide:25+ghost+solid:on=9",
            &[Effect::hide().amount(quarter), Effect::ghost(), Effect::solid().on(9..10)],
        ),
        ("grey:bounce=0.5s", &[Effect::grey().animate(Tween::to_and_fro(Time::millis(500)))]),
    ];
    for (text, effects) in cases {
        let mut expected = ORIGINAL;
        palette::apply(effects, Time::millis(700), &mut expected);
        assert_ne!(expected, ORIGINAL, "{text}");
        assert_eq!(rows(text, Time::millis(700)), [expected], "{text}");
    }
}

#[test]
fn some_specs_make_families() {
    let night = [Effect::grey(), Effect::fade(RED).amount(Fixed::HALF)];
    let cases = [
        ("permute", Family::ORDERS),
        ("hues:15", Family::hues(15)),
        ("grey:rows=7+fade:50:#f00:rows=7", Family::ramp(&night, 7)),
    ];
    for (text, family) in cases {
        let row = |row| {
            let mut colors = ORIGINAL.to_vec();
            family.apply(row, Time::ZERO, &mut colors);
            colors
        };
        assert_eq!(rows(text, Time::ZERO), (1..=family.rows()).map(row).collect::<Vec<_>>());
    }
}

#[test]
fn case_spaces_and_units_do_not_matter() {
    let typed = " Fade : 50 % : #FF0000 + HUE:90°:On = 1 - 3, 7\r\n";
    assert_eq!(rows(typed, Time::ZERO), rows("fade:50:#f00+hue:90:on=1-3,7", Time::ZERO));
}

#[test]
fn the_period_is_the_longest() {
    let period = |text: &str| text.parse::<Spec>().unwrap().period();
    assert_eq!(period("grey"), None);
    assert_eq!(period("cycle:1-4+grey:bounce=750ms"), Some(Time::millis(1500)));
}

#[test]
fn errors_name_the_effect_and_the_cause() {
    for (text, message) in [
        ("grey+sepia", "\"sepia\": there is no such effect; the effects are fade, brightness"),
        ("", "there is no such effect"),
        ("hue", "write it as hue:DEGREES"),
        ("fade:150", "\"150\" is not a percentage from 0 to 100"),
        ("fade:nan", "not a percentage"),
        ("fade:50:#12345", "is not #RRGGBB"),
        ("add:1,2", "is not 3 numbers"),
        ("cycle:1-300", "from 0 to 255"),
        ("cycle:1-4,3", "entry 3 is named twice"),
        ("blink:white:5", "such as 250ms"),
        ("grey:reverse", "needs once="),
        ("grey:on=1:on=2", "given twice"),
        ("grey:loop=1s:once=1s", "only one of"),
        ("grey:speed=2", "the options are"),
        ("permute+hues:3", "makes 3 rows, and one before it 5"),
        ("hues:512", "from 1 to 511"),
    ] {
        let error = text.parse::<Spec>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_text_panics(
        text in "(\\+?(fade|hues?|permute|cycle|ramp|sequence|pulse|hide|add|.)\
                 (:(on=|rows=|loop=|#)?([0-9]{1,3}|f0f|1s|white|smooth|[-,/%+]|.){1,3}){0,3}){1,2}",
    ) {
        if let Ok(spec) = text.parse::<Spec>() {
            prop_assert_eq!(spec.apply(&ORIGINAL, Time::millis(300)).len(), spec.to_rust().len());
        }
    }
}
