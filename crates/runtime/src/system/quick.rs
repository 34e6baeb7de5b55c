//! The interrupt handler's quick half, which takes the serial bus's next step and nothing else.
//!
//! A pad interrupts seven times a frame, and most of the cost of each would be saving registers and
//! refilling the instruction cache. So this is one small function that saves only what it uses.

use core::marker::PhantomData;

use super::shared::{Interrupted, Signal};
use crate::hw::{cpu, irq};

/// What the quick half does. It must be inlined, call nothing, and neither multiply nor divide, since
/// HI and LO are not saved for it.
pub trait Step {
    /// Acknowledges and acts on the sources that have `fired`, or leaves them and returns `false`.
    fn run(interrupted: Interrupted, fired: u32) -> bool;
}

/// Leaves everything to the slow half.
pub struct Nothing;

impl Step for Nothing {
    #[inline(always)]
    fn run(_: Interrupted, _: u32) -> bool {
        false
    }
}

#[export_name = "__clutch_quick_half"]
static HALF: Signal<Option<unsafe extern "C" fn() -> *const u32>> = Signal::new(None);

/// Offers each interrupt to `S` first, from now on.
pub fn offer_to<S: Step>() {
    HALF.set(Some(step_on_interrupt::<S>));
}

/// Returns where to go on, or null if the slow half must run.
///
/// # Safety
///
/// Only the code in [`vector`](super::vector) may call this.
unsafe extern "C" fn step_on_interrupt<S: Step>() -> *const u32 {
    keeping_registers(
        #[inline(always)]
        || {
            let fired = irq::pending();
            // With none enabled, the game has just masked them, and may hold a device's state.
            if fired == 0 || !S::run(Interrupted(PhantomData), fired) {
                return core::ptr::null();
            }
            // SAFETY: the CPU has just been interrupted there.
            unsafe { resume_after(interrupted_at()) }
        },
    )
}

/// The CPU's note of where it was. Asking only at the end leaves the step one more register.
#[inline(always)]
fn interrupted_at() -> *const u32 {
    #[cfg(target_os = "psx")]
    // SAFETY: reading EPC changes nothing.
    unsafe {
        let at;
        core::arch::asm!("mfc0 $4, $14", "nop", out("$4") at, options(nomem, nostack));
        at
    }
    #[cfg(not(target_os = "psx"))]
    core::ptr::null()
}

/// Where to go on after an interrupt.
///
/// # Safety
///
/// `at` must be the instruction that was interrupted.
#[inline(always)]
pub unsafe fn resume_after(at: *const u32) -> *const u32 {
    // SAFETY: the CPU has just fetched from there.
    let instruction = unsafe { at.read_volatile() };
    // A console runs a GTE command although it is interrupted, so it must not be run again. In a
    // delay slot `at` would be the branch, which is why the build allows no command there.
    let is_gte_command = cpu::opaque(instruction as usize >> 25) == 0x25;
    at.wrapping_add(is_gte_command.into())
}

/// The whole body of the quick half. The registers that were not saved for it are held as live
/// values across `work`, so that the compiler saves any of them that it wants.
#[inline(always)]
fn keeping_registers(work: impl FnOnce() -> *const u32) -> *const u32 {
    macro_rules! keep {
        ($($name:ident $register:tt)*) => {{
            #[cfg(target_os = "psx")]
            // SAFETY: there is no instruction.
            unsafe {
                $(let $name: u32;)*
                core::arch::asm!("", $(out($register) $name,)* options(nostack));
                let mut result = work();
                core::arch::asm!("", inout("$2") result, $(in($register) $name,)* options(nostack));
                result
            }
            #[cfg(not(target_os = "psx"))]
            work()
        }};
    }
    keep!(
        a1 "$5" a2 "$6" a3 "$7" t0 "$8" t1 "$9" t2 "$10" t3 "$11" t4 "$12" t5 "$13" t6 "$14" t7 "$15"
        t8 "$24" t9 "$25"
    )
}
