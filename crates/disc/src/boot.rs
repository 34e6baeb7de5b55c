//! The two files that the BIOS boots from: `SYSTEM.CNF` and the executable.

use std::path::Path;

use clutch_core::exe::{Header, RAM_BYTES};

use crate::error::Error;
use crate::name::Name;
use crate::region::Region;

pub fn configuration_name() -> Name {
    Name::known("SYSTEM", "CNF")
}

pub fn configuration(region: Region) -> Vec<u8> {
    let boot = region.boot_name().identifier(false);
    format!("BOOT = cdrom:\\{boot}\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFF00\r\n").into_bytes()
}

/// Up to `limit` bytes from the start of a file.
pub fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    clutch_files::read_start(path, limit).map_err(Error::reading(path))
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
