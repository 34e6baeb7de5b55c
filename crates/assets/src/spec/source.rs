//! Steps as Rust source. Only numbers and fixed names are written, never the user's text.

use clutch_core::color::Color;
use clutch_core::math::Fixed;

use super::step::{Action, Motion, Repeat, Step};

const STILL: &str = "clutch::palette::Tween::STILL";

pub fn list(items: impl Iterator<Item = String>) -> String {
    format!("&[{}]", items.collect::<Vec<_>>().join(", "))
}

pub fn effect(step: &Step) -> String {
    let mut source = format!("clutch::palette::Effect::{}", constructor(&step.action));
    match step.entries.as_deref() {
        Some(run @ [first, ..])
            if run.iter().map(|&e| usize::from(e)).eq(span(*first, run.len())) =>
        {
            source += &format!(".on({:?})", span(*first, run.len()));
        }
        Some(entries) => source += &format!(".on_entries(&{entries:?})"),
        None => {}
    }
    if let Some(motion) = step.motion {
        source += &format!(".animate({})", tween(motion));
    }
    if step.smooth {
        source += ".smooth()";
    }
    if step.amount != Fixed::ONE {
        source += &format!(".amount(clutch::math::Fixed::from_raw({}))", step.amount.raw());
    }
    source
}

fn span(first: u8, count: usize) -> std::ops::Range<usize> {
    first.into()..usize::from(first) + count
}

fn constructor(action: &Action) -> String {
    match action {
        Action::Fade(to) => format!("fade({})", color(to)),
        Action::Add([red, green, blue]) => format!("add({red}, {green}, {blue})"),
        Action::Multiply([red, green, blue]) => format!("multiply({red}, {green}, {blue})"),
        Action::Contrast(percent) => format!("contrast({percent})"),
        Action::Saturation(percent) => format!("saturation({percent})"),
        Action::Grey => "grey()".into(),
        Action::Hue(degrees) => format!("hue({degrees})"),
        Action::Invert => "invert()".into(),
        Action::Permute(order) => format!("permute(clutch::Order::{order:?})"),
        Action::Matrix(rows) => format!("matrix({rows:?})"),
        Action::Variant(seed) => format!("variant({seed})"),
        Action::GradientMap(stops) => format!("gradient_map({})", colors(stops)),
        Action::Blend(palette) => format!("blend({})", colors(palette)),
        Action::Sequence(palettes) => {
            format!("sequence({}, {STILL})", list(palettes.iter().map(|palette| colors(palette))))
        }
        Action::Cycle => format!("cycle(0..256, {STILL})"),
        Action::Ramp(stops) => format!("ramp({})", colors(stops)),
        Action::Hide => "hide()".into(),
        Action::Ghost => "ghost()".into(),
        Action::Solid => "solid()".into(),
        Action::Light(lights) => lights.constructor(),
    }
}

fn tween(Motion { repeat, duration, ease, reversed }: Motion) -> String {
    let constructor = match repeat {
        Repeat::Once => "once",
        Repeat::Looped => "looped",
        Repeat::ToAndFro => "to_and_fro",
    };
    format!(
        "clutch::palette::Tween::{constructor}(clutch::Time::from_ticks({}))\
         .ease(clutch::palette::Ease::{ease:?}){}",
        duration.ticks(),
        if reversed { ".reversed()" } else { "" },
    )
}

fn color(color: &Color) -> String {
    format!("clutch::Color({:#06X})", color.0)
}

fn colors(colors: &[Color]) -> String {
    list(colors.iter().map(color))
}
