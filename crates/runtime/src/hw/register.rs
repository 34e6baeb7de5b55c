//! Memory-mapped registers.

use core::marker::PhantomData;

use super::cpu::opaque;

/// The I/O ports in KUSEG, the only place where older emulators look for them. Writes there are
/// queued: they keep their order, but a read of another address can overtake them.
const PORTS: usize = 0x1F80_0000;

/// Waits until all earlier writes have arrived.
#[inline(always)]
fn drain_writes() {
    const INTERRUPT_MASK: usize = 0x1074;
    const KSEG1: usize = 0xA000_0000;
    // SAFETY: reading this register changes nothing, and any access through KSEG1 empties the queue.
    unsafe { ((opaque(KSEG1 | PORTS) + INTERRUPT_MASK) as *const u32).read_volatile() };
}

/// A register of type `T`.
#[derive(Clone, Copy)]
pub struct Register<T>(usize, PhantomData<T>);

impl<T: Copy> Register<T> {
    /// The register at `1F80_0000 + offset`.
    ///
    /// # Safety
    ///
    /// A register of this width must be there. If a write to it can change RAM, it must stay
    /// private to a module that makes that sound.
    pub const unsafe fn port(offset: u16) -> Self {
        Self(offset as usize, PhantomData)
    }

    /// The register `bytes` further on.
    ///
    /// # Safety
    ///
    /// As for [`Self::port`].
    #[inline(always)]
    pub const unsafe fn plus(self, bytes: usize) -> Self {
        Self(self.0 + bytes, PhantomData)
    }

    /// Hiding the base lets every access share it, where each would build its own address.
    #[inline(always)]
    fn address(self) -> *mut T {
        (opaque(PORTS) + self.0) as *mut T
    }

    /// Reads it once all earlier writes have arrived.
    #[inline(always)]
    pub fn read(self) -> T {
        drain_writes();
        self.read_unordered()
    }

    /// Reads it at once, perhaps ahead of queued writes to other registers.
    #[inline(always)]
    pub fn read_unordered(self) -> T {
        // SAFETY: `port`'s caller vouched for the address.
        unsafe { self.address().read_volatile() }
    }

    #[inline(always)]
    pub fn write(self, value: T) {
        // SAFETY: `port`'s caller vouched for the address and for what a write does.
        unsafe { self.address().write_volatile(value) }
    }
}

/// Polls before a wait gives up: about ten seconds, longer than the heaviest frame.
pub const PATIENCE: u32 = 1 << 25;

impl Register<u32> {
    /// Waits until the bits of `mask` read as `wanted`, and returns the value.
    ///
    /// Panics if they never do. Nothing unwinds here, so a buffer that DMA holds stays alive.
    #[inline(always)]
    pub fn wait(self, mask: u32, wanted: u32) -> u32 {
        drain_writes();
        self.wait_unordered(mask, wanted)
    }

    /// As [`Self::wait`], where no queued write to another register can undo what it waits for.
    #[inline(always)]
    pub fn wait_unordered(self, mask: u32, wanted: u32) -> u32 {
        let mut polls = PATIENCE;
        loop {
            let value = self.read_unordered();
            if value & mask == wanted {
                return value;
            }
            polls -= 1;
            if polls == 0 {
                crate::system::crash::timeout(self.0 as u32, value);
            }
        }
    }

    /// Gives up waiting for it, on the crash screen.
    #[inline(always)]
    pub fn time_out(self) -> ! {
        crate::system::crash::timeout(self.0 as u32, self.read())
    }
}
