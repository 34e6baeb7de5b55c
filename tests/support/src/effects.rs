//! One use of every effect, for the console to run and the host to check.

use clutch_core::color::Color;
use clutch_core::math::Fixed;
use clutch_core::order::Order;
use clutch_core::palette::{gradient, random, Effect, Tween};
use clutch_core::time::Time;

/// How long the effects have played when they are checked.
pub const ELAPSED: Time = Time::millis(440);

const SECOND: Time = Time::seconds(1);
const LAP: Tween = Tween::looped(SECOND);
const PART: Fixed = Fixed::percent(40);
const FIRE: [Color; 4] = gradient(&[Color::hex(0x200000), Color::hex(0xFF6000), Color::WHITE]);
const DUSK: &[Color] = &random::<256>(101);
const NIGHT: &[Color] = &random::<256>(102);
const SEPIA: [[i32; 4]; 3] = [[39, 77, 19, 0], [35, 69, 17, 0], [27, 53, 13, 0]];

/// Each effect, by name.
pub const EFFECTS: [(&str, Effect); 30] = [
    ("fade", Effect::fade(Color::BLACK).amount(PART)),
    ("fade_color", Effect::fade(Color::hex(0x80A0C0)).amount(PART)),
    ("brightness", Effect::brightness(-20)),
    ("add", Effect::add(20, 0, -20)),
    ("multiply", Effect::multiply(120, 80, 60)),
    ("contrast", Effect::contrast(40)),
    ("saturation", Effect::saturation(40)),
    ("grey", Effect::grey()),
    ("grey_part", Effect::grey().amount(PART)),
    ("hue", Effect::hue(70)),
    ("invert", Effect::invert()),
    ("permute", Effect::permute(Order::Gbr)),
    ("matrix", Effect::matrix(SEPIA)),
    ("variant", Effect::variant(7)),
    ("gradient_map", Effect::gradient_map(&FIRE)),
    ("custom", Effect::custom(|color| Color(color.0 & 0x6318))),
    ("blink", Effect::blink(Color::WHITE, Time::millis(600))),
    ("pulse", Effect::pulse(30, SECOND)),
    ("flash", Effect::flash(Color::WHITE, SECOND)),
    ("blend", Effect::blend(DUSK).amount(PART)),
    ("sequence", Effect::sequence(&[DUSK, NIGHT], LAP)),
    ("sequence_smooth", Effect::sequence(&[DUSK, NIGHT], LAP).smooth()),
    ("cycle", Effect::cycle(1..256, LAP)),
    ("cycle_smooth", Effect::cycle(1..256, LAP).smooth()),
    ("cycle_8_entries", Effect::cycle(4..12, LAP)),
    ("ramp", Effect::ramp(&FIRE).on(1..256)),
    ("ramp_listed", Effect::ramp(&FIRE).on_entries(&[9, 2, 14, 5])),
    ("hide", Effect::hide().amount(PART)),
    ("ghost", Effect::ghost()),
    ("solid", Effect::solid()),
];

/// Random colours with the awkward ones among them: transparent, both blacks, and blend flags.
pub fn original(seed: u32) -> [Color; 256] {
    let mut colors = random(seed);
    colors.iter_mut().step_by(3).for_each(|color| color.0 |= 0x8000);
    [colors[0], colors[5], colors[10]] = [Color::TRANSPARENT, Color::BLACK, Color::NEAR_BLACK];
    colors
}
