//! Where a program starts and ends.

use core::any::Any;
use core::fmt::Display;

use super::{crash, interrupt, start};
use crate::hw::{cpu, spu};
use crate::Error;

/// Names the function that a program starts in, and sends panics and CPU exceptions to the crash
/// screen and the text output.
///
/// The function may loop for ever, return nothing, or return a `Result` whose error is then shown.
/// If it ends well, the last frame stays on screen and `clutch: done` is printed.
///
/// For `#[test]`s that run on the host, start the file with `#![cfg_attr(not(test), no_std, no_main)]`.
///
/// ```no_run
/// #![no_std]
/// #![no_main]
///
/// clutch::entry!(main);
///
/// fn main() {
///     clutch::println!("hello");
/// }
/// ```
#[allow(clippy::needless_doctest_main)]
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        $crate::panic_screen!();

        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn __clutch_main() -> ! {
                $crate::__private::run($main)
            }

            // Any other start-up calls this. In a test on the host, the harness has the name.
            #[cfg_attr(not(test), unsafe(export_name = "main"))]
            #[allow(dead_code)]
            extern "C" fn clutch_entry() -> ! {
                __clutch_main()
            }
        };
    };
}

/// Sends panics to Clutch's crash screen, in a game that keeps the `psx` crate's `main`.
/// [`entry!`] includes it.
#[macro_export]
macro_rules! panic_screen {
    () => {
        const _: () = {
            // On a host, where programs are only checked, `std` has the handler.
            #[cfg(any(unix, windows))]
            extern crate std;

            #[unsafe(no_mangle)]
            fn __wrap_rust_begin_unwind(info: &::core::panic::PanicInfo) -> ! {
                $crate::__private::panic(info)
            }
        };
    };
}

/// What `main` may return.
pub trait Outcome {
    fn report(&self);
}

impl Outcome for () {
    fn report(&self) {}
}

impl<E: Display + Any> Outcome for Result<(), E> {
    #[inline]
    fn report(&self) {
        if let Err(error) = self {
            // The compiler settles this, so a game that formats nothing links no formatting.
            match (error as &dyn Any).downcast_ref::<Error>() {
                Some(error) => error.crash(),
                None => crash::error(error),
            }
        }
    }
}

/// Stable Rust can name the type `!` only as what a function returns.
pub trait Returns {
    type Output;
}

impl<T> Returns for fn() -> T {
    type Output = T;
}

impl Outcome for <fn() -> ! as Returns>::Output {
    fn report(&self) {}
}

/// Runs a program from start to end.
#[inline(always)]
pub fn run<T: Outcome>(main: fn() -> T) -> ! {
    start::require_linker_script();
    start::run_constructors();
    start::catch_faults();
    interrupt::note_vector();
    spu::silence();
    // An inlined `main` has no frame of its own, and a debugger's `next` would step out of it.
    core::hint::black_box(main)().report();
    cpu::put_text("clutch: done\n");
    crash::halt()
}
