//! The files that a command has read, none of which it may then write.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{at, FileError};

/// `None` until [`protect_inputs`] is called, since a longer-lived program may well edit a file.
static INPUTS: Mutex<Option<BTreeSet<PathBuf>>> = Mutex::new(None);

fn inputs() -> MutexGuard<'static, Option<BTreeSet<PathBuf>>> {
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, this process cannot [write](crate::Draft) a file that it has [opened](open).
pub fn protect_inputs() {
    inputs().get_or_insert_default();
}

/// Counts `path` as an input, though another program reads it on this one's behalf.
pub fn add_input(path: &Path) {
    if let Some(inputs) = &mut *inputs() {
        inputs.extend(path::absolute(path));
    }
}

/// The inputs so far, which stop being inputs, for a command that starts its work afresh.
pub fn take_inputs() -> BTreeSet<PathBuf> {
    inputs().as_mut().map(std::mem::take).unwrap_or_default()
}

/// Opens an input.
pub fn open(path: &Path) -> io::Result<File> {
    add_input(path);
    File::open(path)
}

/// Reads the whole of an input.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads up to `limit` bytes from the start of an input.
pub fn read_start(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Refuses an `output` that is one of `inputs` under any name, be it through a link or not.
pub fn spare<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    output: &Path,
) -> Result<(), FileError> {
    // Only files are compared, because opening a pipe can wait for ever.
    let handle = |path: &Path| path.is_file().then(|| same_file::Handle::from_path(path).ok())?;
    let Some(existing) = handle(output) else { return Ok(()) };
    match inputs.into_iter().any(|input| handle(input).as_ref() == Some(&existing)) {
        true => Err(at(output)(io::Error::other("this is an input; give the output another name"))),
        false => Ok(()),
    }
}

/// Refuses an `output` that this process has read.
#[cfg(feature = "write")]
pub(crate) fn spare_all(output: &Path) -> Result<(), FileError> {
    spare(inputs().iter().flatten().map(PathBuf::as_path), output)
}
