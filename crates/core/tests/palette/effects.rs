use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::palette::{apply, Effect, Tween};
use clutch_core::time::Time;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use crate::reference::{color, kind, palette};

fn amount() -> impl Strategy<Value = i32> {
    prop_oneof![4 => 0..=4096, 1 => Just(4096)]
}

/// A palette, and some of its entries: all, a run, or any in any order.
fn selection() -> impl Strategy<Value = (Vec<Color>, Vec<u8>)> {
    palette().prop_flat_map(|colors| {
        let len = colors.len();
        let all: Vec<u8> = (0..len).map(|entry| entry as u8).collect();
        let run = (0..=len, 0..=len).prop_map(|(a, b)| (a..b).map(|entry| entry as u8).collect());
        let any = subsequence(all.clone(), 0..=len).prop_shuffle();
        (Just(colors), prop_oneof![Just(all), run, any])
    })
}

/// Any colour effect, with any settings, sensible or not.
pub fn effect() -> impl Strategy<Value = Effect<'static>> {
    let plain = prop_oneof![
        16 => kind().prop_map(|kind| kind.effect()),
        1 => any::<u32>().prop_map(Effect::variant),
        1 => any::<[[i32; 4]; 3]>().prop_map(Effect::matrix),
        1 => Just(Effect::gradient_map(&[])),
        1 => Just(Effect::ramp(&[])),
    ];
    let tween = (0..4, 0..3000_u32).prop_map(|(repeat, ticks)| {
        let repeats = [Tween::once, Tween::looped, Tween::to_and_fro, |_| Tween::STILL];
        repeats[repeat as usize](Time::from_ticks(ticks))
    });
    let narrowing = (0..4, 0..20_usize, 0..300_usize, vec(0..24_u8, 0..20));
    (plain, -100..5000, tween, narrowing).prop_map(|(effect, amount, tween, narrowing)| {
        let effect = effect.amount(Fixed::from_raw(amount)).animate(tween);
        match narrowing {
            (0, start, end, _) => effect.on(start..end),
            (1, _, _, list) => effect.on_entries(list.leak()),
            _ => effect,
        }
    })
}

