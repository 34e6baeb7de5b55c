//! A sky of planets: each texture is in VRAM once, and only the CLUT row tells its looks apart.

use clutch::math::{Angle, Fixed, Rng};
use clutch::palette::{Ease, Effect, Palettes, Tween};
use clutch::{Art, Blend, Buttons, Console, Error, Frame, Order, Rgb, Texture, Time};

use crate::shell::Shell;
use crate::{assets, ui};

static PLANETS: [(&str, &Art); 5] = [
    ("Rocky", &assets::PLANET_ROCKY),
    ("Ocean", &assets::PLANET_OCEAN),
    ("Ringed", &assets::PLANET_RINGED),
    ("Banded", &assets::PLANET_BANDED),
    ("Molten", &assets::PLANET_MOLTEN),
];

/// How long a planet is shown, and how long it takes to grow into place.
const TURN: Time = Time::millis(2450);
const GROW: Tween = Tween::once(Time::millis(200)).ease(Ease::Out);
const ORBIT: Tween = Tween::looped(Time::seconds(20));
const CENTER: (i32, i32) = (160, 106);
const RADIUS: (i32, i32) = (108, 50);

const TWINKLE: Effect = Effect::cycle(240..256, Tween::looped(Time::seconds(2)));
const SHINE: Effect = Effect::cycle(4..16, Tween::looped(Time::seconds(2))).smooth();

pub fn run(console: &mut Console, shell: &mut Shell) -> Result<(), Error> {
    let sky = console.load(&assets::SKY)?;
    let logo = console.load(&assets::LOGO)?;
    let moon = console.load(&assets::PLANET_MOON)?;
    let far = console.load(&assets::PLANETS_FAR)?;
    let [a, b, c, d, e] = PLANETS.map(|(_, art)| console.load(art));
    let planets = [a?, b?, c?, d?, e?];
    console.permute_all(&[moon.clut(), far.clut()])?;
    console.permute_all(&planets.each_ref().map(Texture::clut))?;

    let mut palettes = Palettes::<2, { 256 + 16 }, 1>::new();
    for (clut, effect) in [(sky.clut(), TWINKLE), (logo.clut(), SHINE)] {
        let palette = palettes.add(console, clut)?;
        palettes.set(palette, 0, effect);
    }

    console.set_background(None);
    let (mut shown, mut is_automatic) = (0, true);
    // The first planet starts full-grown.
    let (mut time, mut shown_for) = (Time::ZERO, GROW.period());
    while let Some(pad) = shell.next_frame(console) {
        time += console.delta();
        shown_for += console.delta();
        is_automatic &= !pad.pressed(Buttons::LEFT | Buttons::RIGHT);
        let due = usize::from(is_automatic && shown_for >= TURN);
        let next = ui::step(shown + due, PLANETS.len(), &pad, Buttons::LEFT, Buttons::RIGHT);
        if next != shown {
            (shown, shown_for) = (next, Time::ZERO);
        }
        palettes.update(console.delta());

        let mut frame = console.frame();
        frame.sprite(&sky, (0, 0), sky.clut());
        for (planet, layer) in [&far[1], &far[0], &moon].into_iter().zip(0..) {
            draw_drifting(&mut frame, planet, layer, time);
        }
        frame.sprite(&logo, (CENTER.0 - i32::from(logo.width()) / 2, CENTER.1 - 5), logo.clut());
        draw_orbit(&mut frame, &planets[shown], ORBIT.at(time), GROW.at(shown_for));
        draw_costs(&mut frame, PLANETS[shown]);
        shell.draw(&mut frame);
        frame.present_after(|gpu| palettes.upload(gpu));
    }

    console.free(sky);
    console.free(far);
    for texture in planets.into_iter().chain([logo, moon]) {
        console.free(texture);
    }
    Ok(())
}

/// Six looks of a small planet, which cross the sky faster and brighter the nearer their `layer`.
fn draw_drifting(frame: &mut Frame, planet: &Texture, layer: u32, time: Time) {
    /// They leave a gap for the logo.
    const LANES: [i32; 6] = [26, 46, 66, 122, 144, 166];
    const LAP: i32 = ui::WIDTH + 64;
    let mut rng = Rng::new(layer + 4);
    let travelled = Tween::looped(Time::seconds(96 >> layer)).at(time);
    let sprite = planet.tint(Rgb::hex(0x505050 + 0x101010 * layer));
    for (index, look) in planet.clut().looks().into_iter().enumerate() {
        let along = (travelled + Fixed::ratio(index as i32, 6) + rng.fixed() / 8).fract();
        let y = LANES[(index * 5 + layer as usize * 2) % 6] + rng.range(0..12);
        frame.sprite(&sprite, (ui::WIDTH - (along * LAP).floor(), y), look);
    }
}

/// The six looks of `planet`, `turned` of the way round their orbit, far ones first.
fn draw_orbit(frame: &mut Frame, planet: &Texture, turned: Fixed, size: Fixed) {
    let mut places = Order::ALL.map(|order| {
        let angle = Angle::turns(turned + Fixed::ratio(order as i32 + 3, 6));
        let x = CENTER.0 + (angle.cos() * RADIUS.0).round();
        (order, (x, CENTER.1 + (angle.sin() * RADIUS.1).round()))
    });
    places.sort_unstable_by_key(|&(_, (_, y))| y);
    // Only the colours of an atmosphere have their blend flag set.
    let sprite = planet.blend(Blend::Add).scale(size).centered();
    for (order, at) in places {
        frame.sprite(&sprite, at, planet.clut().looks()[order]);
    }
    for (order, (x, y)) in places {
        ui::centered(frame, (x, y + i32::from(planet.height()) / 2 + 1), ui::WHITE, order.name());
    }
}

/// The VRAM that the five variants take, beside what five recoloured copies would.
fn draw_costs(frame: &mut Frame, (name, art): (&str, &Art)) {
    const TOP: i32 = ui::BOTTOM - 3 * ui::LINE + 1;
    let rows = 5 * size_of_val(art.palettes) as i32;
    let copies = rows + 5 * size_of_val(art.cells) as i32;
    let (width, height, bits) = (art.width, art.height, art.depth.bits());

    ui::panel(frame, (0, TOP - 3), (ui::WIDTH, ui::HEIGHT));
    frame.text(
        (ui::LEFT, TOP),
        ui::WHITE,
        format_args!("{name}: one {width}x{height} {bits}-bit texture"),
    );
    frame.text((ui::RIGHT - 66, TOP), ui::GOLD, "< >: planet");
    let costs = [("5 CLUT rows", rows, ui::GREEN), ("5 copies", copies, ui::RED)];
    for ((what, bytes, color), y) in costs.into_iter().zip([TOP + ui::LINE, TOP + 2 * ui::LINE]) {
        frame.text((ui::LEFT, y), color, format_args!("{what:11}{bytes:6} bytes"));
        ui::bar(frame, (160, y + 1), (ui::RIGHT - 160, 5), Fixed::ratio(bytes, copies), color);
    }
}
