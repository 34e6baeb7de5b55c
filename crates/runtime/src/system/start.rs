//! Start-up and the exception vector.

#[cfg(target_os = "psx")]
core::arch::global_asm!(
    r#"
    .set push
    .set noreorder
    .set noat
    .section .text.clutch_start, "ax"
    .globl __clutch_start, __clutch_catch_exceptions, __clutch_interrupt_handler

# Loaders differ in what they leave, so: interrupts off, GTE on, our own stack, .bss cleared.
__clutch_start:
    lui   $8, 0x4000
    mtc0  $8, $12
    la    $29, __stack_top
    la    $8, __bss_start
    la    $9, __bss_end
1:  beq   $8, $9, 2f
    addiu $8, $8, 16
    sw    $0, -16($8)
    sw    $0, -12($8)
    sw    $0, -8($8)
    b     1b
    sw    $0, -4($8)
2:  j     __clutch_main
    nop

# The vector at 0x80 may be in the instruction cache. Running this line, 64 KiB above it, evicts it.
    .org 0x80
3:  jr    $31
    nop

__clutch_catch_exceptions:
    la    $8, 6f
    lui   $9, 0xA000
    .irp offset, 0, 4, 8, 12
    lw    $10, 0x80+\offset($9)
    lw    $11, 16+\offset($8)
    sw    $10, \offset($8)
    sw    $11, 0x80+\offset($9)
    .endr
    b     3b
    nop

# Interrupts (cause 0) go to their handler, and system calls (cause 8) to the kernel. The rest are crashes.
4:  lui   $27, %hi(__clutch_interrupt_handler)
    mfc0  $26, $13
    lw    $27, %lo(__clutch_interrupt_handler)($27)
    andi  $26, $26, 0x7C
    bnez  $26, 7f
    andi  $26, $26, 0x5C
    jr    $27
    nop
7:  bnez  $26, 5f
    nop
    la    $26, 6f + 0x20000000
    jr    $26
    nop
5:  mfc0  $4, $13
    mfc0  $5, $14
    mfc0  $6, $8
    move  $7, $31
    la    $29, __stack_top
    j     {crash}
    nop

# The kernel's vector, run uncached, and then ours.
    .section .data.clutch_vectors, "aw"
    .balign 4
6:  .space 16
    j     4b
    .space 12

# The kernel's, until a device needs Clutch's.
__clutch_interrupt_handler:
    .word 6b + 0x20000000
    .set pop
    "#,
    crash = sym super::crash::exception,
);

#[cfg(target_os = "psx")]
extern "C" {
    fn __clutch_catch_exceptions();
    #[link_name = "clutch_needs_its_linker_script__pass_link_linker_ld"]
    static LINKER_SCRIPT: u8;
    static __ctors_start: [usize; 0];
    static __ctors_end: [usize; 0];
    static __when_taken_start: [usize; 0];
    static __when_taken_end: [usize; 0];
}

/// `entry!` replaces this. A game without it goes on to the start-up of the `psx` crate.
#[cfg(target_os = "psx")]
#[no_mangle]
#[linkage = "weak"]
extern "C" fn __clutch_main() -> ! {
    extern "C" {
        fn __start() -> !;
    }
    // SAFETY: that is where a program written on `psx` starts.
    unsafe { __start() }
}

/// Makes linking by any other script fail, with an error that names the right one.
#[inline]
pub fn require_linker_script() {
    #[cfg(target_os = "psx")]
    core::hint::black_box(&raw const LINKER_SCRIPT);
}

/// Calls what `psx::ctor!` and a manifest's `reserve` have asked to run before `main`.
#[inline(always)]
pub fn run_constructors() {
    // SAFETY: the linker script puts the addresses of those functions between the two names.
    #[cfg(target_os = "psx")]
    unsafe {
        call_each(&raw const __ctors_start, &raw const __ctors_end);
    }
}

/// Has `$function` called as the console is taken, but only in a program that links the code in which
/// this stands. The linker drops the static with that code.
macro_rules! when_taken {
    ($function:path) => {{
        #[allow(unsafe_code)]
        #[cfg_attr(target_os = "psx", link_section = ".rodata.clutch_when_taken")]
        static FUNCTION: fn() = $function;
        core::hint::black_box(&FUNCTION);
    }};
}
pub(crate) use when_taken;

/// Calls each function that [`when_taken!`] has named.
#[inline(always)]
pub fn run_when_taken() {
    // SAFETY: the linker script puts the addresses of those functions between the two names.
    #[cfg(target_os = "psx")]
    unsafe {
        call_each(&raw const __when_taken_start, &raw const __when_taken_end);
    }
}

/// # Safety
///
/// Each word from `start` up to `end` must be a `fn()`.
#[cfg(target_os = "psx")]
#[inline(never)]
unsafe fn call_each(start: *const [usize; 0], end: *const [usize; 0]) {
    let mut next = crate::hw::cpu::opaque(start as usize) as *const fn();
    while next != end.cast() {
        // SAFETY: passed on from the caller.
        unsafe {
            next.read()();
            next = next.add(1);
        }
    }
}

/// Sends CPU exceptions to the crash screen.
#[inline]
pub fn catch_faults() {
    crate::hw::cpu::require_console();
    // SAFETY: interrupts are off, and the kernel keeps its own exceptions.
    #[cfg(target_os = "psx")]
    unsafe {
        __clutch_catch_exceptions();
    }
}

/// Turns interrupts off, so that a guest game's handlers stop.
pub fn disable_interrupts() {
    // SAFETY: this is the value that start-up gives the status register.
    unsafe { crate::hw::cpu::set_status(0x4000_0000) }
}
