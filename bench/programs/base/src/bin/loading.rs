//! Plain transfers, and finding room for art.

#![no_std]
#![no_main]

use core::hint::black_box;

use bench_support::{cold_cycles, report};
use clutch::art::LargeTim;
use clutch::math::Rng;
use clutch::tim::Tim;
use clutch::{Art, Color, Console, Depth, Error, Rect, Static};

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let console = &mut Console::take();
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

    large_tim(console, sent)?;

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

    let mut worst = 0;
    for _ in 0..300 {
        let (cells, height) = (rng.range(2..17) as u16, rng.range(8..65) as u16);
        let texels = &sent[..usize::from(cells * height)];
        let art = Art::new((4 * cells, height), Depth::Four, texels, &palette);
        worst = worst.max(cold_cycles(console, |console| assert!(console.load(&art).is_ok())));
    }
    report("load_mixed_worst", worst, "cycles");
    Ok(())
}

/// An 8-bit picture of 320×200 without a CLUT, as it would come from the disc.
fn large_tim(console: &mut Console, file: &mut [u16]) -> Result<(), Error> {
    const HEADER: [u16; 10] = [0x10, 0, 1, 0, 12 + 320 * 200, 0, 0, 0, 160, 200];
    file[..HEADER.len()].copy_from_slice(&HEADER);
    let tim = LargeTim(Tim::parse(bytemuck::cast_slice(&file[..HEADER.len() + 160 * 200]))?);
    let mut loaded = Err(Error::Other("nothing was loaded"));
    let cycles = cold_cycles(console, |console| loaded = console.load(black_box(&tim)));
    let picture = loaded?;
    let (_, second) = picture.pieces().nth(1).ok_or(Error::Other("a piece is missing"))?;
    let mut row = [0u16; 32];
    console.gpu().store_image(Rect { height: 1, ..second.rect() }, &mut row)?;
    assert!(row == file[HEADER.len() + 128..][..32]);
    console.free(picture);
    report("load_tim_320x200", cycles, "cycles");
    Ok(())
}
