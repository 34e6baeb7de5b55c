//! Where a program goes when its stack is about to overflow.
//!
//! The build reads how much stack each function takes, refuses calls that cannot fit, and starts
//! each function that may recurse with a check that jumps here. Nothing has been overwritten by then.

// The build adds its checks to this section, so the linker script keeps it at the image's end.
core::arch::global_asm!(
    r#"
    .set push
    .set noreorder
    .section .clutch_detours, "ax"
    .globl __clutch_stack_overflow
__clutch_stack_overflow:
    la    $29, __stack_top
    j     {crash}
    move  $4, $31
    .set pop
    "#,
    crash = sym super::crash::stack_overflow,
);
