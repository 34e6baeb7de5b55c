//! Why a disc cannot be written.

use std::io;
use std::path::{Path, PathBuf};

use clutch_files::FileError;

use crate::region::Region;

/// Why a disc cannot be written. Whichever it is, an earlier image is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input cannot be read.
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    /// The image cannot be written.
    #[error("cannot write {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
    /// An input or the output's name is unfit, for the reason given.
    #[error("{path}: {1}", path = .0.display())]
    Unfit(PathBuf, String),
    /// The volume label, given here, is not one that ISO 9660 can hold.
    #[error("the label {0:?} must be 1 to 32 letters, digits or underscores")]
    Label(String),
    /// The licence file and the chosen region disagree.
    #[error("the licence file is for {licence}, but the region is {chosen}; make them agree")]
    RegionMismatch {
        /// The region that the licence names.
        licence: Region,
        /// The region that was asked for.
        chosen: Region,
    },
    /// The BIOS would not see the boot files among so many entries.
    #[error(
        "the disc's top folder has {0} entries, and the BIOS looks for the boot files in only \
         its first sector, which holds about 30; move some files into a folder"
    )]
    CrowdedRoot(usize),
    /// There are more folders than a path table can number.
    #[error("ISO 9660 holds at most 65,535 folders; merge some")]
    TooManyFolders,
    /// There are more audio tracks than a CD can number.
    #[error("a CD holds at most 98 audio tracks beside its data; join some")]
    TooManyTracks,
    /// The files do not fit on an 80-minute disc.
    #[error(
        "the disc needs {needed} sectors of 2 KiB, and an 80-minute CD holds {limit}; \
         remove {} KiB", (needed - limit) * 2
    )]
    TooLarge {
        /// The sectors that the files, the directories and the padding take.
        needed: u64,
        /// The most that a disc may have.
        limit: u64,
    },
}

impl From<FileError> for Error {
    fn from(FileError { path, cause }: FileError) -> Self {
        Self::Write(path, cause)
    }
}

impl Error {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        |source| Self::Read(path.to_owned(), source)
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        |source| Self::Write(path.to_owned(), source)
    }

    pub(crate) fn unfit(path: &Path, why: impl Into<String>) -> Self {
        Self::Unfit(path.to_owned(), why.into())
    }
}
