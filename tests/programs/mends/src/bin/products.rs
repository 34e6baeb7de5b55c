//! Multiplies and divides back to back.

#![no_std]
#![no_main]

use core::hint::black_box;

clutch::entry!(main);

fn main() {
    for seed in 1..=8 {
        clutch::println!(
            "{}",
            mix(black_box([seed * 0x0123_4567, 0x7654_3210 - seed, seed + 90, -77]))
        );
    }
}

#[inline(never)]
fn mix([a, b, c, d]: [i32; 4]) -> i64 {
    let wide = |x: i32, y: i32| i64::from(x) * i64::from(y);
    let products = wide(a, b) + wide(a, c) - wide(b, d) + wide(c, d);
    products ^ i64::from((a / c).wrapping_mul(b % d).wrapping_mul(a).wrapping_mul(d))
}
