//! Uses most of RAM as stack, then recurses without end in the way that a button picks.

#![no_std]
#![no_main]
#![feature(asm_experimental_arch)]
#![allow(unsafe_code)]

use core::fmt::{self, Display};
use core::hint::black_box;

use clutch::{Buttons, Console, Port};

clutch::entry!(main);

const ENDLESS: u32 = u32::MAX;

fn main() {
    let mut console = Console::take();
    black_box(roomy as fn(u32) -> u32)(0);
    clutch::println!("{} {}", direct(black_box(10_000)), even(black_box(10_001)));
    clutch::println!("clutch: ready");
    loop {
        match console.pad(Port::One).buttons() {
            Buttons::CROSS => _ = black_box(direct(black_box(ENDLESS))),
            Buttons::CIRCLE => _ = black_box(even(black_box(ENDLESS))),
            Buttons::SQUARE => _ = black_box(by_pointer(black_box(ENDLESS))),
            Buttons::TRIANGLE => _ = black_box(black_box(roomy as fn(u32) -> u32)(1)),
            Buttons::START => clutch::println!("{Mirror}"),
            Buttons::SELECT => _ = black_box(branches_first(black_box(ENDLESS))),
            // SAFETY: it only takes stack.
            Buttons::L1 => unsafe { loops_first() },
            _ => console.frame().present(),
        }
    }
}

#[inline(never)]
fn direct(depth: u32) -> u32 {
    if depth == 0 {
        return 0;
    }
    black_box(direct(depth - 1)) + depth
}

/// Its frame is made in a branch's delay slot, or just before one.
#[inline(never)]
fn branches_first(depth: u32) -> u32 {
    if depth == 0 {
        return 1;
    }
    branches_first(branches_first(depth - 1) >> 1) / 3
}

#[inline(never)]
fn even(depth: u32) -> bool {
    depth == 0 || black_box(odd(depth - 1))
}

#[inline(never)]
fn odd(depth: u32) -> bool {
    depth != 0 && black_box(even(depth - 1))
}

fn by_pointer(depth: u32) -> u32 {
    black_box(black_box(by_pointer as fn(u32) -> u32)(depth - 1))
}

/// It fits once. A second frame would leap from the stack into the code.
fn roomy(again: u32) -> u32 {
    let mut bytes = [0xEE_u8; 1_000_000];
    if again > 0 {
        black_box(roomy as fn(u32) -> u32)(again - 1);
    }
    black_box(&mut bytes)[9].into()
}

// A loop comes back to its second instruction, so its start cannot move.
core::arch::global_asm!(
    "
    .set push
    .set noreorder
    .globl loops_first
    .type loops_first, @function
loops_first:
    li    $8, 2
1:  bnez  $8, 1b
    addiu $8, $8, -1
    addiu $29, $29, -256
    sw    $31, 16($29)
    jal   loops_first
    nop
    break
    .size loops_first, . - loops_first
    .set pop
    "
);

extern "C" {
    fn loops_first();
}

struct Mirror;

impl Display for Mirror {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", black_box(self))
    }
}
