//! Each effect as the manual defines it, in floating point and with none of the library's maths.

use clutch_core::color::Color;
use clutch_core::order::Order;
use clutch_core::palette::{Effect, Tween};
use clutch_core::time::Time;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

pub type Exact = [f64; 3];

#[derive(Clone, Debug)]
pub enum Kind {
    Fade(Color),
    Brightness(i32),
    Add([i32; 3]),
    Multiply([i32; 3]),
    Contrast(i32),
    Saturation(i32),
    Grey,
    Hue(i32),
    Invert,
    Permute(Order),
    Matrix([[i32; 4]; 3]),
    GradientMap(&'static [Color]),
    Custom,
    Blend(&'static [Color]),
    Ramp(&'static [Color]),
    Sequence { palettes: &'static [&'static [Color]], smooth: bool },
    Cycle { smooth: bool },
}

/// Any word, with the ones that the rules are about far likelier than chance would make them.
pub fn color() -> impl Strategy<Value = Color> {
    let special = select(vec![0, 0x8000, 0x0400, 0x0001, 0x7FFF, 0xFFFF]);
    let extreme = any::<[bool; 3]>()
        .prop_map(|[r, g, b]| Color::new(31 * u8::from(r), 31 * u8::from(g), 31 * u8::from(b)).0);
    prop_oneof![4 => any::<u16>(), 1 => special, 1 => extreme].prop_map(Color)
}

pub fn palette() -> impl Strategy<Value = Vec<Color>> {
    prop_oneof![4 => vec(color(), 16), 1 => vec(color(), 256), 1 => vec(color(), 0..40)]
}

pub fn kind() -> impl Strategy<Value = Kind> {
    let stops = || vec(color(), 1..20).prop_map(|stops| &*stops.leak());
    let other = || palette().prop_map(|colors| &*colors.leak());
    let row = || [-200..=200, -200..=200, -200..=200, -100..=100];
    prop_oneof![
        color().prop_map(Kind::Fade),
        (-100..=100).prop_map(Kind::Brightness),
        [-100..=100, -100..=100, -100..=100].prop_map(Kind::Add),
        [0..=400, 0..=400, 0..=400].prop_map(Kind::Multiply),
        (-100..=300).prop_map(Kind::Contrast),
        (-100..=300).prop_map(Kind::Saturation),
        Just(Kind::Grey),
        (-360..=360).prop_map(Kind::Hue),
        Just(Kind::Invert),
        select(Order::ALL.to_vec()).prop_map(Kind::Permute),
        [row(), row(), row()].prop_map(Kind::Matrix),
        stops().prop_map(Kind::GradientMap),
        Just(Kind::Custom),
        other().prop_map(Kind::Blend),
        stops().prop_map(Kind::Ramp),
        (vec(other(), 0..4), any::<bool>())
            .prop_map(|(palettes, smooth)| Kind::Sequence { palettes: palettes.leak(), smooth }),
        any::<bool>().prop_map(|smooth| Kind::Cycle { smooth }),
    ]
}

pub fn exact(color: Color) -> Exact {
    [0, 5, 10].map(|shift| f64::from(color.0 >> shift & 31))
}

fn each(value: impl Fn(usize) -> f64) -> Exact {
    [0, 1, 2].map(value)
}

fn mix(from: Exact, to: Exact, share: f64) -> Exact {
    each(|c| from[c] + (to[c] - from[c]) * share)
}

fn luma([red, green, blue]: Exact) -> f64 {
    (38.0 * red + 75.0 * green + 15.0 * blue) / 128.0
}

/// The point `along` of the way, from 0 to 1, through evenly spaced `stops`.
pub fn through(stops: &[Exact], along: f64) -> Exact {
    let place = along * (stops.len() - 1) as f64;
    mix(stops[place as usize], stops[(place as usize + 1).min(stops.len() - 1)], place.fract())
}

/// Rodrigues' rotation about the grey axis.
fn turn(color: Exact, degrees: f64) -> Exact {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let grey = color.iter().sum::<f64>() / 3.0;
    let cross = each(|c| (color[(c + 2) % 3] - color[(c + 1) % 3]) / 3f64.sqrt());
    each(|c| grey + (color[c] - grey) * cos + cross[c] * sin)
}

impl Kind {
    pub fn effect(&self) -> Effect<'static> {
        let smoothed =
            |effect: Effect<'static>, smooth| if smooth { effect.smooth() } else { effect };
        match *self {
            Self::Fade(color) => Effect::fade(color),
            Self::Brightness(percent) => Effect::brightness(percent),
            Self::Add([r, g, b]) => Effect::add(r, g, b),
            Self::Multiply([r, g, b]) => Effect::multiply(r, g, b),
            Self::Contrast(percent) => Effect::contrast(percent),
            Self::Saturation(percent) => Effect::saturation(percent),
            Self::Grey => Effect::grey(),
            Self::Hue(degrees) => Effect::hue(degrees),
            Self::Invert => Effect::invert(),
            Self::Permute(order) => Effect::permute(order),
            Self::Matrix(rows) => Effect::matrix(rows),
            Self::GradientMap(stops) => Effect::gradient_map(stops),
            Self::Custom => Effect::custom(|color| Color(color.0.rotate_left(3))),
            Self::Blend(palette) => Effect::blend(palette),
            Self::Ramp(stops) => Effect::ramp(stops),
            Self::Sequence { palettes, smooth } => {
                smoothed(Effect::sequence(palettes, Tween::once(Time::ZERO)), smooth)
            }
            Self::Cycle { smooth } => smoothed(Effect::cycle(0..256, Tween::STILL), smooth),
        }
    }

    /// What entry `chosen[place]` of `palette` becomes at `amount`, before clamping.
    pub fn expected(&self, palette: &[Color], chosen: &[u8], place: usize, amount: f64) -> Exact {
        let entry = usize::from(chosen[place]);
        let (word, color) = (palette[entry], exact(palette[entry]));
        let part = |percent: i32| f64::from(percent) / 100.0;
        let stops = |stops: &[Color]| stops.iter().copied().map(exact).collect::<Vec<_>>();
        let of = |other: &[Color]| other.get(entry).copied().map_or(color, exact);
        // A stepped effect takes its next step 1/4096 early, as a tween rounds down.
        let reached = |steps: usize| ((amount + 1.0 / 4096.0) * steps as f64) as usize;
        let full = match *self {
            Self::Fade(target) => exact(target),
            Self::Brightness(percent) => each(|c| color[c] + 31.0 * part(percent)),
            Self::Add(percents) => each(|c| color[c] + 31.0 * part(percents[c])),
            Self::Multiply(percents) => each(|c| color[c] * part(percents[c])),
            Self::Contrast(percent) => mix([15.5; 3], color, 1.0 + part(percent)),
            Self::Saturation(percent) => mix([luma(color); 3], color, 1.0 + part(percent)),
            Self::Grey => [luma(color); 3],
            Self::Hue(degrees) => return turn(color, f64::from(degrees) * amount),
            Self::Invert => each(|c| 31.0 - color[c]),
            Self::Permute(order) => each(|c| color["RGB".find(&order.name()[c..=c]).unwrap()]),
            Self::Matrix(rows) => each(|to| {
                (0..3).map(|c| color[c] * part(rows[to][c])).sum::<f64>() + 31.0 * part(rows[to][3])
            }),
            Self::GradientMap(colors) => through(&stops(colors), luma(color) / 31.0),
            Self::Custom => exact(Color(word.0.rotate_left(3))),
            Self::Blend(other) => of(other),
            Self::Ramp(colors) => {
                through(&stops(colors), place as f64 / (chosen.len() - 1).max(1) as f64)
            }
            Self::Sequence { palettes, smooth } => {
                let keys: Vec<_> =
                    [color].into_iter().chain(palettes.iter().map(|p| of(p))).collect();
                let stepped = keys[reached(keys.len()).min(palettes.len())];
                return if smooth { through(&keys, amount) } else { stepped };
            }
            Self::Cycle { smooth } => {
                let count = chosen.len();
                let behind = |places: usize| {
                    let ring =
                        (places..places + count).map(|back| (place + 3 * count - back) % count);
                    let mut ring = ring.map(|place| palette[usize::from(chosen[place])]);
                    exact(ring.find(|color| color.0 != 0).unwrap())
                };
                let places = if smooth { amount * count as f64 } else { reached(count) as f64 };
                return mix(behind(places as usize), behind(places as usize + 1), places.fract());
            }
        };
        mix(color, full, amount)
    }
}
