//! The user's own licence data: the text and logo that some BIOSes look for in sectors 4 to 11.

use std::path::Path;

use clutch_core::iso::SECTOR_BYTES;

use crate::boot;
use crate::error::Error;
use crate::region::Region;
use crate::sector::{DATA, RAW_BYTES, SYNC};

const SECTORS: usize = 12;
const TEXT_SECTOR: usize = 4;
/// The bytes in a sector and the offset of its data, in each form that licences are kept in:
/// a raw dump, the official SDK's `.DAT`, and an ISO image.
const FORMS: [(usize, usize); 3] =
    [(RAW_BYTES, DATA.start), (RAW_BYTES - SYNC.len() - 4, 8), (SECTOR_BYTES, 0)];

#[derive(Clone, Debug)]
pub struct Licence {
    /// The data of the first 12 sectors.
    pub data: Vec<u8>,
    pub region: Option<Region>,
}

impl Licence {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let bytes = boot::read_start(path, (SECTORS * RAW_BYTES) as u64)?;
        FORMS.iter().find_map(|&form| Self::parse(&bytes, form)).ok_or_else(|| {
            let why = "this is not a licence file, which has at least 12 sectors of 2048, 2336 \
                       or 2352 bytes with the licence text in the fifth; give a .DAT file or the \
                       image of a disc that you own";
            Error::unfit(path, why)
        })
    }

    fn parse(bytes: &[u8], (stride, offset): (usize, usize)) -> Option<Self> {
        let sectors = bytes.get(..SECTORS * stride)?.chunks(stride);
        let data = sectors.map(|sector| &sector[offset..][..SECTOR_BYTES]).collect::<Vec<_>>();
        let text = String::from_utf8_lossy(&data[TEXT_SECTOR][..80]);
        let marks = [("Amer", Region::America), ("Euro", Region::Europe), ("Inc.", Region::Japan)];
        let region = marks.iter().find(|(mark, _)| text.contains(mark)).map(|&(_, region)| region);
        text.trim_start().starts_with("Licensed").then(|| Self { data: data.concat(), region })
    }
}
