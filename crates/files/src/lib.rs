//! How Clutch's host tools read and write files, and name them in errors.
//!
//! ```
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("dist/notes.txt");
//! clutch_files::write(&path, b"whole, or not at all")?;
//! # Ok::<(), clutch_files::FileError>(())
//! ```

mod draft;
mod inputs;
pub mod receipt;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{error, fmt};

pub use draft::Draft;
pub use inputs::{add_input, open, protect_inputs, read, read_start, spare, take_inputs};

/// A file or program that could not be read, written or started.
#[derive(Debug)]
pub struct FileError {
    /// The file or program.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.cause)
    }
}

impl error::Error for FileError {}

/// For `map_err`: names the file that an error is about.
pub fn at<E: Into<io::Error>>(path: impl AsRef<Path>) -> impl FnOnce(E) -> FileError {
    move |cause| FileError { path: path.as_ref().to_owned(), cause: cause.into() }
}

/// Makes the folders on the way to the file `path`.
pub fn make_way(path: &Path) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), |folder| fs::create_dir_all(folder).map_err(at(folder)))
}

/// Writes a file through a [`Draft`], and any folders on the way to it.
pub fn write(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), FileError> {
    make_way(path.as_ref())?;
    write_all(&[(path, bytes)])
}

/// Drafts every file before keeping any, so that a failure leaves the earlier ones as they were.
/// Their folders must exist.
pub fn write_all(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<(), FileError> {
    let drafts = files.iter().map(|(path, bytes)| {
        let draft = Draft::new(path.as_ref())?;
        draft.file().write_all(bytes.as_ref()).map_err(at(path))?;
        Ok(draft)
    });
    drafts.collect::<Result<Vec<_>, _>>()?.into_iter().try_for_each(Draft::keep)
}

/// Runs `work` while no other thread or process holds the lock file `path`.
pub fn with_lock<T, E: From<FileError>>(
    path: &Path,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    make_way(path)?;
    let mut lock = fd_lock::RwLock::new(File::create(path).map_err(at(path))?);
    let _held = lock.write().map_err(at(path))?;
    work()
}
