//! The main job.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::math::Rng;
use clutch::{Clut, Color, Console, Depth, Error, Order};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    family(console, "family_1x16", Depth::Four, 1, 1)?;
    family(console, "family_64x16", Depth::Four, 64, 1)?;
    family(console, "family_1x256", Depth::Eight, 1, 1)?;
    family(console, "family_16x256", Depth::Eight, 16, 1)?;
    family(console, "family_64x16_scattered", Depth::Four, 64, 2)
}

/// Times `count` CLUTs, taking every `stride`th that the allocator gives.
fn family(
    console: &mut Console,
    name: &str,
    depth: Depth,
    count: usize,
    stride: usize,
) -> Result<(), Error> {
    let mut colors = [Color(0); 256];
    let colors = &mut colors[..depth.entries().into()];
    let mut allocated = [Clut::NONE; 128];
    let allocated = &mut allocated[..count * stride];
    for clut in allocated.iter_mut() {
        *clut = console.vram().allocate_clut(depth, 5)?;
        fill(colors, *clut);
        console.gpu().load_image(clut.rect(), colors)?;
    }
    let cluts: [Clut; 64] = core::array::from_fn(|index| allocated[index % count * stride]);
    let cluts = black_box(&cluts[..count]);

    let cycles = match *cluts {
        [only] => mean_cycles(console, |console| assert!(console.permute(only).is_ok())),
        _ => mean_cycles(console, |console| assert!(console.permute_all(cluts).is_ok())),
    };

    let mut read = [Color(0); 256];
    let read = &mut read[..colors.len()];
    for &clut in cluts {
        fill(colors, clut);
        for order in Order::ALL {
            console.gpu().store_image(clut.looks()[order].rect(), read)?;
            assert!(read.iter().zip(&*colors).all(|(&got, &from)| got == reordered(from, order)));
        }
    }
    allocated.iter().for_each(|clut| console.vram().free(clut.family_rect()));
    report(name, cycles, "cycles");
    Ok(())
}

/// Mednafen moves DMA on every 128 cycles, so one run's time depends on when it starts.
fn mean_cycles(console: &mut Console, work: impl Fn(&mut Console)) -> u32 {
    const RUNS: u32 = 64;
    let mut rng = Rng::new(9);
    let run = |_| {
        (0..rng.below(128)).for_each(|step| _ = black_box(step));
        cold_cycles(console, &work)
    };
    (0..RUNS).map(run).sum::<u32>().div_ceil(RUNS)
}

fn fill(colors: &mut [Color], clut: Clut) {
    let mut rng = Rng::new(u32::from(clut.id()) + u32::from(clut.entries()));
    colors.fill_with(|| Color(rng.bits() as u16));
}

fn reordered(color: Color, order: Order) -> Color {
    let [red, green, blue] = color.channels();
    let channel = |field: usize| match order.name().as_bytes()[field] {
        b'R' => red,
        b'G' => green,
        _ => blue,
    };
    Color(Color::new(channel(0), channel(1), channel(2)).0 | color.0 & 0x8000)
}
