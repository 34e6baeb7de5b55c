//! Notices that a project's files have changed, by their lengths and dates. That works on every file system, and
//! with editors that save by renaming.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{env, fs, thread};

use clutch_toolchain::{Build, Error};

use crate::project::OUTPUT_FOLDER;

/// The time between looks, and for which files must be still before they count as saved.
const INTERVAL: Duration = Duration::from_millis(200);

type Stamps = BTreeMap<PathBuf, (u64, SystemTime)>;

pub struct Sources {
    root: PathBuf,
    /// What builds write.
    products: [PathBuf; 3],
    /// Files, and folders with all that is in them.
    watched: BTreeSet<PathBuf>,
    seen: Stamps,
    looked: Instant,
}

impl Sources {
    pub fn new(build: &Build) -> anyhow::Result<Self> {
        let (root, target) = match build.project() {
            Ok(project) => (real(project.root()), real(project.target_directory())),
            // Cargo.toml has a mistake, which may yet be mended.
            Err(Error::Failed(_)) => (env::current_dir()?, env::current_dir()?.join("target")),
            Err(error) => return Err(error.into()),
        };
        let products = [target, root.join(OUTPUT_FOLDER), root.join("Cargo.lock")];
        let (watched, seen) = Default::default();
        Ok(Self { root, products, watched, seen, looked: Instant::now() })
    }

    /// Watches the `inputs` of the build that `started` then. One that failed cannot say what it would have read,
    /// so the whole project is watched.
    pub fn follow(&mut self, inputs: BTreeSet<PathBuf>, has_built: bool, started: SystemTime) {
        if has_built {
            self.watched.clear();
        } else {
            self.watched.insert(self.root.clone());
        }
        self.watched.extend(inputs.iter().map(|input| real(input)));
        self.products = self.products.each_ref().map(|product| real(product));
        // A file that was saved during the build is taken for a new one.
        self.seen = self.stamps();
        let during = started..=SystemTime::now();
        self.seen.retain(|_, (_, date)| !during.contains(date));
    }

    /// One of the files that have changed, once all are still.
    pub fn changed(&mut self) -> Option<PathBuf> {
        if self.looked.elapsed() < INTERVAL {
            return None;
        }
        let mut stamps = self.stamps();
        self.looked = Instant::now();
        let mut paths = stamps.keys().chain(self.seen.keys());
        let changed = paths.find(|&path| stamps.get(path) != self.seen.get(path))?.clone();
        while stamps != self.seen {
            thread::sleep(INTERVAL);
            self.seen = std::mem::replace(&mut stamps, self.stamps());
        }
        Some(changed.strip_prefix(&self.root).unwrap_or(&changed).to_owned())
    }

    fn stamps(&self) -> Stamps {
        let mut stamps = Stamps::new();
        self.watched.iter().for_each(|path| self.stamp(path, &mut stamps));
        stamps
    }

    fn stamp(&self, path: &Path, stamps: &mut Stamps) {
        let is_product = self.products.iter().any(|product| path.starts_with(product));
        let Some(facts) = fs::metadata(path).ok().filter(|_| !is_product) else { return };
        if facts.is_file() {
            stamps.extend(facts.modified().map(|date| (path.to_owned(), (facts.len(), date))));
            return;
        }
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            // A linked folder may hold itself. A build that reads one names it as an input.
            let is_linked_folder = entry.path().is_symlink() && entry.path().is_dir();
            if !is_scratch(&entry.file_name().to_string_lossy()) && !is_linked_folder {
                self.stamp(&entry.path(), stamps);
            }
        }
    }
}

/// Whether this is the name of something that an editor or version control keeps for itself, or of
/// a log, which may be this command's own.
fn is_scratch(name: &str) -> bool {
    let has_ending = ["~", ".log", ".out"].iter().any(|ending| name.ends_with(ending));
    name.starts_with(['.', '#']) && name != ".cargo" || has_ending
}

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or(path.to_owned())
}
