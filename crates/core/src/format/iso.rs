//! Finding a file on an ISO 9660 disc, one sector at a time and with no heap.

/// The bytes of data in a sector.
pub const SECTOR_BYTES: usize = 2048;
/// The sector that holds the primary volume descriptor.
pub const DESCRIPTOR_SECTOR: u32 = 16;

/// A disc's clock starts two seconds before sector 0.
const LEAD_IN: u32 = 150;
/// The first sector whose minute does not fit two decimal digits.
const END_OF_ADDRESSES: u32 = 100 * 60 * 75 - LEAD_IN;
/// Where the name starts in a directory record.
const NAME_OFFSET: usize = 33;

/// The data of one sector.
pub type Sector = [u8; SECTOR_BYTES];

/// The minute, second and frame of `sector` (0 to 449,849) in packed decimal, as sector headers
/// and the drive hold them.
pub const fn address(sector: u32) -> [u8; 3] {
    const fn packed(value: u32) -> u8 {
        (value / 10 * 16 + value % 10) as u8
    }
    let frames = sector + LEAD_IN;
    [packed(frames / 75 / 60), packed(frames / 75 % 60), packed(frames % 75)]
}

/// The sector at `address`, if that is valid: the reverse of [`address`].
pub fn sector_at(address: [u8; 3]) -> Option<u32> {
    let unpacked = |byte: u8, limit: u32| {
        let value = u32::from(byte >> 4) * 10 + u32::from(byte & 15);
        (byte & 15 < 10 && value < limit).then_some(value)
    };
    let [minute, second, frame] = address;
    let seconds = unpacked(minute, 100)? * 60 + unpacked(second, 60)?;
    (seconds * 75 + unpacked(frame, 75)?).checked_sub(LEAD_IN)
}

/// Where a file or folder lies on the disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// Its first sector.
    pub sector: u32,
    /// Its length in bytes.
    pub bytes: u32,
}

impl Extent {
    /// The sectors that it occupies.
    pub const fn sectors(self) -> core::ops::Range<u32> {
        self.sector..self.sector.saturating_add(self.bytes.div_ceil(SECTOR_BYTES as u32))
    }
}

/// The disc's descriptor or one of its directories is not valid ISO 9660.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed;

/// What one sector has told a [`Search`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// It wants another sector.
    Unfinished,
    /// The file lies here.
    Found(Extent),
    /// There is no such file.
    Missing,
}

/// A search for a file. It is handed each sector that it wants, so it can pause while a drive seeks.
///
/// Case is ignored, `/` and `\` both separate folders, and the version (`;1`) is optional.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// The folder being read, or `None` for the volume descriptor.
    folder: Option<Extent>,
    sector: u32,
    /// How many of the path's names have been found.
    depth: usize,
}

impl Search {
    /// A search from the top of the disc.
    pub const fn new() -> Self {
        Self { folder: None, sector: DESCRIPTOR_SECTOR, depth: 0 }
    }

    /// The sector that it wants next, after the directory that this is part of.
    pub fn wanted(&self) -> (Extent, u32) {
        let descriptor = Extent { sector: DESCRIPTOR_SECTOR, bytes: SECTOR_BYTES as u32 };
        (self.folder.unwrap_or(descriptor), self.sector)
    }

    /// Looks in the wanted `sector`. The `path` must be the same each time.
    pub fn look_in(&mut self, sector: &Sector, path: &[u8]) -> Result<Lookup, Malformed> {
        let Some(folder) = self.folder else {
            let (root, _) = Record::parse(&sector[156..190])?;
            let is_valid = sector.starts_with(b"\x01CD001") && root.is_folder;
            return if is_valid { Ok(self.enter(root.extent)) } else { Err(Malformed) };
        };
        let names = path.split(|byte| matches!(byte, b'/' | b'\\'));
        let mut names = names.filter(|name| !matches!(*name, b"" | b".")).skip(self.depth);
        let Some(name) = names.next() else { return Ok(Lookup::Missing) };
        let is_last = names.next().is_none();
        Ok(match find(sector, bare(name))? {
            Some(found) if found.is_folder == is_last => Lookup::Missing,
            Some(file) if is_last => Lookup::Found(file.extent),
            Some(inner) => {
                self.depth += 1;
                self.enter(inner.extent)
            }
            None => self.go_to(folder, self.sector + 1),
        })
    }

    fn enter(&mut self, folder: Extent) -> Lookup {
        self.go_to(folder, folder.sector)
    }

    fn go_to(&mut self, folder: Extent, sector: u32) -> Lookup {
        (self.folder, self.sector) = (Some(folder), sector);
        if folder.sectors().contains(&sector) {
            Lookup::Unfinished
        } else {
            Lookup::Missing
        }
    }
}

impl Default for Search {
    fn default() -> Self {
        Self::new()
    }
}

/// The record called `name` in one sector of a directory.
fn find<'a>(sector: &'a Sector, name: &[u8]) -> Result<Option<Record<'a>>, Malformed> {
    let mut rest = &sector[..];
    // No directory has an empty sector, so a false length cannot lead across the whole disc.
    if rest[0] == 0 {
        return Err(Malformed);
    }
    while rest.first().is_some_and(|&length| length != 0) {
        let (record, after) = Record::parse(rest)?;
        if bare(record.name).eq_ignore_ascii_case(name) {
            return Ok(Some(record));
        }
        rest = after;
    }
    Ok(None)
}

/// A name without its version, or the dot that stands for an empty extension.
fn bare(name: &[u8]) -> &[u8] {
    let name = name.strip_suffix(b";1").unwrap_or(name);
    name.strip_suffix(b".").unwrap_or(name)
}

struct Record<'a> {
    name: &'a [u8],
    extent: Extent,
    is_folder: bool,
}

impl<'a> Record<'a> {
    /// The directory record that `bytes` starts with, and what follows it.
    fn parse(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Malformed> {
        let length = *bytes.first().ok_or(Malformed)?;
        let (record, rest) = bytes.split_at_checked(length.into()).ok_or(Malformed)?;
        let (fixed, tail) = record.split_first_chunk::<NAME_OFFSET>().ok_or(Malformed)?;
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| fixed[at + byte]));
        let attribute_sectors = fixed[1].into();
        let extent = Extent { sector: word(2).saturating_add(attribute_sectors), bytes: word(10) };
        if extent.sectors().end > END_OF_ADDRESSES {
            return Err(Malformed);
        }
        let name = tail.get(..fixed[32].into()).ok_or(Malformed)?;
        Ok((Self { name, extent, is_folder: fixed[25] & 2 != 0 }, rest))
    }
}

#[cfg(test)]
mod tests;
