//! How Clutch's host tools read and write files, and name them in errors.
//!
//! ```
//! # let folder = tempfile::tempdir().unwrap();
//! # let path = folder.path().join("dist/notes.txt");
//! clutch_files::write(&path, b"whole, or not at all")?;
//! # Ok::<(), clutch_files::FileError>(())
//! ```

#[cfg(feature = "write")]
mod draft;
mod inputs;
#[cfg(feature = "write")]
mod output;
pub mod receipt;

use std::path::{Path, PathBuf};
use std::{error, fmt, fs, io};

pub use inputs::{add_input, open, protect_inputs, read, read_start, spare, take_inputs};
#[cfg(feature = "write")]
pub use {
    draft::Draft,
    output::{with_lock, write, write_all},
};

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
