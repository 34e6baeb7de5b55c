//! Lighting against Lambert's law in floating point.

use clutch_core::color::{Color, Rgb};
use clutch_core::math::{Angle, Fixed};
use clutch_core::palette::{apply, random, Effect, Family, Light, Lighting, Normals, Tween};
use clutch_core::time::Time;
use proptest::collection::vec;
use proptest::prelude::*;

fn unit(vector: [i32; 3]) -> [f64; 3] {
    let length = vector.map(|part| f64::from(part).powi(2)).iter().sum::<f64>().sqrt();
    vector.map(|part| f64::from(part) / length)
}

fn vector(most: i32) -> impl Strategy<Value = [i32; 3]> {
    [-most..=most, -most..=most, -most..=most].prop_filter("it has a direction", |it| *it != [0; 3])
}

fn normals(directions: &[[i32; 3]]) -> Normals {
    let bytes = directions.iter().map(|&it| unit(it).map(|part| (part * 127.0).round() as i8));
    Normals::new(&bytes.collect::<Vec<_>>())
}

fn lighting(ambient: [u8; 3], lights: &[([i32; 3], [u8; 3])]) -> Lighting {
    let rgb = |[red, green, blue]: [u8; 3]| Rgb::new(red, green, blue);
    let add = |all: Lighting, &([x, y, z], color): &([i32; 3], [u8; 3])| {
        all.with(Light::new((x, y, z), rgb(color)))
    };
    lights.iter().fold(Lighting::ambient(rgb(ambient)), add)
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn each_entry_is_within_a_step_of_lamberts_law_and_keeps_the_rules(
        entries in vec((prop_oneof![4 => any::<u16>(), 1 => Just(0), 1 => Just(0x8000)], vector(99)), 1..40),
        lights in vec((prop_oneof![vector(3), vector(500), vector(i32::MAX)], any::<[u8; 3]>()), 0..4),
        ambient in any::<[u8; 3]>(),
        amount in 0..5000,
    ) {
        let (words, directions): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let mut colors: Vec<_> = words.iter().map(|&word| Color(word)).collect();
        let normals = normals(&directions);
        Effect::light(&normals, lighting(ambient, &lights)).amount(Fixed::from_raw(amount)).apply(&mut colors);
        for ((word, direction), lit) in words.into_iter().zip(directions).zip(colors) {
            prop_assert_eq!((lit.0 == 0, lit.blends()), (word == 0, Color(word).blends()));
            for (at, ambient) in ambient.into_iter().enumerate() {
                let fall = |(position, color): &([i32; 3], [u8; 3])| {
                    let facing: f64 = unit(*position).iter().zip(unit(direction)).map(|(a, b)| a * b).sum();
                    facing.max(0.0) * f64::from(color[at])
                };
                let gain = (f64::from(ambient) + lights.iter().map(fall).sum::<f64>()) / 255.0;
                let gain = 1.0 + (gain - 1.0) * f64::from(amount.min(4096)) / 4096.0;
                let exact = (f64::from(Color(word).channels()[at]) * gain).round().min(31.0);
                prop_assert!((f64::from(lit.channels()[at]) - exact).abs() <= 1.0, "{lit:?}, {exact}");
            }
        }
    }
}

fn bumps() -> Normals {
    normals(&Vec::from_iter((0..256).map(|at| [at % 7 - 3, at % 5 - 2, 2])))
}

fn under(effect: Effect) -> [Color; 256] {
    let mut colors = random(1);
    effect.apply(&mut colors);
    colors
}

#[test]
fn white_light_from_the_front_changes_nothing_and_a_lamp_fades_to_its_reach() {
    let (flat, dark) = (Normals::new(&[]), Lighting::ambient(Rgb::BLACK));
    let lit = |lighting: Lighting| under(Effect::light(&flat, lighting));
    assert_eq!(lit(Lighting::ambient(Rgb::WHITE)), random(1));
    assert_eq!(lit(dark.with(Light::new((0, 0, 0), Rgb::WHITE))), random(1));
    let lamp = |z| lit(dark.with(Light::lamp((0, 0, z), 100, Rgb::hex(0xC0C0C0))));
    assert_eq!(lamp(50), lit(dark.with(Light::new((0, 0, 1), Rgb::hex(0x909090)))));
    assert_eq!([lamp(100), lamp(i32::MAX)], [lit(dark); 2]);
}

#[test]
fn chosen_entries_keep_their_own_directions() {
    let normals = bumps();
    let light = Effect::light(&normals, lighting([20; 3], &[([1, -2, 1], [255; 3])]));
    let (whole, original) = (under(light), random::<256>(1));
    let only = |chosen: &[usize]| {
        std::array::from_fn(|at| if chosen.contains(&at) { whole[at] } else { original[at] })
    };
    assert_eq!(under(light.on(3..7)), only(&[3, 4, 5, 6]));
    assert_eq!(under(light.on_entries(&[200, 9, 41])), only(&[9, 41, 200]));
}

#[test]
fn a_turning_light_circles_clockwise_and_makes_a_row_for_each_direction() {
    let normals = bumps();
    let from = |x, y| lighting([20; 3], &[([x, y, 1], [255; 3])]);
    let turning = [Effect::turning_light(&normals, from(1, 0))];
    let (family, circling) =
        (Family::ramp(&turning, 8), turning[0].animate(Tween::looped(Time::seconds(4))));
    for (second, (x, y)) in (0..).zip([(1, 0), (0, 1), (-1, 0), (0, -1)]) {
        let [mut row, mut moved] = [random(1); 2];
        family.apply(family.row_at(Angle::atan2(y, x)).into(), Time::ZERO, &mut row);
        apply(&[circling], Time::seconds(second), &mut moved);
        assert_eq!([row, moved], [under(Effect::light(&normals, from(x, y))); 2]);
    }
}
