//! Files, notes and progress.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{ensure, Context};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Writes every file beside its place before moving any there, so that a failure leaves no part of
/// a file, and earlier ones whole.
pub fn save(files: &[(PathBuf, Vec<u8>)]) -> anyhow::Result<()> {
    let failure = |path: &Path| format!("{}: cannot write it; check the folder", path.display());
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.clone());
        ensure!(!target.is_dir(), "{}: this is a folder; choose another name", path.display());
        let write = || {
            let create = |path: &Path| File::create_new(path);
            let folder = target.parent().unwrap_or(&target);
            let mut draft = tempfile::Builder::new().suffix(".part").make_in(folder, create)?;
            draft.write_all(bytes).map(|()| draft)
        };
        drafts.push((write().with_context(|| failure(path))?, target));
    }
    for (draft, target) in drafts {
        draft.persist(&target).map_err(|failed| failed.error).with_context(|| failure(&target))?;
    }
    Ok(())
}

pub fn show_notes<'a>(notes: impl IntoIterator<Item = &'a String>) -> io::Result<()> {
    notes.into_iter().try_for_each(|note| writeln!(io::stderr(), "note: {note}"))
}

/// Shows on a terminal that `work` goes on, until it is dropped.
pub fn progress(work: &'static str) -> ProgressBar {
    let bar = ProgressBar::new_spinner().with_message(work).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Turns a spinner into a bar once the amount of work is known.
pub fn counter(bar: &ProgressBar) -> impl FnMut(usize, usize) + '_ {
    |done, total| {
        if let (0, Ok(style)) = (done, ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}"))
        {
            bar.set_style(style);
            bar.set_length(total as u64);
        }
        bar.set_position(done as u64);
    }
}
