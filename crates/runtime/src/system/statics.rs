//! Statics that can be changed, on a machine with one thread and no atomics.

use core::cell::{Cell, UnsafeCell};

/// A flag that is raised once.
pub struct Once(Cell<bool>);

// SAFETY: the console has one thread, the interrupt handler raises no such flag, and a host cannot call `first`.
unsafe impl Sync for Once {}

impl Once {
    pub const fn new() -> Self {
        Self(Cell::new(false))
    }

    /// True for the first caller only.
    #[inline]
    pub fn first(&self) -> bool {
        crate::hw::cpu::require_console();
        !self.0.replace(true)
    }
}

/// True for the first caller only, even in a guest game, whose start-up leaves `.bss` as it is.
pub fn is_first_crash() -> bool {
    #[cfg_attr(target_os = "psx", link_section = ".data.clutch_crashed")]
    static CRASHED: Once = Once::new();
    CRASHED.first()
}

#[cfg_attr(target_os = "psx", link_section = ".data.clutch_owned")]
static MACHINE_IS_OWNED: Once = Once::new();

/// Notes that the [`Console`](crate::Console) is taken, and with it the interrupts.
#[inline(always)]
pub fn own_machine() {
    MACHINE_IS_OWNED.first();
}

/// Whether the machine is another runtime's, as in a game written on `psx`.
#[inline(always)]
pub fn is_guest() -> bool {
    crate::hw::cpu::require_console();
    !MACHINE_IS_OWNED.0.get()
}

/// A `&'static mut` to a large buffer of type `$type`, or `None` after the first time. Unlike
/// [`Static`] it works in a guest game, where the buffer starts as whatever was in RAM.
macro_rules! uncleared {
    ($type:ty) => {{
        #[allow(unsafe_code)]
        {
            #[cfg_attr(target_os = "psx", link_section = ".data.clutch_taken")]
            static TAKEN: $crate::system::statics::Once = $crate::system::statics::Once::new();
            static mut BUFFER: core::mem::MaybeUninit<$type> = core::mem::MaybeUninit::zeroed();
            const fn takes_any_bits<T: bytemuck::Pod>(buffer: *mut T) -> *mut T {
                buffer
            }
            let buffer = takes_any_bits((&raw mut BUFFER).cast::<$type>());
            // SAFETY: only the first caller gets here, and any bits are a valid value.
            TAKEN.first().then(|| unsafe { &mut *buffer })
        }
    }};
}
pub(crate) use uncleared;

/// A static that lends its value for ever, to the first who asks. It suits buffers that are too
/// large for the stack. It needs Clutch's linker script, since `psx`'s leaves statics uncleared.
///
/// ```no_run
/// use clutch::Static;
///
/// static BUFFER: Static<[u8; 80 * 1024]> = Static::new([0; 80 * 1024]);
///
/// let buffer: &'static mut [u8] = BUFFER.take().unwrap();
/// assert!(BUFFER.take().is_none());
/// ```
pub struct Static<T> {
    taken: Once,
    value: UnsafeCell<T>,
}

// SAFETY: at most one reference to the value is ever made.
unsafe impl<T: Send> Sync for Static<T> {}

impl<T> Static<T> {
    /// Wraps `value`. One that is all zeros takes no room in the executable.
    pub const fn new(value: T) -> Self {
        Self { taken: Once::new(), value: UnsafeCell::new(value) }
    }

    /// The value, or `None` after the first call.
    #[inline]
    #[allow(clippy::mut_from_ref)]
    pub fn take(&'static self) -> Option<&'static mut T> {
        // SAFETY: only the first caller gets here.
        self.taken.first().then(|| unsafe { &mut *self.value.get() })
    }
}
