//! The PS-EXE, the console's format for programs.

use core::fmt;
use core::ops::Range;

/// What a PS-EXE starts with.
pub const SIGNATURE: &[u8] = b"PS-X EXE";
/// The bytes of the header, which the program's image follows.
pub const HEADER_BYTES: usize = 2048;
/// Where in the header the address of the first instruction is.
pub const ENTRY_FIELD: usize = 0x10;
const ADDRESS_FIELD: usize = 0x18;
/// Where in the header the size of the image is.
pub const SIZE_FIELD: usize = 0x1C;

/// The bytes of a console's main RAM.
pub const RAM_BYTES: usize = 2 << 20;
/// The kernel keeps the first 64 KiB.
const USER_RAM: Range<u64> = 0x1_0000..RAM_BYTES as u64;

/// The header of a program that fits a console's RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The address of the first instruction.
    pub entry: u32,
    /// The address that the image is loaded at.
    pub address: u32,
    /// The bytes of the image: at least 1, and less than [`RAM_BYTES`].
    pub size: usize,
}

impl Header {
    /// Reads the header that `file` starts with. The image need not follow.
    pub fn parse(file: &[u8]) -> Result<Self, ExeError> {
        if !file.starts_with(SIGNATURE) {
            return Err(if file.is_empty() { ExeError::Empty } else { ExeError::Signature });
        }
        let header: &[u8; HEADER_BYTES] = file.first_chunk().ok_or(ExeError::CutHeader)?;
        let word = |at: usize| u32::from_le_bytes([0, 1, 2, 3].map(|byte| header[at + byte]));
        let (address, size) = (word(ADDRESS_FIELD), word(SIZE_FIELD));
        let start = u64::from(address & 0x1FFF_FFFF);
        if size == 0 {
            Err(ExeError::NoImage)
        } else if start < USER_RAM.start || start + u64::from(size) > USER_RAM.end {
            Err(ExeError::OutsideRam { address, size })
        } else {
            Ok(Self { entry: word(ENTRY_FIELD), address, size: size as usize })
        }
    }

    /// As [`Self::parse`], where the whole image must follow. Any bytes after it are not loaded.
    pub fn of_whole(file: &[u8]) -> Result<Self, ExeError> {
        let header = Self::parse(file)?;
        match file.len() - HEADER_BYTES {
            found if found < header.size => Err(ExeError::CutImage { size: header.size, found }),
            _ => Ok(header),
        }
    }
}

/// Why a console cannot load a file as a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExeError {
    /// It has no bytes.
    Empty,
    /// It does not start with [`SIGNATURE`].
    Signature,
    /// It is shorter than a header.
    CutHeader,
    /// Its header gives the image no bytes.
    NoImage,
    /// The image would lie over the kernel or pass the end of RAM.
    OutsideRam {
        /// Where it is to be loaded.
        address: u32,
        /// Its bytes.
        size: u32,
    },
    /// It ends inside its image.
    CutImage {
        /// The bytes that the header gives the image.
        size: usize,
        /// The bytes that follow the header.
        found: usize,
    },
}

impl fmt::Display for ExeError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the file is empty; build or copy it again"),
            Self::Signature => {
                f.write_str("this is not a PS-EXE; give the .exe that `clutch build` writes")
            }
            Self::CutHeader => f.write_str("it ends inside its header; build or copy it again"),
            Self::NoImage => f.write_str("its header says that it loads nothing; build it again"),
            Self::OutsideRam { address, size } => write!(
                f,
                "it loads {size} bytes at {address:08X}, but a console has room only from \
                 80010000 to 80200000; make it smaller, or link it there"
            ),
            Self::CutImage { size, found } => {
                write!(
                    f,
                    "its header says {size} bytes, but {found} follow; build or copy it again"
                )
            }
        }
    }
}

impl core::error::Error for ExeError {}
