//! Has the BIOS read a save, which Clutch first stores if the card lacks it.

#![no_std]
#![no_main]
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch))]
#![allow(unsafe_code)]

use clutch::card::Save;
use clutch::{println, Console, Error, Port};

mod assets {
    include!(concat!(env!("OUT_DIR"), "/assets.rs"));
}

clutch::entry!(main);

fn main() -> Result<(), Error> {
    let mut file = [0u32; 2048];
    if !read_by_bios(&mut file) {
        let save = Save::new(assets::SAVE, 5);
        let card = Console::take().card(Port::One);
        card.store(&save, b"first").finish()?;
        card.store(&save, b"later").finish()?;
        assert_eq!(&card.load(&save).finish()?, b"later");
        assert!(read_by_bios(&mut file));
    }
    for (start, length) in [(0, 20), (512, 29), (512 + 3840, 29)] {
        let bytes: [u8; 29] =
            core::array::from_fn(|at| file[(start + at) / 4].to_le_bytes()[at % 4]);
        println!("at {start}: {}", bytes[..length].escape_ascii());
    }
    Ok(())
}

// `psx` lacks this call, which is 70h of the BIOS's table A.
#[cfg(target_os = "psx")]
core::arch::global_asm!(".globl bu_init", "bu_init: li $10, 0xA0", "li $9, 0x70", "jr $10", "nop");

#[cfg(target_os = "psx")]
fn read_by_bios(file: &mut [u32; 2048]) -> bool {
    extern "C" {
        fn bu_init();
    }
    use psx::sys::kernel;
    const READ: u32 = 1;
    // SAFETY: these are the BIOS's own calls in their documented order, and the buffer is a block long.
    unsafe {
        kernel::psx_init_card(false);
        kernel::psx_start_card();
        bu_init();
        let handle = kernel::psx_file_open(c"bu00:BASLUS-00000CLUTCH".as_ptr().cast(), READ);
        handle >= 0 && kernel::psx_file_read(handle, file.as_mut_ptr(), 8192) == 8192
    }
}

#[cfg(not(target_os = "psx"))]
fn read_by_bios(_: &mut [u32; 2048]) -> bool {
    unreachable!("this runs only on the console")
}
