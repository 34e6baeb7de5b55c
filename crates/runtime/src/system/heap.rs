//! A heap, for a game that wants one. The allocator is talc.

use core::alloc::{GlobalAlloc, Layout};
use core::cell::UnsafeCell;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};

use talc::{ErrOnOom, Span, Talc};

use crate::hw::cpu;

/// Gives the game a heap of this many bytes, and the `alloc` crate, so that `Vec`, `Box` and `format!` work.
/// Put it beside [`entry!`](crate::entry).
///
/// The heap takes no room in the executable. Running out of it stops the game on the crash screen,
/// but `try_reserve` returns an error. Tests that run on the host use the host's heap.
///
/// ```no_run
/// clutch::heap!(64 * 1024);
///
/// fn main() {
///     let names: alloc::vec::Vec<_> = (1..=4).map(|n| alloc::format!("Player {n}")).collect();
///     clutch::println!("{} takes some of {} bytes", names[0], clutch::heap_used());
/// }
/// ```
#[allow(clippy::needless_doctest_main)]
#[macro_export]
macro_rules! heap {
    ($bytes:expr) => {
        extern crate alloc;

        const _: () = {
            #[cfg_attr(not(any(unix, windows)), global_allocator)]
            #[allow(dead_code)]
            static HEAP: $crate::__private::Heap<{ $bytes }> = $crate::__private::Heap::new();
        };
    };
}

struct Allocator(UnsafeCell<Talc<ErrOnOom>>);

// SAFETY: the console has one thread, its interrupt handler never allocates, and a host cannot call `with`.
unsafe impl Sync for Allocator {}

/// Lends the allocator to `work`, which must not allocate.
#[inline(always)]
fn with<R>(work: impl FnOnce(&mut Talc<ErrOnOom>) -> R) -> R {
    // A guest game's start-up leaves `.bss` as it is.
    #[cfg_attr(target_os = "psx", link_section = ".data.clutch_heap")]
    static ALLOCATOR: Allocator = Allocator(UnsafeCell::new(Talc::new(ErrOnOom)));
    cpu::require_console();
    // SAFETY: no caller in this file comes back here while it has the allocator.
    work(unsafe { &mut *ALLOCATOR.0.get() })
}

/// How many bytes of the [`heap!`] are taken, with the allocator's own records.
pub fn heap_used() -> usize {
    with(|talc| talc.get_counters().claimed_bytes - talc.get_counters().available_bytes)
}

/// The memory of [`heap!`], which the allocator claims at its first use.
pub struct Heap<const BYTES: usize>(UnsafeCell<MaybeUninit<[u8; BYTES]>>);

// SAFETY: only the allocator touches the memory.
unsafe impl<const BYTES: usize> Sync for Heap<BYTES> {}

impl<const BYTES: usize> Heap<BYTES> {
    /// Memory that is not yet in use.
    #[allow(clippy::new_without_default)]
    pub const fn new() -> Self {
        assert!(BYTES >= 1024, "a heap takes at least 1024 bytes");
        Self(UnsafeCell::new(MaybeUninit::uninit()))
    }
}

// SAFETY: talc hands out each byte once, and its demands on a caller are those of this trait.
unsafe impl<const BYTES: usize> GlobalAlloc for Heap<BYTES> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the macro puts the memory in a static that nothing else can name.
        let block = with(|talc| unsafe {
            if talc.get_counters().heap_count == 0 {
                talc.claim(Span::from_base_size(self.0.get().cast(), BYTES))?;
            }
            talc.malloc(layout)
        });
        block.map_or(ptr::null_mut(), NonNull::as_ptr)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: passed on from the caller.
        with(|talc| unsafe { talc.free(NonNull::new_unchecked(block), layout) });
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: passed on from the caller.
        with(|talc| unsafe {
            let old = NonNull::new_unchecked(block);
            if size > layout.size() {
                return talc.grow(old, layout, size).map_or(ptr::null_mut(), NonNull::as_ptr);
            }
            talc.shrink(old, layout, size);
            block
        })
    }
}

/// The linker puts this in place of the `psx` crate's handler, which says less.
#[cfg(target_os = "psx")]
#[export_name = "__wrap___rg_oom"]
fn out_of_memory(wanted: usize, _alignment: usize) -> ! {
    let (free, all) =
        with(|talc| (talc.get_counters().available_bytes, talc.get_counters().claimed_bytes));
    if all == 0 {
        // The game has an allocator of its own.
        super::crash::error(&format_args!("the heap is full: it has no room for {wanted} bytes"));
    }
    super::crash::error(&format_args!(
        "the heap is full: it has no room for {wanted} bytes in one piece, and {free} of {all} are free. \
         Enlarge clutch::heap!"
    ))
}
