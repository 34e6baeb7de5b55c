//! Must be refused: each function fits what the statics leave, but not both at once.

#![no_std]
#![no_main]

use core::hint::black_box;

clutch::entry!(main);

fn main() {
    static BALLAST: clutch::Static<[u8; 1_000_000]> = clutch::Static::new([0; 1_000_000]);
    black_box(BALLAST.take());
    outer();
}

#[inline(never)]
fn outer() {
    black_box(&mut [0u8; 500_000]);
    inner();
}

#[inline(never)]
fn inner() {
    black_box(&mut [0u8; 600_000]);
}
