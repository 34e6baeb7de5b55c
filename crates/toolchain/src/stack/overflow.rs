//! What the user is told of a chain of calls that cannot fit.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stack {
    Main,
    Interrupt,
}

/// A chain of calls that takes more stack than there is.
#[derive(Clone, Debug)]
pub struct Overflow {
    pub(super) stack: Stack,
    pub(super) room: u32,
    /// Each function and the bytes of its frame, from the outermost.
    pub(super) chain: Vec<(String, u32)>,
}

impl Overflow {
    pub(super) fn needed(&self) -> u64 {
        self.chain.iter().map(|&(_, frame)| u64::from(frame)).sum()
    }
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (needed, room) = (self.needed(), self.room);
        let stack = match self.stack {
            Stack::Main => "its stack",
            Stack::Interrupt => "the interrupt handler's stack",
        };
        writeln!(
            f,
            "would overflow {stack}: these calls take {needed} bytes, and there are {room}."
        )?;
        for (name, frame) in &self.chain {
            writeln!(f, "{frame:>10}  {name}")?;
        }
        let largest = self.chain.iter().max_by_key(|(_, frame)| frame).map_or("", |(name, _)| name);
        write!(
            f,
            "Shrink the locals of {largest}, which include those of what is inlined into it. A large value is \
             copied when it is moved, so keep it in a `clutch::Static`. "
        )?;
        f.write_str(match self.stack {
            Stack::Main => "The stack is the RAM that code, art and statics leave, so shrinking those helps too",
            Stack::Interrupt => "Or enlarge `__clutch_interrupt_stack`",
        })
    }
}
