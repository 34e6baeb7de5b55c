//! Must be refused: a local is larger than RAM, in a function that is called only through a pointer.

#![no_std]
#![no_main]

use core::hint::black_box;

clutch::entry!(main);

fn main() {
    black_box(hoard as fn())();
}

fn hoard() {
    black_box(&mut [0u8; 3_000_000]);
}
