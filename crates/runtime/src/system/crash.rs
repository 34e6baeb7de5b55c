//! The crash screen. It trusts nothing that the game set up, and needs no VRAM but the picture.

use core::fmt::{self, Display, Write};
use core::panic::PanicInfo;

use clutch_core::font;
use clutch_core::layout::SCREEN_HEIGHT;

use super::shared::Signal;
use super::{start, statics};
use crate::hw::{cpu, gpu, spu};
use crate::video::display::{self, Width};

const MARGIN: u32 = 16;
const LINE: u32 = font::HEIGHT as u32 + 2;
const PAPER: u32 = 0x200860;
const PAPER_CELL: u32 = 4 << 10 | 1 << 5 | 12;
const INK_CELL: u32 = 0x7FFF;

/// Set once a pad may be rumbling. A guest game reads it, and its `.bss` is not cleared.
#[cfg_attr(target_os = "psx", link_section = ".data.clutch_stop_motors")]
pub static STOP_MOTORS: Signal<Option<fn()>> = Signal::new(None);

/// Shows a panic, and stops.
pub fn panic(info: &PanicInfo) -> ! {
    let mut screen = Screen::open();
    screen.text("panic");
    if let Some(place) = info.location() {
        screen.text(" at ");
        screen.text(place.file());
        screen.text(":");
        screen.number(place.line(), 10);
    }
    screen.finish(&info.message())
}

pub fn error(error: &dyn Display) -> ! {
    let mut screen = Screen::open();
    screen.text("error");
    screen.finish(error)
}

/// As [`error`], for a message that needs no formatting.
pub fn stop(message: &str) -> ! {
    let mut screen = Screen::open();
    screen.text("error");
    screen.end_heading();
    screen.text(message);
    screen.close()
}

#[cold]
pub fn timeout(port: u32, value: u32) -> ! {
    let mut screen = Screen::open();
    screen.text("the hardware does not answer");
    screen.field(": register 0x", 0x1F80_0000 | port);
    screen.field(" stays 0x", value);
    screen.close()
}

#[cfg(target_os = "psx")]
pub extern "C" fn exception(cause: u32, pc: u32, address: u32, caller: u32) -> ! {
    let code = cause >> 2 & 31;
    let mut screen = Screen::open();
    screen.text("CPU exception: ");
    screen.text(match code {
        4 => "misaligned read",
        5 => "misaligned write",
        6 | 7 => "no memory there",
        9 => "break",
        _ => "bad instruction",
    });
    // In a branch delay slot, the CPU reports the branch.
    screen.field(" at pc 0x", pc.wrapping_add(cause >> 31 << 2));
    screen.field(", ra 0x", caller);
    screen.field(", cause 0x", cause);
    if code == 4 || code == 5 {
        screen.field(", address 0x", address);
    }
    screen.close()
}

#[cfg(target_os = "psx")]
pub extern "C" fn stack_overflow(caller: u32) -> ! {
    let mut screen = Screen::open();
    screen.field("the stack has overflowed, ra 0x", caller);
    screen.close()
}

pub fn halt() -> ! {
    loop {
        cpu::barrier();
    }
}

/// Writes each byte to the picture and to the text output.
struct Screen {
    x: u32,
    y: u32,
}

impl Screen {
    fn open() -> Self {
        if !statics::is_first_crash() {
            cpu::put_text(" (and again while reporting it)\n");
            halt();
        }
        start::disable_interrupts();
        if let Some(stop_motors) = STOP_MOTORS.get() {
            stop_motors();
        }
        spu::silence();
        display::reset(display::native_mode(), Width::W320);
        send(0x0200_0000 | PAPER, 0, u32::from(SCREEN_HEIGHT) << 16 | Width::W320 as u32);
        display::show(0);
        let mut screen = Self { x: MARGIN, y: 2 * MARGIN };
        screen.text("clutch: crash: ");
        screen
    }

    fn end_heading(&mut self) {
        self.text(": ");
        (self.x, self.y) = (MARGIN, self.y + 2 * LINE);
    }

    fn finish(mut self, message: &dyn Display) -> ! {
        self.end_heading();
        let _ = write!(self, "{message}");
        self.close()
    }

    fn close(self) -> ! {
        // The line ends only when the picture is whole, so that whoever waits for it sees both.
        gpu::send_regardless(0, gpu::IDLE);
        cpu::put_byte(b'\n');
        halt()
    }

    fn field(&mut self, label: &str, value: u32) {
        self.text(label);
        self.number(value, 16);
    }

    fn number(&mut self, value: u32, base: u32) {
        if let Some(higher @ 1..) = value.checked_div(base) {
            self.number(higher, base);
        }
        let digit = value.checked_rem(base).unwrap_or(0) as u8;
        self.byte(digit + if digit < 10 { b'0' } else { b'a' - 10 });
    }

    #[inline(never)]
    fn text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.byte(byte));
    }

    #[inline(never)]
    fn byte(&mut self, byte: u8) {
        cpu::put_byte(if byte == b'\n' { b' ' } else { byte });
        if byte == b'\n' || self.x >= Width::W320 as u32 - MARGIN {
            (self.x, self.y) = (MARGIN, self.y + LINE);
        }
        let glyph = font::GLYPHS.get(usize::from(byte.wrapping_sub(font::FIRST)));
        let Some(glyph) = glyph.filter(|_| self.y < u32::from(SCREEN_HEIGHT) - LINE) else {
            return;
        };
        let (width, height) = (u32::from(font::WIDTH), u32::from(font::HEIGHT));
        send(gpu::UPLOAD, self.y << 16 | self.x, height << 16 | width);
        for pair in 0..width / 2 * height {
            let bits = glyph[(pair / (width / 2)) as usize % 8] >> (pair % (width / 2) * 2);
            let cell = |bit: u8| if bits & bit != 0 { INK_CELL } else { PAPER_CELL };
            gpu::send_regardless(cell(1) | cell(2) << 16, gpu::WANTS_BLOCK);
        }
        self.x += width;
    }
}

impl Write for Screen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        Ok(())
    }

    fn write_char(&mut self, letter: char) -> fmt::Result {
        self.byte(if letter.is_ascii() { letter as u8 } else { b'?' });
        Ok(())
    }
}

#[inline(never)]
fn send(command: u32, position: u32, size: u32) {
    gpu::send_regardless(command, gpu::IDLE);
    gpu::GP0.write(position);
    gpu::GP0.write(size);
}
