//! Finds instruction sequences that an R3000 executes wrongly.
//!
//! A multiply soon after `mfhi` or `mflo` is not reported. The compiler emits those freely, and psx-spx knows of
//! no case in which the console minds.

use std::fmt;

use crate::instruction::{Branch, Instruction};

/// An instruction that a console would not execute as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hazard {
    /// The address of the load or the GTE command.
    pub address: u32,
    /// What is wrong with it.
    pub kind: HazardKind,
}

/// The kinds of [`Hazard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardKind {
    /// The next instruction reads the loaded register, and gets its old value.
    LoadDelay {
        /// The address of that instruction.
        reader: u32,
    },
    /// A load is in the delay slot of a jump whose target cannot be checked.
    LoadBeforeUnknownCode,
    /// A GTE command is in a delay slot, where an interrupt makes it run twice.
    GteInDelaySlot,
}

impl Hazard {
    /// Scans the instructions `code`, of which the first is at the address `start`.
    pub fn scan(start: u32, code: &[u32]) -> Vec<Self> {
        let fetch = |address: u32| {
            code.get(address.wrapping_sub(start) as usize / 4).copied().map(Instruction)
        };
        let mut hazards = Vec::new();
        for (index, &word) in code.iter().enumerate() {
            let address = start.wrapping_add(index as u32 * 4);
            let (before, after) = (address.wrapping_sub(4), address.wrapping_add(4));
            let branch = fetch(before).and_then(|previous| previous.branch(before));
            let mut report = |kind| hazards.push(Self { address, kind });

            if branch.is_some() && Instruction(word).is_gte_command() {
                report(HazardKind::GteInDelaySlot);
            }
            let Some(register) = Instruction(word).delayed_result() else { continue };
            let successors: &[u32] = match branch {
                None => &[after],
                Some(Branch::Conditional(target)) => &[after, target],
                Some(Branch::Always(target)) => &[target],
                Some(Branch::Indirect) => {
                    report(HazardKind::LoadBeforeUnknownCode);
                    continue;
                }
            };
            for &reader in successors {
                match fetch(reader) {
                    Some(next) if next.reads(register) => report(HazardKind::LoadDelay { reader }),
                    None if reader != after => report(HazardKind::LoadBeforeUnknownCode),
                    _ => {}
                }
            }
        }
        hazards
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}: ", self.address)?;
        match self.kind {
            HazardKind::LoadDelay { reader } => {
                write!(f, "a load's result is read too soon, at {reader:08x}")
            }
            HazardKind::LoadBeforeUnknownCode => {
                f.write_str("a load is in the delay slot of a jump to unknown code")
            }
            HazardKind::GteInDelaySlot => f.write_str("a GTE command is in a delay slot"),
        }
    }
}
