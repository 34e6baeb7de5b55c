//! Writes and reads rectangles of awkward sizes, from aligned and unaligned buffers.

#![no_std]
#![no_main]

use base_programs::noise;
use clutch::{Error, Gpu, Rect, VramError};

clutch::entry!(main);

const LEN: usize = 2 * 1024 * 41;

#[repr(align(4))]
struct Bytes([u8; LEN]);

fn main() -> Result<(), Error> {
    let mut gpu = Gpu::new();
    let (mut sent, mut read) = (Bytes([0; LEN]), Bytes([0; LEN]));
    let mut seed = 0;
    let mut round_trip = |rect: Rect, skip: usize| {
        seed += 1;
        let len = 2 * rect.area();
        let sent = &mut sent.0[skip..][..len];
        for (index, cell) in sent.chunks_mut(2).enumerate() {
            cell.copy_from_slice(&noise(seed, index).to_le_bytes());
        }
        gpu.load_image(rect, sent)?;
        read.0[..len + 8].fill(0xEE);
        gpu.store_image(rect, &mut read.0[skip..][..len])?;
        assert!(read.0[skip..][..len] == *sent, "{rect} read back wrongly");
        assert!(read.0[skip + len..len + 8].iter().chain(&read.0[..skip]).all(|&b| b == 0xEE));
        clutch::println!("rect {} {} {} {}", rect.x, rect.y, rect.width, rect.height);
        Ok::<(), Error>(())
    };
    for (row, skip) in (0..).zip([0, 2, 1]) {
        let mut x = 1;
        for (width, height) in
            [(1, 1), (2, 1), (1, 3), (31, 1), (32, 1), (33, 1), (34, 1), (7, 9), (13, 5), (99, 99)]
        {
            round_trip(Rect::new(x, 1 + 101 * row, width, height), skip)?;
            x += width + 1;
        }
    }
    round_trip(Rect::new(0, 400, 1024, 40), 0)?;
    round_trip(Rect::new(0, 450, 16, 5), 0)?;
    round_trip(Rect::new(20, 450, 3, 16), 0)?;
    round_trip(Rect::new(30, 450, 3, 17), 0)?;
    round_trip(Rect::new(1023, 0, 1, 399), 0)?;
    round_trip(Rect::new(1021, 511, 3, 1), 0)?;

    for (x, y, width, height) in [
        (0, 0, 0, 1),
        (0, 0, 1, 0),
        (1023, 0, 2, 1),
        (0, 511, 1, 2),
        (65535, 0, 2, 1),
        (0, 512, 2, 1),
    ] {
        let rect = Rect::new(x, y, width, height);
        assert_eq!(gpu.load_image(rect, &[1u16; 2]), Err(VramError::BadRect.into()));
        assert_eq!(gpu.store_image(rect, &mut [0u16; 2]), Err(VramError::BadRect.into()));
    }
    let three = Rect::new(1021, 511, 3, 1);
    assert_eq!(gpu.load_image(three, &[1u16; 2]), Err(Error::WrongLength));
    assert_eq!(gpu.load_image(three, &[1u16; 5]), Err(Error::WrongLength));
    assert_eq!(gpu.store_image(three, &mut [0u16; 2]), Err(Error::WrongLength));
    gpu.store_image(three, &mut [0u32; 2])?;
    // The host looks at how this last one was asked for.
    gpu.store_image(Rect::new(30, 450, 3, 17), &mut [0u32; 26])
}
