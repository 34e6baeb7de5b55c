//! Enough of a MIPS assembler for the boot ROM. Branches, jumps and loads get a `nop` after them.

/// A register's number.
pub type Register = u32;

pub const ZERO: Register = 0;
pub const A0: Register = 4;
pub const T0: Register = 8;
pub const T1: Register = 9;
pub const T2: Register = 10;
pub const S0: Register = 16;
pub const S1: Register = 17;
pub const S2: Register = 18;
pub const S3: Register = 19;
pub const S4: Register = 20;
pub const K0: Register = 26;
pub const K1: Register = 27;
pub const RA: Register = 31;

/// Code that will sit at a known address.
pub struct Assembler {
    origin: u32,
    words: Vec<u32>,
}

impl Assembler {
    pub fn at(origin: u32) -> Self {
        Self { origin, words: Vec::new() }
    }

    /// The address of the next instruction.
    pub fn here(&self) -> u32 {
        self.origin + 4 * self.words.len() as u32
    }

    pub fn origin(&self) -> u32 {
        self.origin
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// Copies the code into `memory`, whose size is a power of two and which repeats through the address space.
    pub fn write_to(&self, memory: &mut [u8]) {
        let start = self.origin as usize % memory.len();
        for (place, word) in memory[start..].chunks_exact_mut(4).zip(&self.words) {
            place.copy_from_slice(&word.to_le_bytes());
        }
    }

    pub fn word(&mut self, word: u32) -> &mut Self {
        self.words.push(word);
        self
    }

    /// Places text that ends with a zero byte, and returns its address.
    pub fn text(&mut self, text: &str) -> u32 {
        let address = self.here();
        for chunk in [text.as_bytes(), &[0]].concat().chunks(4) {
            self.word(chunk.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        }
        address
    }

    fn immediate(&mut self, opcode: u32, rs: Register, rt: Register, value: u32) -> &mut Self {
        self.word(opcode << 26 | rs << 21 | rt << 16 | value & 0xFFFF)
    }

    pub fn nop(&mut self) -> &mut Self {
        self.word(0)
    }

    /// Loads any constant, in two instructions.
    pub fn set(&mut self, to: Register, value: u32) -> &mut Self {
        self.immediate(0x0F, ZERO, to, value >> 16).immediate(0x0D, to, to, value)
    }

    pub fn add(&mut self, to: Register, from: Register, amount: i16) -> &mut Self {
        self.immediate(0x09, from, to, amount as u32)
    }

    pub fn add_register(&mut self, to: Register, other: Register) -> &mut Self {
        self.word(to << 21 | other << 16 | to << 11 | 0x21)
    }

    pub fn shift_left(&mut self, to: Register, from: Register, bits: u32) -> &mut Self {
        self.word(from << 16 | to << 11 | bits << 6)
    }

    pub fn shift_right(&mut self, to: Register, from: Register, bits: u32) -> &mut Self {
        self.word(from << 16 | to << 11 | bits << 6 | 0x02)
    }

    pub fn load_byte(&mut self, to: Register, address: Register) -> &mut Self {
        self.immediate(0x24, address, to, 0).nop()
    }

    pub fn load(&mut self, to: Register, address: Register, offset: i16) -> &mut Self {
        self.immediate(0x23, address, to, offset as u32).nop()
    }

    pub fn store(&mut self, value: Register, address: Register, offset: i16) -> &mut Self {
        self.immediate(0x2B, address, value, offset as u32)
    }

    /// Stores a constant, by way of `t0` and `t1`.
    pub fn poke(&mut self, address: u32, value: u32) -> &mut Self {
        self.set(T0, address).set(T1, value).store(T1, T0, 0)
    }

    pub fn read_cop0(&mut self, to: Register, number: u32) -> &mut Self {
        self.immediate(0x10, 0, to, number << 11).nop()
    }

    pub fn write_cop0(&mut self, number: u32, from: Register) -> &mut Self {
        self.immediate(0x10, 4, from, number << 11)
    }

    pub fn branch_if_equal(&mut self, a: Register, b: Register, target: u32) -> &mut Self {
        self.branch(0x04, a, b, target)
    }

    pub fn branch_unless_equal(&mut self, a: Register, b: Register, target: u32) -> &mut Self {
        self.branch(0x05, a, b, target)
    }

    fn branch(&mut self, opcode: u32, a: Register, b: Register, target: u32) -> &mut Self {
        self.immediate(opcode, a, b, target.wrapping_sub(self.here() + 4) >> 2).nop()
    }

    /// Jumps within the same 256 MiB.
    pub fn jump(&mut self, target: u32) -> &mut Self {
        self.word(0x02 << 26 | target >> 2 & 0x03FF_FFFF).nop()
    }

    /// Calls within the same 256 MiB.
    pub fn call(&mut self, target: u32) -> &mut Self {
        self.word(0x03 << 26 | target >> 2 & 0x03FF_FFFF).nop()
    }

    pub fn jump_register(&mut self, target: Register) -> &mut Self {
        self.word(target << 21 | 0x08).nop()
    }

    /// Jumps to `target`, with `rfe` in the delay slot.
    pub fn return_from_exception(&mut self, target: Register) -> &mut Self {
        self.word(target << 21 | 0x08).word(0x4200_0010)
    }

    pub fn call_register(&mut self, target: Register) -> &mut Self {
        self.word(target << 21 | RA << 11 | 0x09).nop()
    }

    /// Jumps anywhere in four instructions, by way of `scratch`.
    pub fn jump_far(&mut self, scratch: Register, target: u32) -> &mut Self {
        self.set(scratch, target).jump_register(scratch)
    }
}
