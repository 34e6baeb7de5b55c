//! Must not link.

#![no_std]
#![no_main]

clutch::entry!(main);

fn main() {
    static BALLAST: clutch::Static<[u8; 1950 * 1024]> = clutch::Static::new([0; 1950 * 1024]);
    core::hint::black_box(BALLAST.take());
}
