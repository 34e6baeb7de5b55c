//! The two files of an image, which replace earlier ones only when both are complete.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use clutch_files::{make_way, Draft};

use crate::error::Error;

pub struct Output {
    pub cue: PathBuf,
    pub bin: PathBuf,
    sheet: String,
}

impl Output {
    /// The pair that `path` names, with either extension or none.
    pub fn new(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (cue, bin) = match extension.to_str() {
            Some("cue") => (path.to_owned(), path.with_extension("bin")),
            Some("bin") => (path.with_extension("cue"), path.to_owned()),
            Some("") => (path.with_extension("cue"), path.with_extension("bin")),
            _ => return Err(Error::unfit(path, "the image is BIN/CUE; end its name in .cue")),
        };
        let ends_as_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let folder = [path, &cue, &bin].into_iter().find(|path| path.is_dir());
        if let Some(folder) = folder.or(ends_as_folder.then_some(path)) {
            return Err(Error::unfit(folder, "this is a folder; name a file, such as game.cue"));
        }
        // A cue sheet has no way to escape a character.
        let name = bin.file_name().and_then(|name| name.to_str());
        let name = name.filter(|name| !name.contains(|c: char| c == '"' || c.is_control()));
        let name = name.ok_or_else(|| {
            let why = "a cue sheet cannot hold this name; use one with no quote or control code";
            Error::unfit(path, why)
        })?;
        let sheet =
            format!("FILE \"{name}\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n");
        Ok(Self { cue, bin, sheet })
    }

    /// Refuses to write over any of `inputs`.
    pub fn spare<'a>(&self, inputs: impl Iterator<Item = &'a Path> + Clone) -> Result<(), Error> {
        let spare = |output: &PathBuf| clutch_files::spare(inputs.clone(), output);
        let outcome = [&self.bin, &self.cue].into_iter().try_for_each(spare);
        outcome.map_err(|refusal| Error::unfit(&refusal.path, refusal.cause.to_string()))
    }

    /// Has `fill` write the tracks, then puts them and their cue sheet in place. `audio` is the
    /// sheet's lines for those after the first.
    pub fn write(
        &self,
        audio: &str,
        fill: impl FnOnce(&File) -> Result<(), Error>,
    ) -> Result<(), Error> {
        make_way(&self.bin)?;
        let (bin, cue) = (Draft::new(&self.bin)?, Draft::new(&self.cue)?);
        cue.file()
            .write_all((self.sheet.clone() + audio).as_bytes())
            .map_err(Error::writing(&self.cue))?;
        fill(bin.file())?;
        Ok(bin.keep().and_then(|()| cue.keep())?)
    }
}
