//! Tells Cargo of changes that it would miss.
//!
//! Cargo runs a build script again only for a file with a later date, and `cp -p`, `mv` and
//! unpacking all bring earlier ones. So a script leaves a receipt of what its sources held, and has
//! Cargo watch that too. Before each build, Clutch removes the receipts that no longer hold, and
//! Cargo takes a missing file for a changed one.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::{at, make_way, FileError};

/// The environment variable that tells a build script which folder its receipts go in.
pub const FOLDER_VARIABLE: &str = "CLUTCH_RECEIPTS";

/// A number that changes with a file's contents or a folder's listing. It is 0 if there is neither.
pub fn digest(path: &Path) -> u64 {
    let digest = if path.is_file() { file_digest(path) } else { folder_digest(path) };
    digest.unwrap_or(0)
}

fn file_digest(path: &Path) -> io::Result<u64> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let (mut crc, mut length) = (crc32fast::Hasher::new(), 1_u64);
    while let bytes @ [_, ..] = file.fill_buf()? {
        let count = bytes.len();
        crc.update(bytes);
        file.consume(count);
        length += count as u64;
    }
    Ok(length << 32 | u64::from(crc.finalize()))
}

/// Files in a folder may be large and of no interest, so they count by length and date alone.
fn folder_digest(path: &Path) -> io::Result<u64> {
    let mut digest = 1_u64;
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        let facts = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file);
        let date = |facts: &fs::Metadata| facts.modified().ok()?.duration_since(LONG_AGO).ok();
        let facts = facts.map(|facts| (facts.len(), date(&facts)));
        let line = format!("{} {facts:?}", entry.file_name().to_string_lossy());
        digest += u64::from(crc32fast::hash(line.as_bytes()));
    }
    Ok(digest)
}

const LONG_AGO: SystemTime = SystemTime::UNIX_EPOCH;

/// Writes in `folder` the receipt of the `sources` that `product` was made from, and returns its path.
pub fn write(folder: &Path, product: &Path, sources: &[PathBuf]) -> Result<PathBuf, FileError> {
    let mut name = DefaultHasher::new();
    product.hash(&mut name);
    let receipt = folder.join(format!("{:016x}", name.finish()));
    let mut text = String::new();
    for source in sources {
        let source = path::absolute(source).map_err(at(source))?;
        text += &format!("{} {}\0", digest(&source), source.display());
    }
    make_way(&receipt)?;
    let save = |mut file: File| {
        file.write_all(text.as_bytes())?;
        // With today's date, Cargo would take it for a source that changed during the build.
        file.set_modified(LONG_AGO + Duration::from_secs(1_000_000_000))
    };
    File::create(&receipt).and_then(save).map_err(at(&receipt))?;
    Ok(receipt)
}

/// Removes each receipt in `folder` of which a source has changed.
pub fn remove_outdated(folder: &Path) -> Result<(), FileError> {
    let holds = |line: &str| {
        line.split_once(' ').is_some_and(|(kept, path)| kept.parse() == Ok(digest(path.as_ref())))
    };
    for receipt in fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if !fs::read_to_string(&receipt).is_ok_and(|text| text.split_terminator('\0').all(holds)) {
            match fs::remove_file(&receipt) {
                // Another build has come to the same conclusion.
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                outcome => outcome.map_err(at(&receipt))?,
            }
        }
    }
    Ok(())
}