proptest! {
    #![proptest_config(crate::seeded(6000))]

    #[test]
    fn each_effect_is_within_a_step_of_the_reference(
        kind in kind(), (before, chosen) in selection(), amount in amount(),
    ) {
        let effect = kind.effect().amount(Fixed::from_raw(amount));
        let is_run = chosen.windows(2).all(|pair| i32::from(pair[1]) - i32::from(pair[0]) == 1);
        let mut after = before.clone();
        match chosen.first().map(|&first| usize::from(first)) {
            Some(first) if is_run => effect.on(first..first + chosen.len()),
            _ => effect.on_entries(&chosen),
        }
        .apply(&mut after);

        for (entry, (&was, &is)) in before.iter().zip(&after).enumerate() {
            let place = chosen.iter().position(|&chosen| usize::from(chosen) == entry);
            let Some(place) = place.filter(|_| was != Color::TRANSPARENT) else {
                prop_assert_eq!(was, is);
                continue;
            };
            let expected = kind.expected(&before, &chosen, place, f64::from(amount) / 4096.0);
            for (actual, expected) in is.channels().into_iter().zip(expected) {
                let error = (f64::from(actual) - expected.clamp(0.0, 31.0).round()).abs();
                prop_assert!(error <= 1.0, "entry {entry}: {actual} for {expected}");
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn stacks_keep_the_colour_rules(
        effects in vec(effect(), 1..6), before in palette(), ticks in 0..10_000_u32,
    ) {
        let mut after = before.clone();
        apply(&effects, Time::from_ticks(ticks), &mut after);
        for (was, is) in before.iter().zip(&after) {
            prop_assert_eq!(was.blends(), is.blends());
            prop_assert_eq!(was.0 == 0, is.0 == 0);
        }
    }

    #[test]
    fn an_amount_of_zero_changes_nothing(effect in effect(), before in palette()) {
        let mut after = before.clone();
        let effects = [effect, Effect::hide(), Effect::ghost(), Effect::solid()];
        apply(&effects.map(|effect| effect.amount(Fixed::ZERO)), Time::millis(100), &mut after);
        prop_assert_eq!(after, before);
    }

    #[test]
    fn flag_effects_take_their_share_of_the_entries(before in vec(color(), 16), taken in 0..=13) {
        let solid = |word| match word {
            0x8000 => 0x0400,
            _ => word & 0x7FFF,
        };
        let cases = [
            (Effect::hide(), (|_| 0) as fn(u16) -> u16),
            (Effect::ghost(), |word| if word == 0 { 0 } else { word | 0x8000 }),
            (Effect::solid(), solid),
        ];
        for (effect, change) in cases {
            let (mut after, mut expected) = (before.clone(), before.clone());
            effect.on(3..16).amount(Fixed::ratio(taken, 13)).apply(&mut after);
            expected[3..][..taken as usize].iter_mut().for_each(|color| color.0 = change(color.0));
            prop_assert_eq!(after, expected);
        }
    }

    /// Wide palettes take their gradient from a table, and narrow ones do not.
    #[test]
    fn a_gradient_map_is_the_same_at_any_width(stops in vec(color(), 1..10), before in vec(color(), 256)) {
        let (mut wide, mut narrow) = (before.clone(), before);
        Effect::gradient_map(&stops).apply(&mut wide);
        narrow.chunks_mut(2).for_each(|pair| Effect::gradient_map(&stops).apply(pair));
        prop_assert_eq!(wide, narrow);
    }

    #[test]
    fn a_variant_keeps_greys_and_the_order_of_a_ramp(seed: u32) {
        let mut colors = [(6, 4, 2), (12, 8, 4), (18, 12, 6), (9, 9, 9)].map(|(r, g, b)| Color::new(r, g, b));
        let before = colors;
        Effect::variant(seed).apply(&mut colors);
        let [dark, middle, light, grey] = colors.map(Color::channels);
        prop_assert!((0..3).all(|c| dark[c] <= middle[c] && middle[c] <= light[c]));
        prop_assert!(grey.iter().all(|channel| channel.abs_diff(grey[0]) <= 1));
        prop_assert_ne!(colors[2], before[2]);
    }
}

/// Exactly, because a fade has short cuts for black and transparent results.
#[test]
fn every_word_fades_by_the_rules() {
    for (target, level) in (1..=32).flat_map(|level| [(0, level), (0x7C31, level), (1, level)]) {
        // Neighbours differ, so that each word meets many others in its pair.
        let before: Vec<_> = (0..=u16::MAX).map(|word| Color(word.wrapping_mul(25_173))).collect();
        let mut after = before.clone();
        Effect::fade(Color(target)).amount(Fixed::ratio(level.into(), 32)).apply(&mut after);
        for (Color(was), Color(is)) in before.into_iter().zip(after) {
            let channel = |shift: u16| {
                (((was >> shift & 31) * (32 - level) + (target >> shift & 31) * level + 16) / 32)
                    << shift
            };
            let expected = match channel(0) | channel(5) | channel(10) | was & 0x8000 {
                _ if was == 0 => 0,
                0 => 0x0400,
                word => word,
            };
            assert_eq!(is, expected, "{was:04x} toward {target:04x} at {level}");
        }
    }
}

#[test]
fn whole_turns_and_thirds_are_exact() {
    let color = Color::new(31, 12, 3);
    let turned = [120, 240, -120, 360].map(|degrees| {
        let mut colors = [color];
        Effect::hue(degrees).apply(&mut colors);
        colors[0].channels()
    });
    assert_eq!(turned, [[3, 31, 12], [12, 3, 31], [12, 3, 31], [31, 12, 3]]);
}
