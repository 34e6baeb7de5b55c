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

/// Something that reads sectors: a drive, or an image in memory.
pub trait Sectors {
    /// Why a read or a search failed.
    type Error: From<Malformed>;

    /// The data of sector `number`.
    fn sector(&mut self, number: u32) -> Result<&Sector, Self::Error>;
}

/// The disc's top folder.
pub fn root<S: Sectors>(disc: &mut S) -> Result<Extent, S::Error> {
    let descriptor = disc.sector(DESCRIPTOR_SECTOR)?;
    match Record::parse(&descriptor[156..190]) {
        Ok((root, _)) if descriptor.starts_with(b"\x01CD001") && root.is_folder => Ok(root.extent),
        _ => Err(Malformed.into()),
    }
}

/// The file at `path` beneath `folder`, or `None` if there is no such file.
///
/// Case is ignored, `/` and `\` both separate folders, and the version (`;1`) is optional.
pub fn find<S: Sectors>(
    disc: &mut S,
    folder: Extent,
    path: &str,
) -> Result<Option<Extent>, S::Error> {
    let (mut extent, mut is_folder) = (folder, true);
    for name in path.as_bytes().split(|byte| matches!(byte, b'/' | b'\\')) {
        if matches!(name, b"" | b".") {
            continue;
        }
        if !is_folder {
            return Ok(None);
        }
        match search(disc, extent, bare(name))? {
            Some(found) => (extent, is_folder) = found,
            None => return Ok(None),
        }
    }
    Ok((!is_folder).then_some(extent))
}

/// The entry of `folder` called `name`, and whether that is a folder too.
fn search<S: Sectors>(
    disc: &mut S,
    folder: Extent,
    name: &[u8],
) -> Result<Option<(Extent, bool)>, S::Error> {
    for number in folder.sectors() {
        let mut rest = &disc.sector(number)?[..];
        // No directory has an empty sector, so a false length cannot lead across the whole disc.
        if rest[0] == 0 {
            return Err(Malformed.into());
        }
        while rest.first().is_some_and(|&length| length != 0) {
            let (record, after) = Record::parse(rest)?;
            if bare(record.name).eq_ignore_ascii_case(name) {
                return Ok(Some((record.extent, record.is_folder)));
            }
            rest = after;
        }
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
