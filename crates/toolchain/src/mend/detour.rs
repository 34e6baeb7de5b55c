//! Moving instructions out of line.

use std::ops::Range;

use crate::code::Code;
use crate::instruction::function::{JALR, JR};
use crate::instruction::opcode::COP0;
use crate::instruction::register::RA;
use crate::instruction::{Branch, Instruction};

/// A program's code, whose last block takes the detours.
pub(super) struct Detours {
    code: Code,
    /// Every address that may be jumped to, in order.
    targets: Vec<u32>,
}

impl Detours {
    /// `targets` are the addresses that may be jumped to through a register.
    pub fn new(code: Code, targets: impl Iterator<Item = u32>) -> Self {
        let direct = code.all().filter_map(|(address, it)| it.branch(address)?.target());
        let mut targets: Vec<u32> = targets.chain(direct).collect();
        targets.sort_unstable();
        Self { code, targets }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn into_code(self) -> Code {
        self.code
    }

    /// Where the next detour goes.
    pub fn end(&self) -> u32 {
        self.code.blocks.last().map_or(0, |last| last.end())
    }

    /// The instructions of `run`, if it is entered only at its start, and they may move. The system coprocessor's
    /// stay, since what follows them is timed.
    pub fn movable(&self, run: Range<u32>) -> Option<Vec<Instruction>> {
        let instructions: Vec<_> = self.code.between(run.start, run.end).map(|it| it.1).collect();
        let next_target = self.targets.partition_point(|&target| target <= run.start);
        let can_move = 4 * instructions.len() == run.len()
            && self.code.branch_before(run.start).is_none()
            && self.targets.get(next_target).is_none_or(|&target| target >= run.end)
            && instructions.iter().all(|instruction| instruction.opcode() != COP0);
        can_move.then_some(instructions)
    }

    /// As [`movable`](Self::movable), for a run with no branch.
    pub fn straight(&self, run: Range<u32>) -> Option<Vec<Instruction>> {
        self.movable(run).filter(|run| run.iter().all(|it| it.branch(0).is_none()))
    }

    /// Replaces `run` with a jump to `detour`, with `first` in its delay slot. The detour must jump back.
    pub fn divert(&mut self, run: Range<u32>, first: Instruction, detour: &[Instruction]) {
        let is_call = self.code.get(run.start).is_some_and(Instruction::is_call);
        let jump = if is_call { Instruction::call } else { Instruction::jump };
        let mut site = [jump(self.end()), first].into_iter();
        for address in run.clone().step_by(4) {
            self.code.set(address, site.next().unwrap_or(Instruction::NOP));
        }
        self.targets.insert(self.targets.partition_point(|&target| target < run.end), run.end);
        self.append(detour);
    }

    /// Sends every call of `entry`, and every jump to it, to `detour`, which must go on there.
    pub fn intercept(&mut self, entry: u32, detour: &[Instruction]) {
        for kind in [Instruction::call, Instruction::jump] {
            let sites = self.code.all().filter(|&(_, instruction)| instruction == kind(entry));
            for address in sites.map(|(address, _)| address).collect::<Vec<_>>() {
                self.code.set(address, kind(self.end()));
            }
        }
        self.append(detour);
    }

    pub fn append(&mut self, instructions: &[Instruction]) {
        if let Some(last) = self.code.blocks.last_mut() {
            last.words.extend(instructions.iter().map(|instruction| instruction.0));
        }
    }
}

/// What does, at the end of a detour, the work of the `branch` at `address` and its delay `slot`. Two instructions
/// run between that slot and the code that comes next. For a call, the way into the detour must set `ra`.
pub(super) fn moved_branch(
    address: u32,
    branch: Instruction,
    slot: Instruction,
) -> Option<Vec<Instruction>> {
    let (jump, nop) = (Instruction::jump, Instruction::NOP);
    match branch.branch(address)? {
        Branch::Always(target) => Some(vec![slot, jump(target), nop]),
        Branch::Conditional(target) if !branch.is_call() => {
            let to_last_jump = Instruction(branch.0 & 0xFFFF_0000 | 3);
            Some(vec![to_last_jump, slot, jump(address + 8), nop, jump(target), nop])
        }
        Branch::Conditional(_) => None,
        Branch::Indirect => {
            // The slot now runs before the register is read.
            let is_plain =
                branch.function() != Some(JALR) || branch.rd() == RA && branch.rs() != RA;
            let onward = Instruction::with_registers(JR, 0, branch.rs(), 0);
            (is_plain && !slot.may_write(branch.rs())).then(|| vec![slot, onward, nop])
        }
    }
}

/// The start of each detour, in order, and the address that leads to it. They all lie from `start` on.
pub(crate) fn origins(code: &Code, start: u32) -> Vec<(u32, u32)> {
    let target = |(at, it): (u32, Instruction)| Some((it.branch(at)?.target()?, at));
    let jumps = code.all().filter(|&(address, _)| address < start).filter_map(target);
    let mut origins: Vec<_> = jumps.filter(|&(target, _)| target >= start).collect();
    origins.sort_unstable();
    origins
}
