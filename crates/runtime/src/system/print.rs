//! The BIOS text output, which emulators log and a retail console ignores.

use core::fmt::{self, Write};

use crate::hw::cpu;

/// Writes a line to the BIOS text output, with the arguments of [`core::format_args!`].
/// In a test on the host, the line goes to standard output.
#[macro_export]
macro_rules! println {
    ($($argument:tt)*) => {
        $crate::__private::print_line(::core::format_args!($($argument)*))
    };
}

/// Writes `line` and a newline.
pub fn print_line(line: fmt::Arguments) {
    #[cfg(any(unix, windows))]
    if cfg!(not(target_os = "psx")) {
        extern crate std;
        return std::println!("{line}");
    }
    // Only a `Display` of the caller's can fail, and there is nobody to tell.
    let _ = TextOutput.write_fmt(line);
    cpu::put_byte(b'\n');
}

struct TextOutput;

impl Write for TextOutput {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        cpu::put_text(text);
        Ok(())
    }
}
