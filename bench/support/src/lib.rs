//! What the console benchmarks share.

#![no_std]

use core::hint::black_box;

use clutch::math::Rng;
use clutch::{Console, Frame, Texture};

/// Prints a row for the runner.
pub fn report(name: impl core::fmt::Display, value: u32, unit: &str) {
    clutch::println!("bench {name} {value} {unit}");
}

/// The cycles that `work` takes, from a cold instruction cache until the GPU is idle, less the
/// cost of timing nothing.
pub fn cold_cycles(console: &mut Console, mut work: impl FnMut(&mut Console)) -> u32 {
    let overhead = time(console, &mut |_| ());
    time(console, &mut work).saturating_sub(overhead)
}

#[inline(never)]
fn time(console: &mut Console, work: &mut dyn FnMut(&mut Console)) -> u32 {
    console.gpu().wait();
    evict_instructions();
    let stopwatch = console.stopwatch();
    work(console);
    console.gpu().wait();
    stopwatch.cycles()
}

/// Repeats `$work` with no loop, to fill the instruction cache.
#[macro_export]
macro_rules! four_times {
    ($work:expr) => {{
        $work;
        $work;
        $work;
        $work;
    }};
}

/// Runs more than the instruction cache's 4 KiB of straight-line code.
#[inline(never)]
pub fn evict_instructions() {
    four_times!(four_times!(four_times!(four_times!(four_times!(black_box(0u32))))));
    black_box(0u32);
}

/// Keeps the CPU busy in a frame, for a time that goes by the count.
pub type Load = fn(&mut Frame, &Texture, u32);

/// One loop that draws sprites, at four addresses in a row. The interrupt handler costs much more where it
/// and the game's loop share lines of the instruction cache, which any change to a program can bring about.
pub const SPRITE_LOOPS: [Load; 4] = [sprites::<1>, sprites::<2>, sprites::<3>, sprites::<4>];

/// Most are off the screen, so that they fit the packet space, but none is so far off that the loop
/// calls out of itself. The seed keeps the copies apart.
fn sprites<const SEED: u32>(frame: &mut Frame, art: &Texture, count: u32) {
    let mut rng = Rng::new(SEED);
    for _ in 0..count {
        frame.sprite(art, (rng.range(0..960), rng.range(0..480)), art.clut());
    }
}

/// Pushes the interrupt handler out of the cache between its interrupts, as far as any code can.
pub fn thrash(_: &mut Frame, _: &Texture, count: u32) {
    (0..count).for_each(|_| evict_instructions());
}

/// The largest count up to `most` for which 120 frames in a row are neither late nor cut short.
/// `frame` builds and presents one frame of that many things.
pub fn held(console: &mut Console, most: usize, mut frame: impl FnMut(&mut Console, usize)) -> u32 {
    let mut holds = |count: usize, frames: u32| {
        // The first frames follow a pause, or a heavier load.
        (0..2).for_each(|_| frame(console, count));
        let faults = |console: &Console| {
            let stats = console.stats();
            stats.late_frames + stats.overflowed_frames
        };
        let before = faults(console);
        (0..=frames).all(|_| {
            frame(console, count);
            faults(console) == before
        })
    };
    let (mut low, mut high) = (0, most + 1);
    while high - low > 1 {
        let middle = (low + high) / 2;
        *(if holds(middle, 4) { &mut low } else { &mut high }) = middle;
    }
    assert!(low < most, "the benchmark has no room for more than {most}");
    (0..=low).rev().find(|&count| holds(count, 120)).unwrap_or(0) as u32
}

/// How much work the CPU gets done in a second.
#[inline(never)]
pub fn turns(console: &Console) -> u32 {
    let (stopwatch, mut turns) = (console.stopwatch(), 0);
    while stopwatch.cycles() < 33_868_800 {
        evict_instructions();
        turns += 1;
    }
    turns
}

/// Words that make an executable long enough to time, and that a read of it is checked against.
pub const fn ballast<const N: usize>() -> [u32; N] {
    let (mut words, mut at) = ([0; N], 0);
    while at < N {
        words[at] = (at as u32 + 1).wrapping_mul(0x9E37_79B9);
        at += 1;
    }
    words
}
