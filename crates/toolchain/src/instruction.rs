//! As much of the R3000's instruction set as the scan and the mends need.

/// One instruction word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Instruction(pub u32);

/// Where execution can go after a branch's delay slot.
#[derive(Clone, Copy)]
pub(crate) enum Branch {
    /// To the address, or onward.
    Conditional(u32),
    /// To the address.
    Always(u32),
    /// To an address in a register.
    Indirect,
}

/// The major opcodes.
pub(crate) mod opcode {
    pub const SPECIAL: u32 = 0x00;
    pub const REGIMM: u32 = 0x01;
    pub const J: u32 = 0x02;
    pub const JAL: u32 = 0x03;
    pub const BEQ: u32 = 0x04;
    pub const BNE: u32 = 0x05;
    pub const BGTZ: u32 = 0x07;
    pub const ADDIU: u32 = 0x09;
    pub const ORI: u32 = 0x0D;
    pub const LUI: u32 = 0x0F;
    pub const COP0: u32 = 0x10;
    pub const COP2: u32 = 0x12;
    pub const LWC2: u32 = 0x32;
    pub const SWC2: u32 = 0x3A;
}

/// The functions of the `SPECIAL` opcode.
pub(crate) mod function {
    pub const SLL: u32 = 0x00;
    pub const SRA: u32 = 0x03;
    pub const JR: u32 = 0x08;
    pub const JALR: u32 = 0x09;
    pub const SYSCALL: u32 = 0x0C;
    pub const BREAK: u32 = 0x0D;
    pub const MFHI: u32 = 0x10;
    pub const MTHI: u32 = 0x11;
    pub const MFLO: u32 = 0x12;
    pub const MTLO: u32 = 0x13;
    pub const MULT: u32 = 0x18;
    pub const DIVU: u32 = 0x1B;
    pub const SUBU: u32 = 0x23;
    pub const AND: u32 = 0x24;
    pub const SLT: u32 = 0x2A;
}

/// Registers, by their use in a call.
pub(crate) mod register {
    pub const T9: u32 = 25;
    pub const SP: u32 = 29;
    pub const RA: u32 = 31;
}

use function::*;
use opcode::*;

/// What a coprocessor instruction has in place of `rs`.
const MOVE_FROM: u32 = 0;
const CONTROL_FROM: u32 = 2;
const MOVE_TO: u32 = 4;
const CONTROL_TO: u32 = 6;

impl Instruction {
    pub const NOP: Self = Self(0);

    pub fn jump(target: u32) -> Self {
        Self(J << 26 | target >> 2 & 0x03FF_FFFF)
    }

    pub fn call(target: u32) -> Self {
        Self(Self::jump(target).0 | JAL << 26)
    }

    /// An instruction that holds the low half of `value`.
    pub fn with_immediate(opcode: u32, rt: u32, rs: u32, value: u32) -> Self {
        Self(opcode << 26 | rs << 21 | rt << 16 | value & 0xFFFF)
    }

    pub fn with_registers(function: u32, rd: u32, rs: u32, rt: u32) -> Self {
        Self(rs << 21 | rt << 16 | rd << 11 | function)
    }

    pub fn opcode(self) -> u32 {
        self.0 >> 26
    }

    pub fn rs(self) -> u32 {
        self.0 >> 21 & 31
    }

    pub fn rt(self) -> u32 {
        self.0 >> 16 & 31
    }

    pub fn rd(self) -> u32 {
        self.0 >> 11 & 31
    }

    pub fn shift(self) -> u32 {
        self.0 >> 6 & 31
    }

    pub fn immediate(self) -> i32 {
        i32::from(self.0 as i16)
    }

    /// Which `SPECIAL` instruction this is, if it is one.
    pub fn function(self) -> Option<u32> {
        (self.opcode() == SPECIAL).then_some(self.0 & 63)
    }

    /// The register that this instruction fills one instruction late.
    pub fn delayed_result(self) -> Option<u32> {
        let is_load = matches!(
            (self.opcode(), self.rs()),
            (0x20..=0x26, _) | (COP0 | COP2, MOVE_FROM | CONTROL_FROM)
        );
        (is_load && self.rt() != 0).then_some(self.rt())
    }

    /// Whether this instruction would see the old value of a register that is still being loaded.
    pub fn reads(self, register: u32) -> bool {
        let (reads_rs, reads_rt) = match self.opcode() {
            SPECIAL => match self.0 & 63 {
                SLL..=SRA => (false, true),
                JR | JALR | MTHI | MTLO => (true, false),
                SYSCALL | BREAK | MFHI | MFLO => (false, false),
                _ => (true, true),
            },
            J | JAL | LUI => (false, false),
            // The range is the stores.
            BEQ | BNE | 0x28..=0x2E => (true, true),
            COP0..=0x13 => (false, matches!(self.rs(), MOVE_TO | CONTROL_TO)),
            // lwl and lwr are here too: they merge into rt, but the CPU forwards a pending load to them.
            _ => (true, false),
        };
        reads_rs && self.rs() == register || reads_rt && self.rt() == register
    }

    pub fn reads_hi_or_lo(self) -> bool {
        matches!(self.function(), Some(MFHI | MFLO))
    }

    /// Whether this instruction changes what `read`, if that is an `mfhi` or `mflo`, would get.
    pub fn overwrites_source_of(self, read: Self) -> bool {
        matches!(
            (read.function(), self.function()),
            (Some(MFHI), Some(MTHI | MULT..=DIVU)) | (Some(MFLO), Some(MTLO | MULT..=DIVU))
        )
    }

    pub fn is_gte_command(self) -> bool {
        self.opcode() == COP2 && self.rs() >= 16
    }

    pub fn writes_gte(self) -> bool {
        matches!((self.opcode(), self.rs()), (LWC2, _) | (COP2, MOVE_TO | CONTROL_TO))
    }

    /// Whether the CPU stalls here until the GTE has finished its command.
    pub fn waits_for_gte(self) -> bool {
        matches!((self.opcode(), self.rs()), (SWC2, _) | (COP2, MOVE_FROM | CONTROL_FROM | 16..))
    }

    pub fn is_call(self) -> bool {
        // The last are bltzal and bgezal.
        self.opcode() == JAL
            || self.function() == Some(JALR)
            || self.opcode() == REGIMM && self.rt() >> 1 == 8
    }

    /// False if this instruction surely leaves `register` as it is.
    pub fn may_write(self, register: u32) -> bool {
        register == if self.opcode() == SPECIAL { self.rd() } else { self.rt() }
    }

    /// Where this instruction leads from `address`, if it is a branch or a jump.
    pub fn branch(self, address: u32) -> Option<Branch> {
        let slot = address.wrapping_add(4);
        let relative = || slot.wrapping_add_signed(self.immediate() * 4);
        match self.opcode() {
            SPECIAL if matches!(self.0 & 63, JR | JALR) => Some(Branch::Indirect),
            J | JAL => Some(Branch::Always(slot & 0xF000_0000 | (self.0 & 0x03FF_FFFF) << 2)),
            BEQ if self.rs() == self.rt() => Some(Branch::Always(relative())),
            REGIMM | BEQ..=BGTZ => Some(Branch::Conditional(relative())),
            _ => None,
        }
    }
}

impl Branch {
    pub fn target(self) -> Option<u32> {
        match self {
            Self::Conditional(target) | Self::Always(target) => Some(target),
            Self::Indirect => None,
        }
    }
}
