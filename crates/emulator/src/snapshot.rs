//! Reads and changes a Mednafen saved state.

use std::collections::HashMap;
use std::ops::Range;

use clutch_core::exe::RAM_BYTES;

use crate::{Error, Picture};

const VRAM_WIDTH: usize = 1024;
const VRAM_HEIGHT: usize = 512;

const RAM: &str = "MAIN/MainRAM.data8";
const SCRATCHPAD: &str = "CPU/ScratchRAM.data8";
const PC: &str = "CPU/BACKED_PC";
const REGISTERS: &str = "CPU/GPR";
pub(crate) const SYSTEM_REGISTERS: &str = "CPU/CP0.Regs";
const VRAM: &str = "GPU/&GPURAM[0][0]";
const DISPLAY: [&str; 8] = [
    "GPU/DisplayMode",
    "GPU/DisplayOff",
    "GPU/DisplayFB_XStart",
    "GPU/DisplayFB_YStart",
    "GPU/HorizStart",
    "GPU/HorizEnd",
    "GPU/VertStart",
    "GPU/VertEnd",
];

/// The whole console at the end of a frame.
#[derive(Clone)]
pub struct Snapshot {
    bytes: Vec<u8>,
    /// Where each `SECTION/variable` is in `bytes`.
    fields: HashMap<String, Range<usize>>,
}

