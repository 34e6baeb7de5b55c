//! The main job, and plain transfers.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::math::Rng;
use clutch::{Art, Clut, Color, Console, Depth, Error, Order, Rect, Static};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
    family(console, "family_1x16", Depth::Four, 1, 1)?;
    family(console, "family_64x16", Depth::Four, 64, 1)?;
    family(console, "family_1x256", Depth::Eight, 1, 1)?;
    family(console, "family_16x256", Depth::Eight, 16, 1)?;
    family(console, "family_64x16_scattered", Depth::Four, 64, 2)?;
    transfers(console)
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

fn transfers(console: &mut Console) -> Result<(), Error> {
    const CELLS: usize = 128 * 256;
    #[repr(align(4))]
    struct Cells([u16; CELLS]);
    static BUFFERS: Static<[Cells; 2]> = Static::new([Cells([0; CELLS]), Cells([0; CELLS])]);
    let [Cells(sent), Cells(read)] = BUFFERS.take().ok_or(Error::Other("no buffers"))?;
    let mut rng = Rng::new(1);
    sent.fill_with(|| rng.bits() as u16);

    for (size, rect, skip) in [
        ("64k", Rect::new(512, 0, 128, 256), 0),
        ("7x7", Rect::new(513, 3, 7, 7), 0),
        ("8k_unaligned", Rect::new(512, 0, 64, 64), 1),
    ] {
        let (sent, read) = (&sent[skip..][..rect.area()], &mut read[skip..][..rect.area()]);
        let up = cold_cycles(console, |c| assert!(c.gpu().load_image(rect, sent).is_ok()));
        let down = cold_cycles(console, |c| assert!(c.gpu().store_image(rect, read).is_ok()));
        assert!(sent == read);
        report(format_args!("load_image_{size}"), up, "cycles");
        report(format_args!("store_image_{size}"), down, "cycles");
    }

    let palette = [Color::WHITE; 16];
    let art = Art::new((32, 32), Depth::Four, &sent[..8 * 32], &palette);
    let before = console.vram().used_bytes();
    let load = |console: &mut Console| assert!(console.load(black_box(&art)).is_ok());
    let first = cold_cycles(console, load);
    (2..300).for_each(|_| load(console));
    let last = cold_cycles(console, load);
    assert!(console.vram().used_bytes() - before == 300 * (512 + 6 * 32));
    report("load_32x32_first", first, "cycles");
    report("load_32x32_300th", last, "cycles");
    Ok(())
}
