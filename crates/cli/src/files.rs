//! Writing the files that commands make.

use std::fs;
use std::path::Path;

use anyhow::Context;

/// Writes a file, and any folders on the way to it.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.with_context(|| path.display().to_string())
}
