//! The way into and out of the interrupt handler, which Rust cannot say.
//!
//! It saves a few registers and calls the [quick half](super::quick). If that leaves work undone, it
//! saves the rest and calls the [slow half](super::interrupt).

use crate::hw::cpu;

// The quick half borrows a few words below the game's stack, and the slow half has a stack of its own.
// Two registers wait in k0 and k1, which compiled code never uses. Each `j` that only skips its delay slot
// comes before a write to the status register, for the reason that `cpu::set_status` gives.
#[cfg(target_os = "psx")]
core::arch::global_asm!(
    r#"
    .set push
    .set noreorder
    .set noat
    .section .bss.clutch_interrupt_stack, "aw", @nobits
    .balign 8
    .globl __clutch_interrupt_stack
    .type __clutch_interrupt_stack, @object
    .size __clutch_interrupt_stack, 8192
__clutch_interrupt_stack:
    .space 8192
1:  .space 144

    .macro each operation, registers:vararg
    .irp register, \registers
    \operation $\register, 16 + 4 * \register($29)
    .endr
    .endm

    .section .text.clutch_interrupt, "ax"
    .balign 16
    .globl __clutch_interrupt_entry
    .type __clutch_interrupt_entry, @function
__clutch_interrupt_entry:
    addiu $29, $29, -32
    sw    $2, 16($29)
    lui   $2, %hi(__clutch_quick_half)
    lw    $2, %lo(__clutch_quick_half)($2)
    move  $26, $1
    move  $27, $31
    sw    $3, 20($29)
    sw    $4, 24($29)
    jalr  $2
    sw    $28, 28($29)
    beqz  $2, 3f
2:  move  $1, $26
    move  $26, $2
    lw    $2, 16($29)
    lw    $3, 20($29)
    lw    $4, 24($29)
    lw    $28, 28($29)
    move  $31, $27
    j     6f
    addiu $29, $29, 32
6:  jr    $26
    .word 0x42000010 # rfe

3:  move  $3, $29
    la    $29, 1b
    mfhi  $1
    mflo  $2
    mfc0  $4, $14
    each  sw, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25
    jal   __clutch_interrupt
    nop
    lw    $3, 16 + 4 * 2($29)
    each  lw, 1, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25
    lw    $29, 16 + 4 * 3($29)
    mthi  $1
    b     2b
    mtlo  $3
    .size __clutch_interrupt_entry, . - __clutch_interrupt_entry

# Lets interrupts in, and waits long enough to take one that is pending. PCSXR's own BIOS loses the
# stack pointer in an interrupt.
    .section .text.clutch_enable_interrupts, "ax"
    .globl __clutch_enable_interrupts
__clutch_enable_interrupts:
    move  $9, $29
    j     4f
    li    $10, 64
4:  mfc0  $8, $12
    nop
    ori   $8, $8, 0x401
    mtc0  $8, $12
5:  bnez  $10, 5b
    addiu $10, $10, -1
    jr    $31
    move  $29, $9
    .set pop
    "#
);

#[cfg(target_os = "psx")]
extern "C" {
    fn __clutch_interrupt_entry();
    fn __clutch_enable_interrupts();
    static mut __clutch_interrupt_handler: unsafe extern "C" fn();
}

/// Sends every interrupt to the handler, starting with one that `raise` makes pending.
///
/// # Safety
///
/// Clutch's exception vector must be in place, and a quick half set.
pub unsafe fn install(raise: impl FnOnce()) {
    cpu::require_console();
    // SAFETY: the handler puts back everything that it changes.
    #[cfg(target_os = "psx")]
    unsafe {
        (&raw mut __clutch_interrupt_handler).write_volatile(__clutch_interrupt_entry);
    }
    raise();
    // SAFETY: as above.
    #[cfg(target_os = "psx")]
    unsafe {
        __clutch_enable_interrupts();
    }
}
