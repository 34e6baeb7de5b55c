//! The packet space of a game that does not set aside its own.

use core::ptr;

use super::statics::Static;

/// Two frames of 64 KiB. The linker script adds up to 128 KiB to each if the game draws in 3D.
const LEAST_WORDS: usize = 2 * 64 * 1024 / 4;

/// The space, the first time that it is asked for.
#[inline]
pub fn take() -> Option<&'static mut [u32]> {
    #[cfg_attr(target_os = "psx", link_section = ".bss.clutch_packets")]
    static mut LEAST: [u32; LEAST_WORDS] = [0; LEAST_WORDS];
    static TICKET: Static<()> = Static::new(());
    TICKET.take()?;
    let least = (&raw mut LEAST).expose_provenance();
    #[cfg(target_os = "psx")]
    let start = {
        extern "C" {
            static mut __packets_start: u32;
        }
        (&raw mut __packets_start).expose_provenance()
    };
    #[cfg(not(target_os = "psx"))]
    let start = least;
    // SAFETY: the linker script gives all from `start` to the end of `LEAST` to this, and there is one ticket.
    Some(unsafe {
        core::slice::from_raw_parts_mut(
            ptr::with_exposed_provenance_mut(start),
            (least - start) / 4 + LEAST_WORDS,
        )
    })
}
