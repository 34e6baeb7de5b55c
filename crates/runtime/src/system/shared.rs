//! Statics that the game and the interrupt handler both use.

use core::cell::{Cell, UnsafeCell};
use core::marker::PhantomData;

use crate::hw::{cpu, irq};

/// The sources that are enabled for Clutch's handler. In a guest game there are none.
#[cfg_attr(target_os = "psx", link_section = ".data.clutch_enabled")]
pub(super) static ENABLED: Signal<u32> = Signal::new(0);

/// A word that either side may change at any moment. A word is read or written in one step.
pub struct Signal<T>(UnsafeCell<T>);

// SAFETY: the console has one thread, an access is one instruction, and a host cannot make one.
unsafe impl<T> Sync for Signal<T> {}

impl<T: Copy> Signal<T> {
    pub const fn new(value: T) -> Self {
        assert!(size_of::<T>() <= size_of::<usize>() && size_of::<T>() == align_of::<T>());
        Self(UnsafeCell::new(value))
    }

    #[inline(always)]
    pub fn get(&self) -> T {
        cpu::require_console();
        // SAFETY: no reference to the value is ever made.
        unsafe { self.0.get().read_volatile() }
    }

    #[inline(always)]
    pub fn set(&self, value: T) {
        cpu::require_console();
        // SAFETY: as for `get`.
        unsafe { self.0.get().write_volatile(value) }
    }
}

/// Proof that the handler cannot interrupt the code that holds it.
pub struct Masked(pub(super) ());

/// Proof that the handler has just interrupted the game, which so holds no [`Shared`] value.
pub struct Interrupted<'step>(pub(super) PhantomData<&'step ()>);

/// Runs `work` with the handler's sources masked. Those that fire meanwhile are handled after it.
///
/// This uses I_MASK, because PCSX-Redux's recompiler can lose a register when the CPU's status is
/// written. An interrupt that was already on its way finds nothing enabled, and returns.
#[inline(always)]
pub fn masked<R>(work: impl FnOnce(&Masked) -> R) -> R {
    let (ours, mut before) = (ENABLED.get(), 0);
    if ours != 0 {
        before = irq::MASK.read_unordered();
        irq::MASK.write(before & !ours);
    }
    cpu::barrier();
    let result = work(&Masked(()));
    cpu::barrier();
    if ours != 0 {
        irq::MASK.write(before);
    }
    result
}

/// A value that is lent to one side at a time.
pub struct Shared<T> {
    /// Starting as `true` also keeps the static out of `.bss`, which a guest game does not clear.
    is_free: Cell<bool>,
    value: UnsafeCell<T>,
}

// SAFETY: the console has one thread, the value is lent only while the handler cannot run, and
// `is_free` stops a second loan inside the first.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self { is_free: Cell::new(true), value: UnsafeCell::new(value) }
    }

    /// Lends the value to the game's side. Keep `work` short, since devices wait for it.
    #[inline(always)]
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        masked(|masked| self.during(masked, work))
    }

    /// The same static, at an address that the compiler must keep in a register. Otherwise it works
    /// the address out again for each field.
    #[inline(always)]
    pub fn in_register(&self) -> &Self {
        // SAFETY: `opaque` returns what it is given.
        unsafe {
            &*core::ptr::with_exposed_provenance(cpu::opaque(
                core::ptr::from_ref(self).expose_provenance(),
            ))
        }
    }

    /// Lends the value to a quick step. Using up the proof rules out a second loan, with no check.
    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    pub fn first<'step>(&'step self, _: Interrupted<'step>) -> &'step mut T {
        // SAFETY: the game holds the value only with interrupts masked, and a step calls nothing.
        unsafe { &mut *self.value.get() }
    }

    /// Lends the value to code that already cannot be interrupted.
    #[inline(always)]
    pub fn during<R>(&self, _: &Masked, work: impl FnOnce(&mut T) -> R) -> R {
        assert!(self.is_free.replace(false), "a device was used from inside itself");
        // SAFETY: see `Sync` above.
        let result = work(unsafe { &mut *self.value.get() });
        self.is_free.set(true);
        result
    }
}
