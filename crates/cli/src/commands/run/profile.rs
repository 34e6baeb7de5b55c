//! Turns sampled addresses into a table of functions and a table of lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use clutch_toolchain::{Place, Program, SourceMap};

const ROWS: usize = 25;

pub fn print(program: &Program, samples: &[u32]) -> anyhow::Result<()> {
    let sources = SourceMap::new(program)?;
    let [mut functions, mut lines] = [BTreeMap::new(), BTreeMap::new()];
    let mut sorted = samples.to_vec();
    sorted.sort_unstable();
    for hits in sorted.chunk_by(|a, b| a == b) {
        let function = program.symbol_at(hits[0]).unwrap_or("(assembly or the boot ROM)");
        *functions.entry(function.to_owned()).or_default() += hits.len();
        // A line of `core::ptr` says less than the line that called it.
        let places = sources.places(hits[0]);
        let place = places.iter().find(|place| !is_standard_library(place)).or(places.last());
        *lines.entry(place.map_or(function.to_owned(), Place::to_string)).or_default() +=
            hits.len();
    }

    let mut out = io::stdout().lock();
    for (title, counts) in [("function", functions), ("line", lines)] {
        writeln!(out, "\n{} samples by {title}:", samples.len())?;
        let mut rows: Vec<(String, usize)> = counts.into_iter().collect();
        rows.sort_by_key(|&(_, count)| Reverse(count));
        for (name, count) in rows.iter().take(ROWS) {
            writeln!(out, "{:5.1}%  {name}", 100.0 * *count as f64 / samples.len() as f64)?;
        }
    }
    Ok(())
}

fn is_standard_library(place: &Place) -> bool {
    place.line.as_ref().is_none_or(|(file, _)| file.contains("rustlib"))
}
