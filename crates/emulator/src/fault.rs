//! What a console would not survive, as Mednafen's warnings tell it. They need no help from the program.

use std::fmt;
use std::ops::Range;

use crate::machine::header;
use crate::rom::{CAUSE, EPC};
use crate::Snapshot;

const EXCEPTION: &str = "[CPU] Exception ";
const ACCESS: &str = "[MEM] Unknown ";

/// The second and third expansion regions, where BIOSes write their progress. Mednafen warns of them too.
const EXPANSION_PORTS: [Range<u32>; 2] = [0x1F80_2000..0x1F80_4000, 0x1FA0_0000..0x1FA0_0004];

/// The code of a `break` instruction's exception, of which Mednafen gives no warning.
const BREAK: u32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Exception {
        code: u32,
        pc: u32,
    },
    /// A bus error on a console, which Mednafen lets pass.
    Unmapped {
        is_write: bool,
        address: u32,
    },
}

impl Fault {
    /// The fault that `line` warns of, and what the program had printed of a line of its own before that.
    pub fn in_line(line: &str) -> Option<(&str, Self)> {
        if let Some((before, warning)) = line.split_once(EXCEPTION) {
            let (code, pc) = (number_after(warning, "(0x")?, number_after(warning, "@ PC=0x")?);
            return Some((before, Self::Exception { code, pc }));
        }
        let (before, warning) = line.split_once(ACCESS)?;
        let is_write = warning.starts_with("write");
        let address = number_after(warning, if is_write { " to " } else { " from " })?;
        let is_port = EXPANSION_PORTS.iter().any(|ports| ports.contains(&address));
        (!is_port).then_some((before, Self::Unmapped { is_write, address }))
    }

    /// The CPU's last exception, if that was a `break`.
    pub fn last_break(state: &Snapshot) -> Option<Self> {
        let cause = state.system_register(CAUSE);
        // In a branch delay slot, the CPU reports the branch.
        let pc = state.system_register(EPC).wrapping_add(cause >> 31 << 2);
        (cause >> 2 & 31 == BREAK).then_some(Self::Exception { code: BREAK, pc })
    }
}

/// A line for a fault's report, if the stack has run down into the program or out of the bottom of RAM.
pub(crate) fn stack_overflow(exe: &[u8], state: &Snapshot) -> Option<String> {
    /// A stack that starts in KSEG0 cannot run further than this in the frames before it is stopped.
    const LOWEST: u32 = 0x4000_0000;
    let program = header(exe).ok()?;
    let (pointer, end) = (state.stack_pointer(), program.address + program.size as u32);
    (LOWEST..end).contains(&pointer).then(|| {
        "The stack has run into the program: it has probably overflowed, by runaway recursion or a huge local."
            .into()
    })
}

fn number_after(text: &str, label: &str) -> Option<u32> {
    let digits = text.split_once(label)?.1.split(|c: char| !c.is_ascii_hexdigit()).next()?;
    u32::from_str_radix(digits, 16).ok()
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Exception { code, pc } => {
                let cause = match code {
                    4 => "misaligned read",
                    5 => "misaligned write",
                    BREAK => "break",
                    11 => "coprocessor is off",
                    12 => "arithmetic overflow",
                    _ => "bad instruction",
                };
                write!(f, "CPU exception: {cause} at pc {pc:#010x}")
            }
            Self::Unmapped { is_write, address } => {
                let access = if is_write { "write to" } else { "read from" };
                write!(f, "a {access} unmapped memory, at physical address {address:#010x}")
            }
        }
    }
}
