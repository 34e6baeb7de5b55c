//! A card as a file on a computer.

use core::fmt;
use core::future::Future;
use core::pin::pin;
use core::task::{Context, Poll, Waker};

use super::error::Result;
use super::name::Name;
use super::sectors::{copy, word, Sector, Sectors, BLOCKS, BLOCK_BYTES, CARD_BYTES};
use super::sectors::{SCRATCH, SECTOR_BYTES};
use super::volume::{Memory, Volume};

/// A whole card in memory.
pub struct Image<'a>(&'a mut [u8; CARD_BYTES]);

impl<'a> Volume<Image<'a>> {
    /// The file system of a card in memory. Run its methods with [`block_on`].
    pub fn of_image(card: &'a mut [u8; CARD_BYTES]) -> Self {
        Self::new(Image(card), Memory::NEW)
    }
}

impl Sectors for Image<'_> {
    async fn greet(&mut self, scratch: &mut Sector) -> Result<bool> {
        self.read(SCRATCH, scratch).await.map(|()| false)
    }

    async fn read(&mut self, number: u16, sector: &mut Sector) -> Result<()> {
        copy(sector, &self.0[usize::from(number) * SECTOR_BYTES..]);
        Ok(())
    }

    async fn write(&mut self, number: u16, sector: &Sector) -> Result<()> {
        copy(&mut self.0[usize::from(number) * SECTOR_BYTES..], sector);
        Ok(())
    }

    async fn pause(&mut self) {}
}

/// Runs `work` to its end, for a card that never has to be waited for.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// The kinds of file that hold a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Container {
    /// The card's 128 KiB and nothing else: `.mcr`, `.mcd`.
    Raw,
    /// A DexDrive's `.gme`.
    DexDrive,
    /// A PSP's `.vmp`.
    Psp,
    /// One save: `.mcs`.
    SingleSave,
}

impl Container {
    /// The kind that `file` is, by its contents. Any file of a card's size counts as one.
    pub fn of(file: &[u8]) -> Option<Self> {
        let has_card_at = |kind: Self| file.get(kind.header_bytes()..).is_some_and(is_formatted);
        match file {
            _ if file.len() == CARD_BYTES || is_formatted(file) => Some(Self::Raw),
            // Some tools leave the header blank.
            _ if file.starts_with(b"123-456-STD") || has_card_at(Self::DexDrive) => {
                Some(Self::DexDrive)
            }
            [0, b'P', b'M', b'V', ..] => Some(Self::Psp),
            [0x51, 0, 0, 0, ..] => Some(Self::SingleSave),
            _ => None,
        }
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Raw => "raw card",
            Self::DexDrive => "DexDrive card",
            Self::Psp => "PSP card",
            Self::SingleSave => "single save",
        }
    }

    fn header_bytes(self) -> usize {
        match self {
            Self::Raw => 0,
            Self::DexDrive => 3904,
            Self::Psp | Self::SingleSave => SECTOR_BYTES,
        }
    }
}

fn is_formatted(card: &[u8]) -> bool {
    card.starts_with(b"MC\0\0")
}

/// Why a file is no image of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageError {
    /// It is none of the kinds that are known.
    Unknown,
    /// It is cut short, or too long.
    Length {
        /// The bytes that it has.
        found: usize,
        /// The bytes that it should have.
        expected: usize,
    },
    /// It is a single save with no name, or with a size that no card holds.
    Entry,
}

impl fmt::Display for ImageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("this is not a memory card or a single save"),
            Self::Length { found, expected } => {
                write!(f, "this memory card image has {found} bytes, and should have {expected}")
            }
            Self::Entry => f.write_str("this single save has no name, or an impossible size"),
        }
    }
}

impl core::error::Error for ImageError {}

/// Fills `card` from a file of any [`Container`]. A single save goes on an empty card. The card
/// may still be unformatted or damaged, which using it shows.
#[inline] // Only the host calls it, and a game then spends no time in compiling it.
pub fn unpack(
    file: &[u8],
    card: &mut [u8; CARD_BYTES],
) -> core::result::Result<Container, ImageError> {
    let container = Container::of(file).ok_or(ImageError::Unknown)?;
    let header = container.header_bytes();
    let wrong_length = |body| ImageError::Length { found: file.len(), expected: header + body };
    let body = file.get(header..).ok_or(wrong_length(BLOCK_BYTES))?;
    card.fill(0);
    if container == Container::SingleSave {
        let (name, size) = (Name::until_zero(&file[10..]), word(file, 4) as usize);
        if name == Name::EMPTY || size % BLOCK_BYTES != 0 || !(1..=BLOCKS).contains(&(size >> 13)) {
            return Err(ImageError::Entry);
        }
        if body.len() != size {
            return Err(wrong_length(size));
        }
        let mut volume = Volume::of_image(card);
        let written = block_on(volume.format()).and_then(|()| block_on(volume.write(name, body)));
        return written.map(|()| container).map_err(|_| ImageError::Entry);
    }
    copy(card, body);
    // A DexDrive's file may leave out the free blocks at the end of the card.
    let lacks_nothing = |card: &mut [u8; CARD_BYTES]| {
        let is_there = |place: usize| (place + 1) * BLOCK_BYTES <= body.len();
        let directory = block_on(Volume::of_image(card).list());
        is_there(0) && directory.is_ok_and(|it| it.files().all(|file| file.places().all(is_there)))
    };
    let may_be_short = container == Container::DexDrive && body.len() < CARD_BYTES;
    match body.len() == CARD_BYTES || may_be_short && lacks_nothing(card) {
        true => Ok(container),
        false => Err(wrong_length(CARD_BYTES)),
    }
}
