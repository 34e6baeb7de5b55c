//! Uses a heap in RAM that started full of junk, and then runs out of it.

#![no_std]
#![no_main]

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::hint::black_box;

use clutch::println;

clutch::entry!(main);
clutch::heap!(32 * 1024);

#[repr(align(256))]
struct Aligned(u8);

fn main() {
    drop(black_box(Box::new(0)));
    let idle = clutch::heap_used();

    // Far more than the heap holds passes through it, in pieces that grow, shrink and go in any order.
    let mut lists = BTreeMap::<u32, Vec<u32>>::new();
    for turn in 0..black_box(20_000) {
        let list = lists.entry(turn * 7 % 23).or_default();
        list.push(turn);
        if list.len() > 60 + turn as usize % 50 {
            list.drain(..55);
            list.shrink_to_fit();
        }
    }
    let (sum, aligned) = (lists.values().flatten().sum::<u32>(), black_box(Box::new(Aligned(7))));
    println!("{}", format!("sum {sum}, {} at {}", aligned.0, &raw const *aligned as usize % 256));
    let is_counted = clutch::heap_used() >= idle + 4 * lists.values().map(Vec::len).sum::<usize>();
    drop((lists, aligned));
    println!("counted {is_counted}, leaked {}", clutch::heap_used() - idle);

    let refused = black_box(Vec::<u8>::new()).try_reserve(40_000).is_err();
    let most = black_box(vec![1u8; 30_000]);
    println!("refused {refused}, took {}", most.len());
    black_box(vec![1u8; 5000]);
}
