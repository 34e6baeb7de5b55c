//! The grammar of specs.

use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::Ease;
use clutch_core::time::Time;

use super::light::Lights;
use super::step::{Action, Motion, Repeat, Step};
use super::value::{self, Parsed};
use super::SpecError;

const MAX_EFFECTS: usize = 64;
/// VRAM has 512 rows, and the original takes one.
const MAX_ROWS: i32 = 511;

/// How each effect is written.
const USAGE: [&str; 26] = [
    "fade:PERCENT[:COLOR]",
    "brightness:PERCENT",
    "contrast:PERCENT",
    "saturation:PERCENT",
    "grey[:PERCENT]",
    "hue:DEGREES",
    "hues:ROWS",
    "invert[:PERCENT]",
    "permute[:ORDER]",
    "multiply:R,G,B",
    "add:R,G,B",
    "matrix:R,G,B,ADD:R,G,B,ADD:R,G,B,ADD",
    "variant:SEED",
    "gradient-map:COLORS",
    "ramp:COLORS",
    "blend:PERCENT:COLORS",
    "sequence:COLORS[/COLORS...]",
    "cycle:ENTRIES",
    "blink:COLOR:TIME",
    "pulse:PERCENT:TIME",
    "flash:COLOR:TIME",
    "hide[:PERCENT]",
    "ghost[:PERCENT]",
    "solid[:PERCENT]",
    "light:X,Y,Z[:COLOR][:X,Y,Z[:COLOR]...]",
    "turning-light:X,Y,Z[:COLOR][:X,Y,Z[:COLOR]...]",
];

/// The effects of each row that `text` makes.
pub fn rows(text: &str) -> Result<Vec<Vec<Step>>, SpecError> {
    let mut effects: Vec<Vec<Step>> = Vec::new();
    let mut rows = 1;
    for part in parts(text) {
        let error = |cause| SpecError { effect: part.trim().chars().take(60).collect(), cause };
        let steps = effect(&part.to_lowercase()).map_err(error)?;
        if effects.len() == MAX_EFFECTS {
            return Err(error(format!("a spec holds at most {MAX_EFFECTS} effects")));
        }
        if rows > 1 && steps.len() > 1 && steps.len() != rows {
            return Err(error(format!("it makes {} rows, and one before it {rows}", steps.len())));
        }
        rows = rows.max(steps.len());
        effects.push(steps);
    }
    let row = |row: usize| effects.iter().map(|steps| steps[row % steps.len()].clone()).collect();
    Ok((0..rows).map(row).collect())
}

/// Splits at each `+` that is not the sign of a number.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    let joins = text.match_indices('+').map(|(at, _)| at);
    let joins = joins.filter(|at| !text[at + 1..].starts_with(|next: char| next.is_ascii_digit()));
    let mut start = 0;
    joins.chain([text.len()]).map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

/// One step for each row that an effect makes.
fn effect(text: &str) -> Parsed<Vec<Step>> {
    let mut words = text.split(':').map(str::trim);
    let name = words.next().unwrap_or_default();
    let (options, values): (Vec<_>, Vec<_>) =
        words.partition(|word| word.contains('=') || ["smooth", "reverse"].contains(word));
    let mut steps = match (name, &values[..]) {
        ("permute", []) => Order::ALL[1..].iter().map(|&o| Step::new(Action::Permute(o))).collect(),
        ("hues", [rows]) => {
            let rows = value::whole(rows, 1..=MAX_ROWS)?;
            ramp(&Step::new(Action::Hue(360)), rows, rows + 1)
        }
        _ => vec![step(name, &values)?],
    };
    let mut options: Vec<_> = options
        .iter()
        .map(|option| option.split_once('=').unwrap_or((option, "")))
        .map(|(key, value)| (key.trim(), value.trim()))
        .collect();
    // These build on the others, wherever they are written.
    options.sort_by_key(|&(key, _)| (["ease", "reverse", "rows"].contains(&key), key));
    if let Some(pair) = options.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        return Err(format!("{:?} is given twice", pair[0].0));
    }
    if options.iter().filter(|(key, _)| ["once", "loop", "bounce"].contains(key)).count() > 1 {
        return Err("give only one of once=, loop= and bounce=".into());
    }
    for (key, value) in options {
        match (key, &mut steps[..]) {
            ("rows", [step]) => {
                let rows = value::whole(value, 1..=MAX_ROWS)?;
                steps = ramp(step, rows, rows);
            }
            ("rows", _) => return Err("it makes several rows already".into()),
            (_, steps) => steps.iter_mut().try_for_each(|step| option(step, key, value))?,
        }
    }
    Ok(steps)
}

/// `rows` copies of `step` whose amounts grow by one part in `parts`.
fn ramp(step: &Step, rows: i32, parts: i32) -> Vec<Step> {
    let row = |row| Step { amount: step.amount * Fixed::ratio(row, parts), ..step.clone() };
    (1..=rows).map(row).collect()
}

