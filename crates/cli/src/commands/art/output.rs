//! Notes and progress.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
