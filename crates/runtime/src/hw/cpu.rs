//! What differs between the console and a host that only type-checks this crate.

/// Stops a host program before it touches an address that only the console has.
#[inline(always)]
pub fn require_console() {
    if cfg!(not(target_os = "psx")) {
        panic!("only a PlayStation can do this: use `clutch run`, or a test in the emulator");
    }
}

/// Keeps the compiler from moving memory accesses across it, which volatile accesses do not.
#[inline(always)]
pub fn barrier() {
    // SAFETY: there is no instruction. (`compiler_fence` crashes LLVM on this target.)
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) }
}

/// `value`, which the optimiser can no longer see into. Unlike `black_box`, it stays in a register.
#[inline(always)]
pub fn opaque(mut value: usize) -> usize {
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

/// As [`opaque`], and no load or store is moved across it either.
#[inline(always)]
pub fn in_order(mut value: usize) -> usize {
    // SAFETY: there is no instruction.
    unsafe { core::arch::asm!("/* {} */", inout(reg) value, options(nostack, preserves_flags)) };
    value
}

/// Repeats `$body` with `$index` from 0 to below `$count`, at most 16. LLVM seldom unrolls a loop
/// on this target, and an array that a loop indexes must go through the stack.
macro_rules! unroll {
    ($index:ident < $count:expr => $body:expr) => {
        unroll!(@ $index, $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@ $index:ident, $count:expr, $body:expr, $($each:literal)*) => {{
        const { assert!($count <= 16) };
        $(if const { $each < $count } {
            let $index: usize = core::convert::identity($each);
            $body;
        })*
    }};
}
pub(crate) use unroll;

/// Writes the CPU's status register, and waits the two cycles that it takes to act.
///
/// At such a write, PCSX-Redux's recompiler loses registers if more than four have been used since
/// the last jump. So this is a function of its own.
///
/// # Safety
///
/// `status` must leave the cache attached, and let interrupts in only if they have a handler.
#[inline(never)]
pub unsafe fn set_status(status: u32) {
    require_console();
    // SAFETY: passed on from the caller.
    #[cfg(target_os = "psx")]
    unsafe {
        core::arch::asm!("mtc0 $4, $12", "nop", "nop", in("$4") status, options(nostack));
    }
    let _ = status;
}

/// Writes a byte to the BIOS text output.
pub fn put_byte(byte: u8) {
    require_console();
    // SAFETY: B0:3D takes any byte and touches only the kernel's memory.
    #[cfg(target_os = "psx")]
    unsafe {
        psx::sys::kernel::psx_std_out_putchar(byte);
    }
    let _ = byte;
}

#[inline(never)]
pub fn put_text(text: &str) {
    text.bytes().for_each(put_byte);
}

/// Whether the BIOS names Europe as its region. Some early ones name none.
pub fn bios_is_european() -> bool {
    const REGION_LETTER: *const u8 = 0xBFC7_FF52 as *const u8;
    require_console();
    // SAFETY: the address is in ROM.
    unsafe { REGION_LETTER.read_volatile() == b'E' }
}
