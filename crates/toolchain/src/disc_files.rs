//! The files that a program reads from its disc.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clutch_core::level::{FOLDER, VARIABLE_PREFIX};
use clutch_disc::Disc;
use clutch_files::at;

use crate::messages::handed_over;
use crate::Error;

/// The folder of a package whose contents go on its disc.
const PACKAGE_FOLDER: &str = "disc";

/// What goes on a program's disc beside the program.
#[derive(Clone, Debug, Default)]
pub struct DiscFiles {
    /// A folder whose contents go at the top: the package's `disc`, if it has one.
    pub folder: Option<PathBuf>,
    /// The name and the bytes of the file of each manifest that has `disc = true`, and of each
    /// stream. One whose name is a number is the audio track of that number.
    levels: BTreeMap<String, Vec<u8>>,
}

impl DiscFiles {
    /// Those of the package in `folder`, from the `messages` of its build.
    pub(crate) fn of_build(folder: &Path, messages: &[u8]) -> Result<Self, Error> {
        let folder = Some(folder.join(PACKAGE_FOLDER)).filter(|folder| folder.is_dir());
        let mut files = Self { folder, ..Self::default() };
        handed_over(messages, VARIABLE_PREFIX).iter().try_for_each(|path| files.add_level(path))?;
        Ok(files)
    }

    /// The levels that [`Program::save`](crate::Program::save) left beside `executable`.
    pub fn beside(executable: &Path) -> Result<Self, Error> {
        let mut files = Self::default();
        saved_levels(executable).try_for_each(|path| files.add_level(&path))?;
        Ok(files)
    }

    /// Adds a file to the disc's `CLUTCH` folder, as a build does.
    pub fn insert(&mut self, name: String, bytes: Vec<u8>) {
        self.levels.insert(name, bytes);
    }

    fn add_level(&mut self, path: &Path) -> Result<(), Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = fs::read(path).map_err(at(path))?;
        if *self.levels.entry(name.clone()).or_insert_with(|| bytes.clone()) != bytes {
            let cause = match track_number(&name) {
                Some(number) => {
                    format!("two pieces of music are both track {number}; renumber one")
                }
                None => {
                    format!("two manifests would both be {FOLDER}/{name} on the disc; rename one")
                }
            };
            return Err(Error::Selection(cause));
        }
        Ok(())
    }

    /// Leaves these levels, and no others, beside `executable`.
    pub(crate) fn save_levels(&self, executable: &Path) -> Result<(), Error> {
        let path = |name| levels_folder(executable).join(name);
        let files: Vec<_> = self.levels.iter().map(|(name, bytes)| (path(name), bytes)).collect();
        files.iter().try_for_each(|(path, _)| clutch_files::make_way(path))?;
        clutch_files::write_all(&files)?;
        for old in saved_levels(executable).filter(|old| files.iter().all(|(new, _)| new != old)) {
            fs::remove_file(&old).map_err(at(&old))?;
        }
        Ok(())
    }

    /// Whether a manifest's data is among them.
    pub fn has_levels(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Whether the program can do without a disc.
    pub fn is_empty(&self) -> bool {
        self.folder.is_none() && !self.has_levels()
    }

    /// Puts them on `disc`.
    pub fn add_to(&self, disc: &mut Disc) -> Result<(), clutch_disc::Error> {
        self.folder.iter().try_for_each(|folder| disc.add_contents(folder).map(drop))?;
        for (name, bytes) in &self.levels {
            match (track_number(name), disc.audio_tracks() + 2) {
                (None, _) => disc.add_bytes(FOLDER, name, bytes.clone())?,
                (Some(number), next) if number == next => disc.add_track(bytes.clone()),
                (Some(number), next) => {
                    let why =
                        format!("no music is track {next}; number the tracks from 2, with no gap");
                    return Err(clutch_disc::Error::Unfit(format!("track {number}").into(), why));
                }
            };
        }
        Ok(())
    }

    /// A disc of them that boots `exe`.
    pub(crate) fn disc(&self, exe: &[u8]) -> Result<Disc, Error> {
        let mut disc = Disc::with_executable("the program", exe.to_vec())?;
        self.add_to(&mut disc)?;
        Ok(disc)
    }

    /// Writes a disc of them that boots `exe`, with its cue sheet at `cue`.
    pub fn write(&self, exe: &[u8], cue: &Path) -> Result<(), Error> {
        Ok(self.disc(exe)?.write(cue, |_| {}).map(drop)?)
    }
}

fn track_number(name: &str) -> Option<usize> {
    name.strip_suffix(".DAT")?.parse().ok()
}

fn levels_folder(executable: &Path) -> PathBuf {
    executable.with_extension("levels")
}

fn saved_levels(executable: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(levels_folder(executable)).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|it| it == "DAT"))
}
