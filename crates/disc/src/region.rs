//! The three markets.

use std::fmt;
use std::str::FromStr;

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
