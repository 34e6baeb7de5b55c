//! What one function's instructions say about its use of the stack.

use crate::code::Code;
use crate::elf::Symbol;
use crate::instruction::function::{AND, JALR, SLL, SUBU};
use crate::instruction::opcode::{ADDIU, LUI, ORI, SPECIAL};
use crate::instruction::register::SP;

pub(super) struct Function<'a> {
    pub symbol: &'a Symbol,
    /// The bytes of stack that it takes for itself.
    pub frame: u32,
    /// The addresses outside it that it calls or jumps to, and its own if it calls itself.
    pub calls: Vec<u32>,
    pub calls_pointer: bool,
    /// The addresses of code that it may put in a register.
    pub pointers: Vec<u32>,
}

impl<'a> Function<'a> {
    /// `None` for assembly that starts a stack of its own, as the way into the interrupt handler does.
    pub fn read(code: &Code, symbol: &'a Symbol) -> Option<Self> {
        let body = symbol.address..symbol.address.saturating_add(symbol.size);
        let (mut calls, mut calls_pointer) = (Vec::new(), false);
        let (mut highs, mut lows) = (Vec::new(), Vec::new());
        for (address, instruction) in code.between(body.start, body.end) {
            let target = instruction.branch(address).and_then(|branch| branch.target());
            let is_call = |&target: &u32| {
                !body.contains(&target) || target == body.start && instruction.is_call()
            };
            calls.extend(target.filter(is_call));
            calls_pointer |= instruction.function() == Some(JALR);
            match instruction.opcode() {
                LUI if instruction.rt() == SP => return None,
                LUI => highs.push(instruction.0 << 16),
                ADDIU if instruction.rs() != SP && instruction.rs() != 0 => {
                    lows.push(instruction.immediate());
                }
                _ => {}
            }
        }
        for list in [&mut calls, &mut highs] {
            list.sort_unstable();
            list.dedup();
        }
        // The halves of an address may be far apart and pass through the stack, so any two may belong together.
        highs.retain(|high| high >> 22 == body.start >> 22);
        let sums =
            highs.iter().flat_map(|high| lows.iter().map(|&low| high.wrapping_add_signed(low)));
        let pointers = sums.collect();
        let frame = frame(code, body.start, body.end);
        Some(Self { symbol, frame, calls, calls_pointer, pointers })
    }
}

/// The prologue's step down the stack, with the most that aligning it and any later step for a call can add.
fn frame(code: &Code, start: u32, end: u32) -> u32 {
    // A step of over 32 KiB is built in a register first.
    let mut constants = [0u32; 32];
    let (mut steps, mut alignment) = (Vec::new(), 0);
    for (_, it) in code.between(start, end) {
        let (rs, rt) = (constants[it.rs() as usize], constants[it.rt() as usize]);
        let mut set = |register: u32, value| {
            if register != 0 {
                constants[register as usize] = value;
            }
        };
        match (it.opcode(), it.function()) {
            (ADDIU, _) if it.rt() == SP && it.rs() == SP && it.immediate() < 0 => {
                steps.push(it.immediate().unsigned_abs());
            }
            (SPECIAL, Some(SUBU)) if it.rd() == SP && it.rs() == SP => steps.push(rt),
            (SPECIAL, Some(AND)) if it.rd() == SP => alignment = alignment.max(rt.wrapping_neg()),
            (LUI, _) => set(it.rt(), it.0 << 16),
            (ORI, _) => set(it.rt(), rs | it.0 & 0xFFFF),
            (ADDIU, _) => set(it.rt(), rs.wrapping_add_signed(it.immediate())),
            (SPECIAL, Some(SLL)) => set(it.rd(), rt << it.shift()),
            _ => {}
        }
    }
    let Some((prologue, later)) = steps.split_first() else { return 0 };
    prologue.saturating_add(alignment).saturating_add(later.iter().copied().max().unwrap_or(0))
}
