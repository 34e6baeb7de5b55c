//! Adds to a linked program what its compiler cannot: room for results that come late, and checks of the stack.
//!
//! No instruction can be inserted, since every address and the debug information are settled. So a few
//! instructions move to a detour, after the image's end, and a jump to it takes their place.

mod delay_slot;
mod detour;
mod hi_lo;
mod stack_check;
#[cfg(test)]
mod tests;

use crate::code::Code;
use crate::elf::{self, Elf, Symbols};
use crate::stack::{CallGraph, Overflow};

pub(crate) use detour::origins;
use detour::Detours;
pub(crate) use stack_check::after_check;

/// Where Clutch's linker script ends the image. Other scripts have no such place.
pub(crate) const DETOURS: &str = "__clutch_detours";

/// What a program is to run on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Machine {
    Console,
    /// An emulator under GDB, which cannot step through a detour. Multiplies need no room there.
    Debugger,
}

/// Where the program's detours start, if it was linked to take any.
pub(crate) fn detours_start(symbols: &Symbols) -> Option<u32> {
    Some(symbols.named(DETOURS)?.address)
}

/// The mended code of a program that is fresh from the linker, or `None` if there is nothing to do.
pub(crate) fn mended(
    file: &Elf,
    symbols: &Symbols,
    machine: Machine,
) -> Result<Option<Code>, Overflow> {
    let code = elf::code(file);
    let is_fresh = |&start: &u32| code.blocks.last().is_some_and(|last| last.end() == start);
    if detours_start(symbols).filter(is_fresh).is_none() {
        return Ok(None);
    }
    let pointers = elf::pointers_into(file, &code);
    let graph = CallGraph::new(&code, symbols, &pointers);
    let labels = symbols.0.iter().map(|symbol| symbol.address);
    let mut detours = Detours::new(code, labels.chain(pointers));
    delay_slot::empty_unsafe(&mut detours);
    if machine == Machine::Console {
        hi_lo::separate(&mut detours);
    }
    stack_check::add(&mut detours, &graph, symbols)?;
    Ok(Some(detours.into_code()))
}
