//! Starts effects and plays modules.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, evict_instructions, report};
use clutch::math::Fixed;
use clutch::sound::{Module, Voice, VOICES};
use clutch::{Console, Error, Sound};

include!(concat!(env!("OUT_DIR"), "/sounds.rs"));

clutch::entry!(main);

const SECOND: u32 = 33_868_800;

fn main() -> Result<(), Error> {
    let (mut console, sound) = (Console::take(), Sound::new());
    let (mean, worst) = ticks(&mut console, &THEME, 30)?;
    report("module_tick_9_voices", mean, "cycles");
    report("module_tick_9_voices_worst", worst, "cycles");
    #[cfg(imports)]
    {
        let (mean, worst) = ticks(&mut console, &CV_BOSS, 100)?;
        report("module_tick", mean, "cycles");
        report("module_tick_worst", worst, "cycles");
    }
    #[cfg(not(imports))]
    clutch::println!("note: module_tick and module_tick_worst need CLUTCH_IMPORTS");

    let (tick, mut voice) = (console.load(&TICK)?, Voice::default());
    let (volume, pan) = black_box((Fixed::HALF, Fixed::percent(-30)));
    let mut play = |console: &mut Console| {
        console.frame().present();
        let (tick, started) = (&tick, &mut voice);
        let cycles =
            cold_cycles(console, move |_| *started = sound.play(tick.volume(volume).pan(pan)));
        assert!(voice.is_playing());
        cycles
    };
    report("sound_play", (0..20).map(|_| play(&mut console)).sum::<u32>() / 20, "cycles");
    (0..VOICES).for_each(|_| _ = sound.play(&tick));
    report("sound_play_stealing", play(&mut console), "cycles");
    Ok(())
}

/// The mean and the worst cost of a tick, over `seconds` of a module with 50 ticks in each.
fn ticks(console: &mut Console, module: &Module, seconds: u32) -> Result<(u32, u32), Error> {
    let (song, sound) = (console.load(module)?, Sound::new());
    sound.play_music(&song);
    sound.pause();
    // The handler also counts vertical blanks, whether or not there is music.
    let (blanks, _) = interrupted(console, 2);
    sound.resume();
    let (total, worst) = interrupted(console, seconds);
    assert!(sound.beat().is_some_and(|beat| beat != Default::default()));
    console.free(song);
    Ok(((total - blanks / 2 * seconds) / (50 * seconds), worst))
}

/// The cycles that interrupts take in `seconds`, and the most that one does. Each finds the
/// instruction cache emptied.
#[inline(never)]
fn interrupted(console: &Console, seconds: u32) -> (u32, u32) {
    const LEAST: u32 = 150;
    let (mut total, mut worst, mut usual) = (0, 0, [u32::MAX; 2]);
    for _ in 0..seconds * 20 {
        let (stopwatch, mut last, mut empties) = (console.stopwatch(), 0, true);
        while last < SECOND / 20 {
            if empties {
                evict_instructions();
            }
            let now = stopwatch.cycles();
            let usual = &mut usual[usize::from(empties)];
            *usual = (now - last).min(*usual);
            let extra = now - last - *usual;
            (last, empties) = (now, extra > LEAST);
            if empties {
                (total, worst) = (total + extra, worst.max(extra));
                // This loop's own work is kept out of the next turn.
                last = stopwatch.cycles();
            }
        }
    }
    (total, worst)
}
