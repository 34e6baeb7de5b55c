//! Refuses calls that cannot fit the stack, and checks it at run time where the build cannot know.

use super::detour::{moved_branch, Detours};
use crate::code::Code;
use crate::elf::Symbols;
use crate::instruction::function::SLT;
use crate::instruction::opcode::{BNE, LUI, ORI};
use crate::instruction::register::{SP, T9};
use crate::instruction::Instruction;
use crate::stack::{CallGraph, Overflow, Stack};

/// What is kept free beneath every chain of calls, for the BIOS's text output and, beneath that, for the quick half
/// of the interrupt handler.
const RESERVED_BYTES: u32 = 1024 + 256;
/// A function is large if it takes more than this part of the stack that the known calls leave.
const LARGE_PART: u32 = 16;
/// The most that one check adds to the image.
const CHECK_BYTES: u32 = 48;
/// How far back a branch reaches, less the length of a check.
const BRANCH_REACH: u32 = 128 * 1024 - CHECK_BYTES;

pub(super) fn add(
    detours: &mut Detours,
    graph: &CallGraph,
    symbols: &Symbols,
) -> Result<(), Overflow> {
    let address = |name| symbols.named(name).map_or(0, |symbol| symbol.address);
    let top = address("__stack_top");
    let spare = top.saturating_sub(detours.end()).saturating_sub(graph.greatest_depth());
    // The renderer's inner functions run too often, and fill the instruction cache.
    let hot = address("__clutch_hot_start")..address("__clutch_hot_end");
    let unknown = graph.unknown(spare / LARGE_PART, |entry| hot.contains(&entry));

    // Where a function's start will not move, only its direct calls can be checked.
    let (entries, is_fixed) = (unknown.entries, |entry| prologue(detours, entry).is_none());
    let fixed = entries.iter().filter(|&&(entry, _)| is_fixed(entry));
    let unchecked = fixed.map(|&(_, depth)| depth).fold(unknown.unchecked, u32::max);
    let bottom = detours.end() + entries.len() as u32 * CHECK_BYTES + RESERVED_BYTES;

    graph.fit(Stack::Main, top.saturating_sub(bottom), unchecked)?;
    if let Some(stack) = symbols.named("__clutch_interrupt_stack") {
        graph.fit(Stack::Interrupt, stack.size, 0)?;
    }

    let crash = address("__clutch_stack_overflow");
    let mut exit = crash;
    for (entry, depth) in entries {
        if detours.end().wrapping_sub(exit) > BRANCH_REACH {
            exit = detours.end();
            detours.append(&[Instruction::jump(crash), Instruction::NOP]);
        }
        check(detours, entry, bottom + unchecked + depth, exit);
    }
    Ok(())
}

/// The end of the instructions that make way for a check, and what does their work after it. The first of those
/// runs in the delay slot of the check's branch.
fn prologue(detours: &Detours, entry: u32) -> Option<(u32, Vec<Instruction>)> {
    let (second, third, fourth) = (entry + 4, entry + 8, entry + 12);
    if let Some(run) = detours.straight(entry..third) {
        return Some((third, vec![run[0], Instruction::jump(third), run[1]]));
    }
    let (end, first, at) = match detours.code().branch_before(second) {
        Some(_) => (third, Instruction::NOP, entry),
        None => (fourth, detours.code().get(entry)?, second),
    };
    let [.., branch, slot] = detours.movable(entry..end)?[..] else { return None };
    let rest = moved_branch(at, branch, slot).filter(|_| !branch.is_call())?;
    Some((end, [vec![first], rest].concat()))
}

/// Where the function at `entry` goes on after its check, if it has one that comes back to one place.
pub(crate) fn after_check(code: &Code, entry: u32) -> Option<u32> {
    let detour = code.get(entry)?.branch(entry)?.target()?;
    // The jump back follows the comparison and the first instruction that made way.
    let third = entry + 8;
    (code.get(detour + 16)? == Instruction::jump(third)).then_some(third)
}

/// Has the function at `entry` go to `exit` if the stack pointer is below `limit`. Any other stack, such as the
/// interrupt handler's, passes: as a signed number it is above the limit.
fn check(detours: &mut Detours, entry: u32, limit: u32, exit: u32) {
    // No function takes an argument in t9.
    let high = Instruction::with_immediate(LUI, T9, 0, limit >> 16);
    let comparison = |start: u32| {
        let delay_slot = start + 12;
        [
            Instruction::with_immediate(ORI, T9, T9, limit),
            Instruction::with_registers(SLT, T9, SP, T9),
            Instruction::with_immediate(BNE, 0, T9, exit.wrapping_sub(delay_slot) >> 2),
        ]
    };
    let start = detours.end();
    if let Some((end, prologue)) = prologue(detours, entry) {
        detours.divert(entry..end, high, &[&comparison(start)[..], &prologue].concat());
    } else {
        let onward = [Instruction::NOP, Instruction::jump(entry), Instruction::NOP];
        detours.intercept(entry, &[&[high][..], &comparison(start + 4), &onward].concat());
    }
}
