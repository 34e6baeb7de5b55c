//! Takes back out of a delay slot what the compiler should not have put there.
//!
//! LLVM fills delay slots as if no result came late. That makes code smaller and faster, and is wrong in a few
//! places in a large program.

use super::detour::{moved_branch, Detours};
use crate::hazard::HazardKind::{self, HiLoOverwritten, LoadBeforeUnknownCode, LoadDelay};
use crate::instruction::Instruction;

pub(super) fn empty_unsafe(detours: &mut Detours) {
    let code = detours.code();
    let is_unsafe = |address: u32| {
        let hazard = code.get(address).and_then(|it| HazardKind::at(code, address, it));
        matches!(hazard, Some(LoadDelay { .. } | LoadBeforeUnknownCode | HiLoOverwritten))
    };
    let follows_read = |address: u32| {
        let (read, slot) = (code.get(address.wrapping_sub(4)), code.get(address.wrapping_add(4)));
        read.zip(slot).is_some_and(|(read, slot)| slot.overwrites_source_of(read))
    };
    let branches = code.all().filter(|&(at, it)| it.branch(at).is_some()).map(|(at, _)| at);
    let branches = branches.filter(|&at| is_unsafe(at.wrapping_add(4)) || follows_read(at));
    for address in branches.collect::<Vec<_>>() {
        let run = address..address.saturating_add(8);
        let pair = detours.movable(run.clone());
        if let Some(detour) = pair.and_then(|pair| moved_branch(address, pair[0], pair[1])) {
            detours.divert(run, Instruction::NOP, &detour);
        }
    }
}
