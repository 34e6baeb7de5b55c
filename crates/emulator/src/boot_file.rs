//! Finding the executable that a disc boots, as a BIOS would.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use clutch_core::exe::RAM_BYTES;
use clutch_core::iso::{Lookup, Search, Sector, SECTOR_BYTES};

/// The bytes of a sector in an image, and those that come before its data in Mode 2.
const RAW_SECTOR_BYTES: u64 = 2352;
const HEADER_BYTES: u64 = 24;

/// The file that `SYSTEM.CNF` names.
pub(crate) struct BootFile {
    pub bytes: Vec<u8>,
    /// Whether it has a European product code, such as `SLES`.
    pub is_european: bool,
}

impl BootFile {
    /// Reads it from the image of a data track, if that is a PlayStation disc's.
    pub fn of(track: &Path) -> Option<Self> {
        let mut image = clutch_files::open(track).ok()?;
        let configuration = String::from_utf8(read(&mut image, "SYSTEM.CNF")?).ok()?;
        let line = configuration.lines().find(|line| line.trim_start().starts_with("BOOT"))?;
        let path = line.split_once(':')?.1.split_whitespace().next()?;
        let is_european = path.rsplit(['\\', '/']).next()?.get(2..4) == Some("ES");
        Some(Self { bytes: read(&mut image, path)?, is_european })
    }
}

fn read(image: &mut File, path: &str) -> Option<Vec<u8>> {
    let mut search = Search::new();
    let file = loop {
        match search.look_in(&sector(image, search.wanted().1)?, path.as_bytes()).ok()? {
            Lookup::Unfinished => {}
            Lookup::Found(file) if file.bytes as usize <= RAM_BYTES => break file,
            _ => return None,
        }
    };
    let sectors: Option<Vec<_>> = file.sectors().map(|number| sector(image, number)).collect();
    Some(sectors?.as_flattened()[..file.bytes as usize].into())
}

fn sector(image: &mut File, number: u32) -> Option<Sector> {
    let mut data = [0; SECTOR_BYTES];
    image.seek(SeekFrom::Start(u64::from(number) * RAW_SECTOR_BYTES + HEADER_BYTES)).ok()?;
    image.read_exact(&mut data).ok()?;
    Some(data)
}
