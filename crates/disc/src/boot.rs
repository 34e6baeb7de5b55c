//! The two files that the BIOS boots from: `SYSTEM.CNF` and the executable.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use crate::error::Error;
use crate::name::Name;

const HEADER_BYTES: usize = 2048;
pub const RAM_BYTES: u64 = 0x20_0000;
/// The kernel keeps the first 64 KiB.
const USER_RAM: std::ops::Range<u64> = 0x1_0000..RAM_BYTES;

/// The market that a disc is for. Emulators choose their BIOS and video standard by it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Region {
    /// North America: NTSC, and the boot file `SLUS_000.00`.
    #[default]
    America,
    /// Europe and Australia: PAL, and `SLES_000.00`.
    Europe,
    /// Japan and the rest of Asia: NTSC, and `SLPS_000.00`.
    Japan,
}

impl Region {
    /// Emulators read the region from the third letter of the boot file's name.
    pub(crate) fn boot_name(self) -> Name {
        Name::known(["SLUS_000", "SLES_000", "SLPS_000"][self as usize], "00")
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["America", "Europe", "Japan"][*self as usize])
    }
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match &*text.to_ascii_lowercase() {
            "america" | "na" | "us" | "usa" | "ntsc-u" => Ok(Self::America),
            "europe" | "eu" | "pal" => Ok(Self::Europe),
            "japan" | "jp" | "ntsc-j" => Ok(Self::Japan),
            _ => Err("the regions are america, europe and japan"),
        }
    }
}

pub fn configuration_name() -> Name {
    Name::known("SYSTEM", "CNF")
}

pub fn configuration(region: Region) -> Vec<u8> {
    let boot = region.boot_name().identifier(false);
    format!("BOOT = cdrom:\\{boot}\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFF00\r\n").into_bytes()
}

/// Up to `limit` bytes from the start of a file.
pub fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.map_err(Error::reading(path))?;
    Ok(bytes)
}

/// Checks that the BIOS can load `executable`, and says why if it cannot.
pub fn check(executable: &[u8]) -> Result<(), String> {
    if executable.is_empty() {
        return Err("the file is empty; build or copy it again".to_owned());
    }
    if !executable.starts_with(b"PS-X EXE") {
        return Err("this is not a PS-EXE; give the .exe that `clutch build` writes".to_owned());
    }
    let Some((header, image)) = executable.split_first_chunk::<HEADER_BYTES>() else {
        return Err("the file ends inside its header; build it again".to_owned());
    };
    let word = |at: usize| u64::from(u32::from_le_bytes([0, 1, 2, 3].map(|i| header[at + i])));
    let (address, size) = (word(0x18), word(0x1C));
    let start = address & 0x1FFF_FFFF;
    if start < USER_RAM.start || start + size > USER_RAM.end {
        Err(format!(
            "it loads {size} bytes at {address:08X}, but a console has room only from 80010000 \
             to 80200000; make it smaller, or link it there"
        ))
    } else if executable.len() as u64 > RAM_BYTES {
        Err("it is larger than a console's 2 MiB; move data to files".to_owned())
    } else if size == 0 || size % 2048 != 0 {
        Err(format!("the BIOS loads whole sectors, but its header says {size} bytes; pad it"))
    } else if size > image.len() as u64 {
        Err(format!("its header says {size} bytes, but {} follow; build it again", image.len()))
    } else {
        Ok(())
    }
}
