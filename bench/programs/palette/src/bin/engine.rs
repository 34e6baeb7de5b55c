//! The engine's work in a frame, on many palettes.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::math::Fixed;
use clutch::palette::apply;
use clutch::{Color, Console, Effect, Error, Family, Palette, Palettes, Time, Tween};
use test_support::effects::original;

clutch::entry!(main);

type Engine = Palettes<'static, 64, 4096>;

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    let engine = &mut Engine::new();
    with(console, engine, (16, 256, 0), |console, engine, made| {
        fade(console, engine, made, "fade_16x256", 13)?;
        fade(console, engine, made, "fade_16x256_half", 16)
    })?;
    with(console, engine, (64, 16, 0), |console, engine, made| {
        report("idle_64x16", frame(console, engine), "cycles");
        fade(console, engine, made, "fade_64x16", 13)?;
        flashes(console, engine, &made[..20])?;
        one_cycling(console, engine, made[40])
    })?;
    with(console, engine, (42, 16, 5), |console, engine, made| {
        fade(console, engine, made, "fade_42x16_six_rows", 13)
    })?;
    landscape(console)?;
    with(console, engine, (1, 16, 15), |console, engine, made| {
        engine.set_family(made[0], black_box(Family::hues(15)))?;
        report("family_15_hues_1x16", frame(console, engine), "cycles");
        let opposite = |colors: &mut [Color]| Effect::hue(180).apply(colors);
        check(console, made[0], 0, 8, opposite)
    })
}

/// Runs `work` on `count` palettes of `width` entries, placed by the allocator.
fn with(
    console: &mut Console,
    engine: &mut Engine,
    (count, width, spare_rows): (usize, usize, u16),
    work: impl FnOnce(&mut Console, &mut Engine, &[Palette]) -> Result<(), Error>,
) -> Result<(), Error> {
    let made = &mut [Palette::ALL; 64][..count];
    for (seed, palette) in (0..).zip(made.iter_mut()) {
        *palette =
            engine.create(console.vram(), &original(black_box(seed))[..width], spare_rows)?;
    }
    engine.upload(console);
    work(console, engine, made)?;
    made.iter().for_each(|&palette| engine.destroy(console.vram(), palette));
    Ok(())
}

fn frame(console: &mut Console, engine: &mut Engine) -> u32 {
    let delta = console.video_mode().frame_time();
    cold_cycles(console, |console| {
        engine.update(delta);
        engine.upload(console);
    })
}

/// Fades every palette `level` 32nds of the way to black.
fn fade(
    console: &mut Console,
    engine: &mut Engine,
    made: &[Palette],
    name: &str,
    level: u16,
) -> Result<(), Error> {
    let effect = black_box(Effect::fade(Color::BLACK).amount(Fixed::ratio(level.into(), 32)));
    let cycles = cold_cycles(console, |console| {
        engine.set(Palette::ALL, 0, effect);
        engine.update(Time::ZERO);
        engine.upload(console);
    });
    let faded = |Color(word)| {
        let channel = |shift: u16| {
            let sum = (word >> shift & 31) * (32 - level);
            ((sum + 16) / 32) << shift
        };
        match channel(0) | channel(5) | channel(10) | word & 0x8000 {
            _ if word == 0 => Color::TRANSPARENT,
            0 => Color::NEAR_BLACK,
            word => Color(word),
        }
    };
    for (seed, &palette) in (0..).zip(made) {
        check(console, palette, seed, u16::MAX, |row| row.iter_mut().for_each(|c| *c = faded(*c)))?;
    }
    report(name, cycles, "cycles");
    engine.clear(Palette::ALL, 0);
    engine.upload(console);
    Ok(())
}

/// A frame in which each of `made` takes a step of its own flash, as when many enemies are hit.
fn flashes(console: &mut Console, engine: &mut Engine, made: &[Palette]) -> Result<(), Error> {
    let flash = black_box(Effect::flash(Color::WHITE, Time::millis(300)));
    made.iter().for_each(|&palette| engine.set(palette, 0, flash));
    report("flash_20_of_64x16", frame(console, engine), "cycles");
    let elapsed = console.video_mode().frame_time();
    for (seed, &palette) in (0..).zip(made) {
        check(console, palette, seed, 0, |row| apply(&[flash], elapsed, row))?;
        engine.clear(palette, 0);
    }
    engine.update(Time::ZERO);
    engine.upload(console);
    Ok(())
}

/// A frame in which the one moving effect stays on its step, and one in which it takes the next.
fn one_cycling(console: &mut Console, engine: &mut Engine, palette: Palette) -> Result<(), Error> {
    let lap = Time::from_ticks(8 * 2 * console.video_mode().frame_time().ticks());
    engine.set(palette, 0, black_box(Effect::cycle(1..9, Tween::looped(lap))));
    report("waiting_1_of_64x16", frame(console, engine), "cycles");
    report("cycle_1_of_64x16", frame(console, engine), "cycles");
    let step = Effect::cycle(1..9, Tween::STILL).amount(Fixed::ratio(1, 8));
    check(console, palette, 40, 0, |row| step.apply(row))
}

/// A blended sequence and eight smooth cycles, all on one wide palette.
fn landscape(console: &mut Console) -> Result<(), Error> {
    let (dusk, night) = (original(1), original(2));
    let keys: [&[Color]; 2] = [&dusk, &night];
    let lap = Tween::looped(Time::millis(130));
    let effects: [Effect; 9] = black_box(core::array::from_fn(|layer| match layer {
        0 => Effect::sequence(&keys, Tween::looped(Time::millis(40))).smooth(),
        _ => Effect::cycle(16 * layer..16 * layer + 8 * (1 + layer % 2), lap).smooth(),
    }));
    let mut engine = Palettes::<1, 256, 9>::new();
    let palette = engine.create(console.vram(), &original(0), 0)?;
    (0..).zip(effects).for_each(|(layer, effect)| engine.set(palette, layer, effect));
    let cycles = cold_cycles(console, |console| {
        engine.update(Time::millis(20));
        engine.upload(console);
    });
    report("sequence_and_8_cycles_1x256", cycles, "cycles");
    check(console, palette, 0, 0, |row| apply(&effects, Time::millis(20), row))
}

/// Checks that `row` of `palette` is what `change` makes of the original from `seed`.
fn check(
    console: &mut Console,
    palette: Palette,
    seed: u32,
    row: u16,
    change: impl Fn(&mut [Color]),
) -> Result<(), Error> {
    let width = palette.clut().entries().into();
    let (shown, expected) = (&mut [Color(0); 256][..width], &mut original(seed)[..width]);
    console.gpu().store_image(palette.row(row).rect(), shown)?;
    change(expected);
    assert!(shown == expected);
    Ok(())
}
