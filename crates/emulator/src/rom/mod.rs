//! A boot ROM that starts an executable in Mednafen, so that nobody needs Sony's.
//!
//! It has no kernel. `putchar` returns at once, since Mednafen prints the character as the call passes by. Any
//! other BIOS call, and any exception that the program does not handle itself, is reported and halts the CPU.

pub(crate) mod assembler;

use assembler::{Assembler, A0, K0, RA, S0, S1, S2, S3, S4, T0, T1, T2, ZERO};

use crate::{Video, CRASH};

const ROM_BYTES: usize = 512 * 1024;
const RESET: u32 = 0xBFC0_0000;
const SET_UP: u32 = 0xBFC0_0400;
const ROUTINES: u32 = 0xBFC0_1000;
/// Mednafen writes a call to its executable loader here.
const LOADER_CALL: u32 = 0xBFC0_6990;
/// Where Sony's ROMs have `A`, `E` or `J`.
const REGION_LETTER: usize = 0x7_FF52;

/// Code that prints [`STARTED`] and goes on to the program's own entry point.
pub(crate) const ANNOUNCE: u32 = 0xBFC0_0C00;
/// Marks where Mednafen's start-up messages end and the program's output begins.
pub(crate) const STARTED: u8 = 0x02;

pub(crate) const EXCEPTION_VECTOR: u32 = 0x80;
const TABLE_A: u32 = 0xA0;
const TABLE_B: u32 = 0xB0;
const TABLE_C: u32 = 0xC0;
const PUTCHAR: i16 = 0x3D;
pub(crate) const STATUS: u32 = 12;
pub(crate) const CAUSE: u32 = 13;
pub(crate) const EPC: u32 = 14;

/// The ROM image for a program that starts at `entry`.
pub(crate) fn generate(video: Video, entry: u32, interrupt_handler: Assembler) -> Vec<u8> {
    let mut reset = Assembler::at(RESET);
    reset.jump(SET_UP);

    let mut routines = Assembler::at(ROUTINES);
    let printing = Printing::assemble(&mut routines);
    let vectors = handlers(&mut routines, &printing);

    let mut announce = Assembler::at(ANNOUNCE);
    announce.add(A0, ZERO, STARTED.into());
    putchar(&mut announce).jump_far(T0, entry);

    let mut rom = vec![0; ROM_BYTES];
    for part in [reset, set_up(video, &vectors), announce, routines, interrupt_handler] {
        part.write_to(&mut rom);
    }
    rom[REGION_LETTER] = if video == Video::Pal { b'E' } else { b'A' };
    rom
}

/// Sets up the bus, the cache and the video mode as a BIOS does, and plants a jump at each vector.
fn set_up(video: Video, vectors: &[Assembler]) -> Assembler {
    let mut code = Assembler::at(SET_UP);
    code.poke(0xBF80_1010, 0x0013_243F); // ROM timing
    code.poke(0xBF80_1008, 0x0013_243F); // timing of expansion 1, where the loader is
    code.poke(0xBF80_1000, 0x1F00_0000); // its address
    code.poke(0xFFFE_0130, 0x0001_E988); // instruction cache and scratchpad on
    code.poke(0xBF80_1814, 0x0800_0001 | u32::from(video == Video::Pal) << 3);
    for vector in vectors {
        for (address, &word) in (vector.origin()..).step_by(4).zip(vector.words()) {
            code.poke(address, word);
        }
    }
    code.write_cop0(STATUS, ZERO).jump(LOADER_CALL);
    code
}

/// Assembles what each vector in RAM leads to, and returns the vectors.
fn handlers(code: &mut Assembler, printing: &Printing) -> Vec<Assembler> {
    let vector = |address, scratch, target| {
        let mut stub = Assembler::at(address);
        stub.jump_far(scratch, target);
        stub
    };
    let leave = code.here();
    code.jump_register(RA);

    let remedy = ", but this boot ROM has only B0:3d, putchar; run it with --bios FILE\n";
    let mut vectors = Vec::new();
    for table in [TABLE_A, TABLE_B, TABLE_C] {
        let opening = code.text(&format!("\n{CRASH}: the program called BIOS function {table:X}:"));
        let (middle, ending) = (code.text(" from "), code.text(remedy));
        vectors.push(vector(table, T2, code.here()));
        if table == TABLE_B {
            code.add(T2, ZERO, PUTCHAR).branch_if_equal(T1, T2, leave);
        }
        code.shift_left(S3, T1, 24).add(S4, RA, -8);
        printing.report(code, [opening, middle, ending]);
    }

    let opening = code.text(&format!("\n{CRASH}: unhandled CPU exception "));
    let middle = code.text(" at ");
    let ending = code
        .text(" (00 is an interrupt and 08 a system call, which need a BIOS: use --bios FILE)\n");
    vectors.push(vector(EXCEPTION_VECTOR, K0, code.here()));
    code.read_cop0(S3, CAUSE).shift_left(S3, S3, 25).shift_right(S3, S3, 27).shift_left(S3, S3, 24);
    code.read_cop0(S4, EPC);
    printing.report(code, [opening, middle, ending]);
    vectors
}

/// Prints the character in `a0`.
fn putchar(code: &mut Assembler) -> &mut Assembler {
    code.add(T1, ZERO, PUTCHAR).set(T2, TABLE_B).call_register(T2)
}

/// The addresses of two routines. They use no stack, since the program's may be what went wrong.
struct Printing {
    /// Prints the text at `s0`.
    text: u32,
    /// Prints the top `s1` hexadecimal digits of `s0`.
    hex: u32,
}

impl Printing {
    fn assemble(code: &mut Assembler) -> Self {
        let digits = code.text("0123456789abcdef");

        let text = code.here();
        code.add(S2, RA, 0).load_byte(A0, S0);
        let next = code.here();
        putchar(code)
            .add(S0, S0, 1)
            .load_byte(A0, S0)
            .branch_unless_equal(A0, ZERO, next)
            .jump_register(S2);

        let hex = code.here();
        code.add(S2, RA, 0);
        let next = code.here();
        code.shift_right(A0, S0, 28).set(T0, digits).add_register(A0, T0).load_byte(A0, A0);
        putchar(code)
            .shift_left(S0, S0, 4)
            .add(S1, S1, -1)
            .branch_unless_equal(S1, ZERO, next)
            .jump_register(S2);
        Self { text, hex }
    }

    /// Prints three texts with the top byte of `s3` and the whole of `s4` between them, and halts.
    fn report(&self, code: &mut Assembler, [opening, middle, ending]: [u32; 3]) {
        code.write_cop0(STATUS, ZERO);
        for (text, value, digits) in [(opening, S3, 2), (middle, S4, 8)] {
            code.set(S0, text)
                .call(self.text)
                .add(S0, value, 0)
                .add(S1, ZERO, digits)
                .call(self.hex);
        }
        code.set(S0, ending).call(self.text);
        code.jump(code.here());
    }
}
