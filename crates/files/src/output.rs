//! Writing files whole, and one process at a time.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::{at, make_way, Draft, FileError};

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