impl Snapshot {
    pub(crate) fn parse(bytes: Vec<u8>) -> Result<Self, Error> {
        let fields = index(&bytes).unwrap_or_default();
        let has_size = |name, size| fields.get(name).is_some_and(|range| range.len() == size);
        let has_registers = DISPLAY
            .iter()
            .chain(&[PC, REGISTERS, SYSTEM_REGISTERS, SCRATCHPAD])
            .all(|&name| fields.contains_key(name));
        if has_registers && has_size(RAM, RAM_BYTES) && has_size(VRAM, VRAM_WIDTH * VRAM_HEIGHT * 2)
        {
            Ok(Self { bytes, fields })
        } else {
            Err(Error::Emulator(
                "its saved state is of an unknown form; Clutch is tested with Mednafen 1.29".into(),
            ))
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn field(&self, name: &str) -> &[u8] {
        &self.bytes[self.fields[name].clone()]
    }

    pub(crate) fn find(&self, name: &str) -> Option<&[u8]> {
        Some(&self.bytes[self.fields.get(name)?.clone()])
    }

    /// Renames the sections whose names start with `prefix`, so that restoring resets their devices.
    pub(crate) fn hide_sections(&mut self, prefix: &str) {
        let mut at = 32;
        while let Some(header) = self.bytes.get_mut(at..at + 36) {
            if !prefix.is_empty() && header.starts_with(prefix.as_bytes()) {
                header[0] = b'-';
            }
            at += 36 + little_endian(&header[32..]) as usize;
        }
    }

    pub(crate) fn field_mut(&mut self, name: &str) -> Option<&mut [u8]> {
        Some(&mut self.bytes[self.fields.get(name)?.clone()])
    }

    /// Word `index` of one of the emulator's own variables, such as `CPU/GPR`. A shorter one is widened.
    pub fn variable(&self, name: &str, index: u32) -> Result<u32, Error> {
        Ok(little_endian(&self.bytes[self.word_range(name, index)?]))
    }

    /// Changes what [`variable`](Self::variable) reads.
    pub fn set_variable(&mut self, name: &str, index: u32, value: u32) -> Result<(), Error> {
        let range = self.word_range(name, index)?;
        self.bytes[range.clone()].copy_from_slice(&value.to_le_bytes()[..range.len()]);
        Ok(())
    }

    fn word_range(&self, name: &str, index: u32) -> Result<Range<usize>, Error> {
        let word = self.fields.get(name).map(|field| {
            let start = field.start + 4 * index as usize;
            start..field.end.min(start + 4)
        });
        word.filter(|word| !word.is_empty()).ok_or_else(|| {
            Error::Emulator(format!("its saved state has no word {index} of {name}"))
        })
    }

    /// The address of the instruction that the CPU is about to run.
    pub fn pc(&self) -> u32 {
        little_endian(self.field(PC))
    }

    pub(crate) fn stack_pointer(&self) -> u32 {
        self.register(REGISTERS, 29)
    }

    /// A register of the system coprocessor.
    pub(crate) fn system_register(&self, number: u32) -> u32 {
        self.register(SYSTEM_REGISTERS, number)
    }

    fn register(&self, bank: &str, number: u32) -> u32 {
        self.field(bank).chunks(4).nth(number as usize).map_or(0, little_endian)
    }

    /// `length` bytes of main RAM from `address`, in any segment. Panics if they pass the end of RAM.
    pub fn ram(&self, address: u32, length: usize) -> &[u8] {
        &self.field(RAM)[address as usize % RAM_BYTES..][..length]
    }

    /// The 32-bit word of main RAM at `address`.
    pub fn ram_word(&self, address: u32) -> u32 {
        little_endian(self.ram(address, 4))
    }

    /// As [`ram`](Self::ram), for changes that [`Session::restore`](crate::Session::restore) then applies.
    pub fn ram_mut(&mut self, address: u32, length: usize) -> &mut [u8] {
        &mut self.bytes[self.fields[RAM].clone()][address as usize % RAM_BYTES..][..length]
    }

    /// The VRAM word at `x` (0 to 1023) and `y` (0 to 511). Larger values wrap, as they do in the GPU.
    pub fn vram(&self, x: usize, y: usize) -> u16 {
        word_at(self.field(VRAM), x, y)
    }

    /// The words of a VRAM rectangle, row by row.
    pub fn vram_rect(&self, x: usize, y: usize, width: usize, height: usize) -> Vec<u16> {
        let vram = self.field(VRAM);
        (y..y + height).flat_map(|y| (x..x + width).map(move |x| word_at(vram, x, y))).collect()
    }

    /// All of VRAM as a 1024×512 picture.
    pub fn vram_picture(&self) -> Picture {
        Picture::from_words(VRAM_WIDTH, &self.vram_rect(0, 0, VRAM_WIDTH, VRAM_HEIGHT))
    }

    /// What the frame showed: the part of VRAM that the GPU displays, or black while the display is off.
    pub fn picture(&self) -> Picture {
        let [mode, off, x, y, left, right, top, bottom] =
            DISPLAY.map(|name| little_endian(self.field(name)) as usize);
        let clocks_per_dot = if mode & 0x40 != 0 { 7 } else { [10, 8, 5, 4][mode & 3] };
        let width = ((right.saturating_sub(left) / clocks_per_dot + 2) & !3).max(1);
        let interlaced_480 = mode & 0x24 == 0x24;
        let height = bottom.saturating_sub(top).max(1) << usize::from(interlaced_480);
        if off != 0 {
            return Picture::from_fn(width, height, |_, _| [0; 3]);
        }
        if mode & 0x10 == 0 {
            return Picture::from_words(width, &self.vram_rect(x, y, width, height));
        }
        let vram = self.field(VRAM);
        Picture::from_fn(width, height, |column, row| {
            let byte =
                |index: usize| word_at(vram, x + index / 2, y + row).to_le_bytes()[index % 2];
            [0, 1, 2].map(|channel| byte(column * 3 + channel))
        })
    }

    pub(crate) fn fill_with_junk(&mut self) {
        // A prime period, so that no two rows of VRAM are alike; repeats keep the state quick to compress.
        let mut seed = 1u32;
        let junk = [(); 4093].map(|()| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 24) as u8
        });
        for name in [RAM, SCRATCHPAD, VRAM, "SPU/SPURAM"] {
            for chunk in self.field_mut(name).unwrap_or_default().chunks_mut(junk.len()) {
                chunk.copy_from_slice(&junk[..chunk.len()]);
            }
        }
    }
}

fn word_at(vram: &[u8], x: usize, y: usize) -> u16 {
    let at = (y % VRAM_HEIGHT * VRAM_WIDTH + x % VRAM_WIDTH) * 2;
    u16::from_le_bytes([vram[at], vram[at + 1]])
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

/// After a 32-byte header come sections: a 32-byte name, a size, and variables. A variable is a counted name, a
/// size and the value.
fn index(state: &[u8]) -> Option<HashMap<String, Range<usize>>> {
    let name =
        |range| Some(String::from_utf8_lossy(state.get(range)?).trim_end_matches('\0').to_owned());
    let counted = |at: usize| {
        let end = (at + 4).checked_add(little_endian(state.get(at..at + 4)?) as usize)?;
        (end <= state.len()).then_some(at + 4..end)
    };
    let mut fields = HashMap::new();
    let mut at = 32;
    while at < state.len() {
        let (section, body) = (name(at..at + 32)?, counted(at + 32)?);
        at = body.start;
        while at < body.end {
            let name_end = at + 1 + usize::from(state[at]);
            let value = counted(name_end)?;
            fields.insert(format!("{section}/{}", name(at + 1..name_end)?), value.clone());
            at = value.end;
        }
    }
    Some(fields)
}
