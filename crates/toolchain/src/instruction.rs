//! As much of the R3000's instruction set as the hazard scan needs.

/// One instruction word.
#[derive(Clone, Copy)]
pub(crate) struct Instruction(pub u32);

/// Where execution can go after a branch's delay slot.
pub(crate) enum Branch {
    /// To the address, or onward.
    Conditional(u32),
    /// To the address.
    Always(u32),
    /// To an address in a register.
    Indirect,
}

const SPECIAL: u32 = 0x00;
const REGIMM: u32 = 0x01;
const BEQ: u32 = 0x04;
const COP0: u32 = 0x10;
const COP2: u32 = 0x12;

impl Instruction {
    fn opcode(self) -> u32 {
        self.0 >> 26
    }

    fn rs(self) -> u32 {
        self.0 >> 21 & 31
    }

    fn rt(self) -> u32 {
        self.0 >> 16 & 31
    }

    fn function(self) -> u32 {
        self.0 & 63
    }

    /// The register that this instruction fills one instruction late.
    pub fn delayed_result(self) -> Option<u32> {
        let is_load = matches!((self.opcode(), self.rs()), (0x20..=0x26, _) | (COP0 | COP2, 0 | 2));
        (is_load && self.rt() != 0).then_some(self.rt())
    }

    /// Whether this instruction would see the old value of a register that is still being loaded.
    pub fn reads(self, register: u32) -> bool {
        let (reads_rs, reads_rt) = match self.opcode() {
            SPECIAL => match self.function() {
                // Shifts by a constant.
                0x00..=0x03 => (false, true),
                // jr, jalr, mthi, mtlo.
                0x08 | 0x09 | 0x11 | 0x13 => (true, false),
                // syscall, break, mfhi, mflo.
                0x0C | 0x0D | 0x10 | 0x12 => (false, false),
                _ => (true, true),
            },
            // j, jal, lui.
            0x02 | 0x03 | 0x0F => (false, false),
            // beq, bne, stores.
            0x04 | 0x05 | 0x28..=0x2E => (true, true),
            // Of the coprocessor instructions, mtc and ctc read a register.
            0x10..=0x13 => (false, matches!(self.rs(), 4 | 6)),
            // lwl and lwr are here too: they merge into rt, but the CPU forwards a pending load to them.
            _ => (true, false),
        };
        reads_rs && self.rs() == register || reads_rt && self.rt() == register
    }

    pub fn is_gte_command(self) -> bool {
        self.opcode() == COP2 && self.rs() >= 16
    }

    /// Where this instruction leads from `address`, if it is a branch or a jump.
    pub fn branch(self, address: u32) -> Option<Branch> {
        let slot = address.wrapping_add(4);
        let relative = slot.wrapping_add_signed(i32::from(self.0 as i16) * 4);
        match self.opcode() {
            SPECIAL if matches!(self.function(), 0x08 | 0x09) => Some(Branch::Indirect),
            0x02 | 0x03 => Some(Branch::Always(slot & 0xF000_0000 | (self.0 & 0x03FF_FFFF) << 2)),
            BEQ if self.rs() == self.rt() => Some(Branch::Always(relative)),
            REGIMM | BEQ..=0x07 => Some(Branch::Conditional(relative)),
            _ => None,
        }
    }
}