fn step(name: &str, values: &[&str]) -> Parsed<Step> {
    let part = |action, amount| Ok(Step { amount: value::amount(amount)?, ..Step::new(action) });
    let moving = |action, motion| Ok(Step { motion: Some(motion), ..Step::new(action) });
    let brightness = |percent| value::percent(percent, -100..=100).map(|p| Action::Add([p; 3]));
    let each_second = Motion::new(Repeat::Looped, Time::seconds(1), Ease::Linear);
    let plain = match name {
        "grey" | "gray" => Some(Action::Grey),
        "invert" => Some(Action::Invert),
        "hide" => Some(Action::Hide),
        "ghost" => Some(Action::Ghost),
        "solid" => Some(Action::Solid),
        _ => None,
    };
    Ok(Step::new(match (name, plain, values) {
        (_, Some(action), []) => action,
        (_, Some(action), [amount]) => return part(action, amount),
        ("fade", _, [amount]) => return part(Action::Fade(Color::BLACK), amount),
        ("fade", _, [amount, color]) => return part(Action::Fade(value::color(color)?), amount),
        ("brightness", _, [percent]) => brightness(percent)?,
        ("contrast", _, [percent]) => Action::Contrast(value::percent(percent, -100..=300)?),
        ("saturation", _, [percent]) => Action::Saturation(value::percent(percent, -100..=300)?),
        ("hue", _, [degrees]) => Action::Hue(value::degrees(degrees)?),
        ("permute", _, [order]) => Action::Permute(value::order(order)?),
        ("multiply", _, [percents]) => Action::Multiply(value::percents(percents, 0..=400)?),
        ("add", _, [percents]) => Action::Add(value::percents(percents, -100..=100)?),
        ("matrix", _, [red, green, blue]) => {
            Action::Matrix([matrix_row(red)?, matrix_row(green)?, matrix_row(blue)?])
        }
        ("variant", _, [seed]) => Action::Variant(value::seed(seed)?),
        ("gradient-map", _, [stops]) => Action::GradientMap(value::colors(stops)?),
        ("ramp", _, [stops]) => Action::Ramp(value::colors(stops)?),
        ("blend", _, [amount, colors]) => {
            return part(Action::Blend(value::colors(colors)?), amount)
        }
        ("sequence", _, [palettes]) => {
            let palettes = value::list(palettes, '/', value::colors)?;
            if palettes.len() > 255 {
                return Err("a sequence holds at most 255 palettes".into());
            }
            let duration = Time::seconds(palettes.len() as u32 + 1);
            return moving(Action::Sequence(palettes), Motion { duration, ..each_second });
        }
        ("cycle", _, [entries]) => {
            let entries = Some(value::entries(entries)?);
            return Ok(Step { entries, ..moving(Action::Cycle, each_second)? });
        }
        ("blink", _, [color, period]) => {
            let motion = Motion::new(Repeat::Looped, value::time(period)?, Ease::Jump);
            return moving(Action::Fade(value::color(color)?), motion);
        }
        ("pulse", _, [percent, period]) => {
            let each_way = Time::from_ticks(value::time(period)?.ticks() / 2);
            return moving(
                brightness(percent)?,
                Motion::new(Repeat::ToAndFro, each_way, Ease::InOut),
            );
        }
        ("flash", _, [color, duration]) => {
            let motion = Motion::new(Repeat::Once, value::time(duration)?, Ease::Linear);
            return moving(Action::Fade(value::color(color)?), Motion { reversed: true, ..motion });
        }
        ("light", _, [_, ..]) => Action::Light(Lights::parse(values, false)?),
        ("turning-light", _, [_, ..]) => Action::Light(Lights::parse(values, true)?),
        _ => return Err(help(name)),
    }))
}

fn matrix_row(text: &str) -> Parsed<[i32; 4]> {
    let row: [i32; 4] = value::percents(text, -200..=200)?;
    value::whole(&row[3].to_string(), -100..=100).map(|_| row)
}

fn help(name: &str) -> String {
    let names = USAGE.map(|usage| usage.split([':', '[']).next().unwrap_or(usage));
    match names.iter().position(|&known| known == name) {
        Some(found) => format!("write it as {}", USAGE[found]),
        None => format!("there is no such effect; the effects are {}", names.join(", ")),
    }
}

fn option(step: &mut Step, key: &str, text: &str) -> Parsed<()> {
    let still = || format!("{key} needs once=, loop= or bounce= beside it");
    let motion = |repeat| {
        let before = step.motion.unwrap_or(Motion::new(repeat, Time::ZERO, Ease::Linear));
        value::time(text).map(|duration| Some(Motion { repeat, duration, ..before }))
    };
    match (key, text) {
        ("on", _) => step.entries = Some(value::entries(text)?),
        ("amount", _) => step.amount *= value::amount(text)?,
        ("once", _) => step.motion = motion(Repeat::Once)?,
        ("loop", _) => step.motion = motion(Repeat::Looped)?,
        ("bounce", _) => step.motion = motion(Repeat::ToAndFro)?,
        ("ease", _) => step.motion.as_mut().ok_or_else(still)?.ease = value::ease(text)?,
        ("reverse", "") => step.motion.as_mut().ok_or_else(still)?.reversed ^= true,
        ("ambient", _) => match &mut step.action {
            Action::Light(lights) => lights.ambient = value::rgb(text)?,
            _ => return Err("ambient= is for light and turning-light".into()),
        },
        ("smooth", "") => step.smooth = true,
        _ => {
            return Err("the options are on=ENTRIES, amount=PERCENT, rows=COUNT, once=TIME, \
                        loop=TIME, bounce=TIME, ease=CURVE, reverse and smooth"
                .into())
        }
    }
    Ok(())
}
