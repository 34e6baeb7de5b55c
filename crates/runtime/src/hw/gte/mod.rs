//! The geometry coprocessor.
//!
//! Emulators forgive bad GTE timing and consoles do not, so every assembly block here keeps to
//! these rules:
//!
//! - Two instructions lie between writing a register and the command that needs it.
//! - After a command, a result is read (which waits for it) before any register is written.
//! - The instruction after `mfc2`, `cfc2` or `lw` does not use the value.
//! - No command lies in a branch delay slot.

/// `asm!` for the GTE. Outputs are declared by it, and on the host it only type-checks.
macro_rules! cop2 {
    (
        [$($line:expr),* $(,)?]
        $(, in [$($input:ident = $value:expr),* $(,)?])?
        $(, inout [$($both:ident = $place:expr),* $(,)?])?
        $(, out [$($output:ident),* $(,)?])?
        $(, const [$($constant:ident = $number:expr),* $(,)?])?
    ) => {
        $($(let $output: u32;)*)?
        #[cfg(target_os = "psx")]
        core::arch::asm!(
            ".set noat",
            $($line,)*
            $($($input = in(reg) $value,)*)?
            $($($both = inout(reg) $place,)*)?
            $($($output = out(reg) $output,)*)?
            $($($constant = const $number,)*)?
            options(nostack, preserves_flags),
        );
        #[cfg(not(target_os = "psx"))]
        {
            $(let _ = $line;)*
            $($(let _ = $value;)*)?
            $($(let _ = &mut $place;)*)?
            $($(let _ = $number;)*)?
            $($($output = $crate::hw::gte::absent();)*)?
            $crate::hw::gte::absent();
        }
    };
}

/// The assembler knows neither `ctc2` nor `cfc2`, so this spells the word out for whichever
/// register the compiler chose.
macro_rules! control_move {
    ($opcode:literal, $operand:literal, $register:literal) => {
        concat!(
            ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25\n",
            ".ifc ",
            $operand,
            ",$\\n\n",
            ".word ",
            $opcode,
            " | \\n << 16 | ",
            $register,
            " << 11\n",
            ".endif\n.endr\n",
            ".ifc ",
            $operand,
            ",$gp\n.word ",
            $opcode,
            " | 28 << 16 | ",
            $register,
            " << 11\n.endif\n",
            ".ifc ",
            $operand,
            ",$fp\n.word ",
            $opcode,
            " | 30 << 16 | ",
            $register,
            " << 11\n.endif\n",
            ".ifc ",
            $operand,
            ",$ra\n.word ",
            $opcode,
            " | 31 << 16 | ",
            $register,
            " << 11\n.endif\n",
            ".ifc ",
            $operand,
            ",$zero\n.word ",
            $opcode,
            " | ",
            $register,
            " << 11\n.endif",
        )
    };
}

mod arithmetic;
mod colors;
mod registers;

pub use arithmetic::*;
pub use colors::{cue, light};
pub use registers::*;

/// The word of each command, with fractions shifted out where it has that choice.
pub mod command {
    const COP2: u32 = 0x4A00_0000;
    pub const RTPS: u32 = COP2 | 0x018_0001;
    pub const RTPT: u32 = COP2 | 0x028_0030;
    pub const NCLIP: u32 = COP2 | 0x140_0006;
    pub const NCCS: u32 = COP2 | 0x108_041B;
    pub const NCCT: u32 = COP2 | 0x118_043F;
    pub const NCDS: u32 = COP2 | 0x0E8_0413;
    pub const DPCS: u32 = COP2 | 0x078_0010;
    pub const DPCT: u32 = COP2 | 0x0F8_002A;
    pub const GPF: u32 = COP2 | 0x198_003D;
    /// The rotation matrix times V0, plus the translation, with fractions kept.
    pub const PLACE_UNSHIFTED: u32 = COP2 | 0x040_0012;
    /// The same with fractions shifted out.
    pub const PLACE: u32 = PLACE_UNSHIFTED | 1 << 19;
    /// The rotation matrix times IR1 to IR3, with nothing added.
    pub const ROTATE: u32 = PLACE | 3 << 15 | 3 << 13;
    /// The light matrix times V0, with nothing added.
    pub const TURN: u32 = PLACE | 1 << 17 | 3 << 13;
}

/// What stands for an instruction on the host.
///
/// # Safety
///
/// None is needed; it is `unsafe` as the instruction is.
#[cfg(not(target_os = "psx"))]
pub unsafe fn absent() -> u32 {
    super::cpu::require_console();
    0
}
