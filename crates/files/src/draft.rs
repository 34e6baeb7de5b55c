//! A file that takes its place only once it is whole.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{io, mem};

use fd_lock::RwLock;
use tempfile::NamedTempFile;

use crate::{at, inputs, FileError};

const PREFIX: &str = ".clutch-";
const SUFFIX: &str = ".part";

/// A hidden file beside its target, which is deleted unless it is [kept](Self::keep).
///
/// A killed process cannot delete its draft, so the next draft in that folder does.
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// An empty draft of the file at `path`, or of the one that it links to.
    ///
    /// After [`protect_inputs`](crate::protect_inputs), a file that has been read is refused.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        inputs::spare_all(path)?;
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        let target = target.map_err(at(path))?;
        if target.exists() && !target.is_file() {
            let cause = io::Error::other("this is a folder or a device; choose another name");
            return Err(at(path)(cause));
        }
        let folder = target.parent().unwrap_or(&target);
        remove_abandoned(folder);
        // Made by `File`, it has a new file's usual permissions, not a temporary file's.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create);
        let file = file.map_err(at(path))?;
        // The lock marks it as in use, and lasts until the file is closed or the process dies.
        mem::forget(RwLock::new(file.as_file()).try_write().ok());
        Ok(Self { file, target })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Puts it in the place of its target.
    pub fn keep(self) -> Result<(), FileError> {
        // The target may have been read since the draft was begun.
        inputs::spare_all(&self.target)?;
        self.file.persist(&self.target).map(drop).map_err(at(&self.target))
    }
}

fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft =
            name.to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        // An empty one may be so new that it is not locked yet.
        if is_draft
            && entry.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| RwLock::new(file).try_write().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
