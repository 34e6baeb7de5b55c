//! Has a branch that is in range when LLVM measures it, and out of range once loads have their `nop`.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]

use core::hint::black_box;

clutch::entry!(main);

macro_rules! twenty_times {
    ($work:expr) => { twenty_times!($work, 0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9) };
    ($work:expr, $($each:literal)*) => {{ $(let _ = $each; $work;)* }};
}

fn main() {
    clutch::println!("{} {}", count(black_box(false), &mut 0), count(black_box(true), &mut 0));
}

#[inline(never)]
#[allow(unsafe_code)]
fn count(is_wanted: bool, total: &mut u32) -> u32 {
    if is_wanted {
        // SAFETY: zeros are `nop`, and the pointer is a reference. The `nop`s compile faster than real code would.
        unsafe {
            core::arch::asm!(".space 125600");
            let total = &raw mut *total;
            twenty_times!(twenty_times!(total.write_volatile(total.read_volatile() + 1)));
        }
    }
    black_box(*total)
}
