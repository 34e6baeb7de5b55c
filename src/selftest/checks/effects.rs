//! Each palette effect, against its formula worked in floating point and rounded.

use core::hint::black_box;

use clutch::math::Fixed;
use clutch::{palette, Color, Depth, Effect, Order, Palettes, Time, Tween};

use super::caches::{draw_strip, load_strip};
use crate::probe::{expect, word, Fault, Probe};

/// Transparent, (29, 14, 3), a blended (2, 9, 25), black, (1, 1, 0) and (20, 31, 17).
const ORIGINAL: [u16; 6] = [0, 0x0DDD, 0xE522, 0x8000, 0x0021, 0x47F4];
const OTHER: &[Color] =
    &[Color(0x2529), Color(0x0C41), Color(0x143E), Color(0x6208), Color(0x13AD), Color(0x0460)];
const STOPS: &[Color] = &[Color::new(0, 4, 20), Color::new(30, 24, 0)];

/// Every effect is taken as it stands at this time.
const NOW: Time = Time::seconds(3);
const QUARTER: Fixed = Fixed::percent(25);
const fn over(seconds: u32) -> Tween {
    Tween::looped(Time::seconds(seconds))
}

fn blue_and_seven(color: Color) -> Color {
    let [_, _, blue] = color.channels();
    Color::new(blue, 7, blue)
}

/// What each makes of the five entries after the first, which must stay transparent.
#[rustfmt::skip]
static KNOWN: [(&str, Effect, [u16; 5]); 24] = [
    ("fade", Effect::fade(Color::BLACK), [0x0400, 0x8000, 0x8000, 0x0400, 0x0400]),
    ("brightness", Effect::brightness(20), [0x269F, 0xFDE8, 0x98C6, 0x18E7, 0x5FFA]),
    ("add", Effect::add(-30, 10, 100), [0x7E34, 0xFD80, 0xFC60, 0x7C80, 0x7FEB]),
    ("multiply", Effect::multiply(25, 200, 100), [0x0F87, 0xE641, 0x8000, 0x0040, 0x47E5]),
    ("contrast", Effect::contrast(200), [0x017F, 0xFC00, 0x8000, 0x0400, 0x53FD]),
    ("saturation", Effect::saturation(100), [0x017F, 0xFD20, 0x8000, 0x0021, 0x23EE]),
    ("grey", Effect::grey(), [0x4631, 0xA529, 0x8000, 0x0421, 0x6B5A]),
    ("hue", Effect::hue(120), [0x3BA3, 0xA459, 0x8000, 0x0420, 0x7E91]),
    ("invert", Effect::invert(), [0x7222, 0x9ADD, 0xFFFF, 0x7FDE, 0x380B]),
    ("permute", Effect::permute(Order::Gbr), [0x746E, 0x8B29, 0x8000, 0x0401, 0x523F]),
    ("matrix", Effect::matrix([[0, 100, -100, 25], [200, 0, 0, 0], [100, 100, -100, 0]]),
        [0x7FF3, 0x8080, 0x8008, 0x0849, 0x7FF6]),
    ("variant", Effect::variant(82), [0x2B84, 0xAC16, 0x8000, 0x0420, 0x728E]),
    ("gradient map", Effect::gradient_map(&[Color::new(0, 4, 20), Color::new(7, 11, 13)]),
        [0x4104, 0xC8C2, 0xD080, 0x5080, 0x3946]),
    ("custom", Effect::custom(blue_and_seven), [0x0CE3, 0xE4F9, 0x80E0, 0x00E0, 0x44F1]),
    ("blink", Effect::blink(Color::WHITE, Time::seconds(4)), [0x7FFF, 0xFFFF, 0xFFFF, 0x7FFF, 0x7FFF]),
    ("pulse", Effect::pulse(-10, Time::seconds(6)), [0x017A, 0xD8C0, 0x8000, 0x0400, 0x3B91]),
    ("flash", Effect::flash(Color::WHITE, Time::seconds(4)), [0x2A5E, 0xEDE9, 0xA108, 0x2129, 0x57F7]),
    ("blend", Effect::blend(OTHER).amount(QUARTER), [0x0D76, 0xD0E9, 0x9882, 0x0504, 0x370F]),
    ("sequence", Effect::sequence(&[STOPS, OTHER], over(4)), [0x0C41, 0x943E, 0xE208, 0x13AD, 0x0460]),
    ("cycle", Effect::cycle(1..6, over(6)), [0x0021, 0xC7F4, 0x8DDD, 0x6522, 0x0400]),
    ("ramp", Effect::ramp(STOPS), [0x4106, 0xB18C, 0xA212, 0x1298, 0x031E]),
    ("hide", Effect::hide().amount(Fixed::HALF), [0x0000, 0x0000, 0x8000, 0x0021, 0x47F4]),
    ("ghost", Effect::ghost(), [0x8DDD, 0xE522, 0x8000, 0x8021, 0xC7F4]),
    ("solid", Effect::solid(), [0x0DDD, 0x6522, 0x0400, 0x0021, 0x47F4]),
];

pub fn each(probe: &mut Probe) -> Result<(), Fault> {
    KNOWN.iter().try_for_each(|(name, effect, known)| {
        // Otherwise the compiler might do the console's work for it.
        let mut colors = black_box(ORIGINAL).map(Color);
        probe.timed(|_| palette::apply(core::slice::from_ref(black_box(effect)), NOW, &mut colors));
        expect(name, &colors.map(|color| color.0), &|at| {
            at.checked_sub(1).map_or(0, |at| known[at])
        })
    })
}

/// An effect reaches the screen, and removing it restores every colour.
pub fn engine(probe: &mut Probe) -> Result<(), Fault> {
    let clut = probe.clut(0, Depth::Four)?.row(0);
    let colors: [u16; 16] = core::array::from_fn(|entry| word(entry as u16, 30, 8));
    probe.console.gpu().load_image(clut.rect(), &colors)?;
    load_strip(probe, false)?;

    let mut palettes = Palettes::<1, 16, 1>::new();
    let palette = palettes.add(probe.console, clut)?;
    palettes.set(palette, 0, Effect::invert());
    for flipped in [0x7FFF, 0] {
        probe.timed(|console| {
            palettes.update(Time::ZERO);
            palettes.upload(console);
        });
        expect("pixel", &draw_strip(probe, clut)?, &|at| colors[at] ^ flipped)?;
        palettes.clear(palette, 0);
    }
    Ok(())
}
