//! The two files that the BIOS boots from: `SYSTEM.CNF` and the executable.

use std::fmt;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use clutch_core::exe::{Header, RAM_BYTES};

use crate::error::Error;
use crate::name::Name;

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
    let read = clutch_files::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.map_err(Error::reading(path))?;
    Ok(bytes)
}

/// Checks that the BIOS can load `executable`, and says why if it cannot.
pub fn check(executable: &[u8]) -> Result<(), String> {
    let Header { size, .. } = Header::of_whole(executable).map_err(|why| why.to_string())?;
    if executable.len() > RAM_BYTES {
        Err("it is larger than a console's 2 MiB; move data to files".to_owned())
    } else if size % 2048 != 0 {
        Err(format!("the BIOS loads whole sectors, but its header says {size} bytes; pad it"))
    } else {
        Ok(())
    }
}
