//! The values in a spec. The text is already in lower case, and an error is its cause in words.

use std::ops::RangeInclusive;

use clutch_core::color::{Color, Rgb};
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::Ease;
use clutch_core::time::Time;

pub type Parsed<T> = Result<T, String>;

pub fn whole(text: &str, range: RangeInclusive<i32>) -> Parsed<i32> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!("{text:?} is not a whole number from {} to {}", range.start(), range.end())
    })
}

pub fn percent(text: &str, range: RangeInclusive<i32>) -> Parsed<i32> {
    whole(without(text, "%"), range)
}

pub fn percents<const N: usize>(text: &str, range: RangeInclusive<i32>) -> Parsed<[i32; N]> {
    let numbers = list(text, ',', |number| percent(number, range.clone()))?;
    numbers.try_into().map_err(|_| format!("{text:?} is not {N} numbers with commas between"))
}

pub fn amount(text: &str) -> Parsed<Fixed> {
    let number = without(text, "%").parse().ok().filter(|number| (0.0..=100.0).contains(number));
    let number: f64 =
        number.ok_or_else(|| format!("{text:?} is not a percentage from 0 to 100"))?;
    Ok(Fixed::from_f64(number / 100.0))
}

pub fn degrees(text: &str) -> Parsed<i32> {
    let number = without(without(text, "°"), "deg").parse::<i32>();
    let degrees = number.map_err(|_| format!("{text:?} is not a whole number of degrees"))?;
    Ok(if (-360..=360).contains(&degrees) { degrees } else { degrees % 360 })
}

pub fn seed(text: &str) -> Parsed<u32> {
    text.parse().map_err(|_| format!("{text:?} is not a seed from 0 to {}", u32::MAX))
}

pub fn time(text: &str) -> Parsed<Time> {
    let seconds = |(unit, scale): (&str, f64)| {
        Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * scale)
    };
    let seconds = [("ms", 0.001), ("s", 1.0)].into_iter().find_map(seconds);
    let seconds = seconds.filter(|seconds| (0.001..=3600.0).contains(seconds));
    let seconds = seconds.ok_or_else(|| {
        format!("{text:?} is not a time from 1ms to 3600s, such as 250ms or 1.5s")
    })?;
    Ok(Time::from_ticks((seconds * f64::from(Time::TICKS_PER_SECOND)).round() as u32))
}

pub fn color(text: &str) -> Parsed<Color> {
    rgb(text).map(Color::from_rgb)
}

pub fn rgb(text: &str) -> Parsed<Rgb> {
    let digits = text.strip_prefix('#').or(text.strip_prefix("0x")).unwrap_or(text);
    let digits = match digits {
        "black" => "000000".into(),
        "white" => "ffffff".into(),
        _ if digits.len() == 3 && text.starts_with('#') => {
            digits.chars().flat_map(|digit| [digit; 2]).collect()
        }
        _ => digits.to_owned(),
    };
    let hex = u32::from_str_radix(&digits, 16).ok();
    let hex = hex.filter(|_| digits.len() == 6 && !digits.starts_with('+'));
    hex.map(Rgb::hex).ok_or_else(|| format!("{text:?} is not #RRGGBB, black or white"))
}

pub fn colors(text: &str) -> Parsed<Vec<Color>> {
    list(text, ',', color)
}

pub fn order(text: &str) -> Parsed<Order> {
    let order = Order::ALL.into_iter().find(|order| order.name().eq_ignore_ascii_case(text));
    order.ok_or_else(|| format!("{text:?} is not RGB, RBG, GRB, GBR, BRG or BGR"))
}

pub fn ease(text: &str) -> Parsed<Ease> {
    match text {
        "linear" => Ok(Ease::Linear),
        "in" => Ok(Ease::In),
        "out" => Ok(Ease::Out),
        "in-out" => Ok(Ease::InOut),
        "jump" => Ok(Ease::Jump),
        _ => Err(format!("{text:?} is not linear, in, out, in-out or jump")),
    }
}

/// Indices and runs, such as `1-7,12`. A run includes both ends, and may go down.
pub fn entries(text: &str) -> Parsed<Vec<u8>> {
    let index = |text: &str| whole(text.trim(), 0..=255).map(|index| index as u8);
    let runs = list(text, ',', |run| {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (first, last) = (index(first)?, index(last)?);
        Ok((first..=last).chain((last..=first).rev().filter(move |_| first > last)))
    })?;
    let mut entries = Vec::new();
    for entry in runs.into_iter().flatten() {
        if entries.contains(&entry) {
            return Err(format!("entry {entry} is named twice"));
        }
        entries.push(entry);
    }
    Ok(entries)
}

/// One to 256 items.
pub fn list<T>(text: &str, separator: char, item: impl Fn(&str) -> Parsed<T>) -> Parsed<Vec<T>> {
    if text.split(separator).count() > 256 {
        return Err("a list holds at most 256 items".into());
    }
    text.split(separator).map(str::trim).map(item).collect()
}

fn without<'t>(text: &'t str, unit: &str) -> &'t str {
    text.strip_suffix(unit).unwrap_or(text).trim_end()
}
