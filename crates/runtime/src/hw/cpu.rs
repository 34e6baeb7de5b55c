//! What differs between the console and a host that only type-checks this crate.

/// Stops a host program before it touches an address that only the console has.
#[inline(always)]
pub fn require_console() {
    if cfg!(not(target_os = "psx")) {
        panic!("this is a PlayStation program: start it with `clutch run`");
    }
}

/// Keeps the compiler from moving memory accesses across it, which volatile accesses do not.
#[inline(always)]
pub fn barrier() {
    // SAFETY: there is no instruction. (`compiler_fence` crashes LLVM on this target.)
    unsafe { core::arch::asm!("", options(nostack, preserves_flags)) }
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

/// Whether the BIOS names Europe as its region. Some early ones name none.
pub fn bios_is_european() -> bool {
    const REGION_LETTER: *const u8 = 0xBFC7_FF52 as *const u8;
    require_console();
    // SAFETY: the address is in ROM.
    unsafe { REGION_LETTER.read_volatile() == b'E' }
}
