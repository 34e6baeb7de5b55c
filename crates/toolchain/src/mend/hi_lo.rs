//! Keeps each multiply and divide two instructions away from the `mfhi` or `mflo` before it.

use std::ops::Range;

use super::Detours;
use crate::hazard::{HazardKind, HI_LO_GAP};
use crate::instruction::Instruction;

/// A read this many instructions past a detour joins it, which costs less than a detour of its own.
const JOINING_DISTANCE: u32 = 3;

/// Mends every pair that a detour can part. The scan reports any other.
pub(super) fn separate(detours: &mut Detours) {
    let reads = detours.code().all().filter(|(_, instruction)| instruction.reads_hi_or_lo());
    for read in reads.map(|(address, _)| address).collect::<Vec<_>>() {
        if !is_unsafe(detours, read) {
            continue;
        }
        // Any two instructions around the gap will do, since each jump fills it.
        let starts = [read, read.wrapping_add(4), read.wrapping_sub(4), read.wrapping_add(8)];
        let runs = starts.map(|start| start..start.saturating_add(8));
        let Some(run) = runs.into_iter().find(|run| detours.straight(run.clone()).is_some()) else {
            continue;
        };
        let run = extended(detours, run);
        let instructions = detours.straight(run.clone()).unwrap_or_default();
        let (first, detour) = spaced(&instructions, run.end, run.start > read);
        detours.divert(run, first, &detour);
    }
}

fn is_unsafe(detours: &Detours, address: u32) -> bool {
    let code = detours.code();
    let hazard = code.get(address).and_then(|it| HazardKind::at(code, address, it));
    hazard == Some(HazardKind::HiLoOverwritten)
}

/// `run`, and the pairs that follow closely, as they do in a matrix product.
fn extended(detours: &Detours, mut run: Range<u32>) -> Range<u32> {
    loop {
        let mut ahead = (0..=JOINING_DISTANCE).map(|step| run.end.wrapping_add(4 * step));
        let end = ahead.find(|&at| is_unsafe(detours, at)).map(|read| read.wrapping_add(8));
        match end.filter(|&end| detours.straight(run.end - 4..end).is_some()) {
            Some(end) => run.end = end,
            None => return run,
        }
    }
}

/// What goes in the delay slot of the jump to the detour, and the detour, which returns to `back`.
/// `follows_read` says that the read is before `run`.
fn spaced(run: &[Instruction], back: u32, follows_read: bool) -> (Instruction, Vec<Instruction>) {
    let mut path = Vec::new();
    if follows_read || run.first().is_some_and(|first| first.is_gte_command()) {
        path.push(Instruction::NOP);
    }
    for (index, &instruction) in run.iter().enumerate() {
        // In the last delay slot, a read would be too near to whatever follows the run.
        let fills_slot = index == run.len() - 1
            && !instruction.reads_hi_or_lo()
            && !instruction.is_gte_command();
        let jump = fills_slot.then_some(Instruction::jump(back));
        let gap = HI_LO_GAP as usize - usize::from(fills_slot);
        while path.iter().rev().take(gap).any(|&read| instruction.overwrites_source_of(read)) {
            path.push(Instruction::NOP);
        }
        path.extend(jump);
        path.push(instruction);
        if index == run.len() - 1 && !fills_slot {
            path.extend([Instruction::jump(back), Instruction::NOP]);
        }
    }
    (path.remove(0), path)
}
