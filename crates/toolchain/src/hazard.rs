//! Finds instruction sequences that an R3000 or its GTE executes wrongly.

use std::fmt;

use crate::code::{Block, Code, Found};
use crate::instruction::Instruction;

/// How many instructions after an `mfhi` or `mflo` must leave its register alone.
pub(crate) const HI_LO_GAP: u32 = 2;
/// How many instructions a write takes to reach the GTE.
const GTE_WRITE_GAP: u32 = 2;
/// The cycles of the GTE's longest command. No instruction takes less than one.
const LONGEST_GTE_COMMAND: u32 = 44;

/// An instruction that a console would not execute as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hazard {
    /// The address of the instruction whose work is spoilt.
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
    /// A multiply or divide may follow an `mfhi` or `mflo` within two instructions. An interrupt makes the read
    /// run again but does not stop what has started, so the read then gets the later result.
    HiLoOverwritten,
    /// A GTE command is in a delay slot, where an interrupt makes it run twice.
    GteInDelaySlot,
    /// A GTE command may follow a write to the GTE within two instructions, and see the old value.
    GteWriteTooLate,
    /// The GTE may be written to while a command is still reading its registers.
    GteCommandDisturbed,
}

impl Hazard {
    /// Scans the instructions `code`, of which the first is at the address `start`.
    pub fn scan(start: u32, code: &[u32]) -> Vec<Self> {
        Self::in_code(&Code { blocks: vec![Block { start, words: code.to_vec() }] })
    }

    pub(crate) fn in_code(code: &Code) -> Vec<Self> {
        let at = |(address, instruction)| {
            Some(Self { address, kind: HazardKind::at(code, address, instruction)? })
        };
        code.all().filter_map(at).collect()
    }
}

impl HazardKind {
    pub(crate) fn at(code: &Code, address: u32, instruction: Instruction) -> Option<Self> {
        let within = |steps, wanted: &dyn Fn(Instruction) -> bool| {
            code.search(address, steps, wanted, |_| false)
        };
        if let Some(register) = instruction.delayed_result() {
            within(1, &|next| next.reads(register)).map(|found| match found {
                Found::At(reader) => Self::LoadDelay { reader },
                Found::UnknownCode => Self::LoadBeforeUnknownCode,
            })
        } else if instruction.reads_hi_or_lo() {
            within(HI_LO_GAP, &|next| next.overwrites_source_of(instruction))
                .and(Some(Self::HiLoOverwritten))
        } else if instruction.writes_gte() {
            within(GTE_WRITE_GAP, &Instruction::is_gte_command).and(Some(Self::GteWriteTooLate))
        } else if !instruction.is_gte_command() {
            None
        } else if code.branch_before(address).is_some() {
            Some(Self::GteInDelaySlot)
        } else {
            let (writes, waits) = (Instruction::writes_gte, Instruction::waits_for_gte);
            code.search(address, LONGEST_GTE_COMMAND, writes, waits)
                .and(Some(Self::GteCommandDisturbed))
        }
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:08x}: ", self.address)?;
        f.write_str(match self.kind {
            HazardKind::LoadDelay { reader } => {
                return write!(f, "a load's result is read too soon, at {reader:08x}")
            }
            HazardKind::LoadBeforeUnknownCode => {
                "a load is in the delay slot of a jump to unknown code"
            }
            HazardKind::HiLoOverwritten => {
                "a multiply or divide may follow this mfhi or mflo within two instructions"
            }
            HazardKind::GteInDelaySlot => "a GTE command is in a delay slot",
            HazardKind::GteWriteTooLate => {
                "a GTE command may follow this write to the GTE within two instructions"
            }
            HazardKind::GteCommandDisturbed => {
                "a write to the GTE or a return may follow this command before a result is read"
            }
        })
    }
}
