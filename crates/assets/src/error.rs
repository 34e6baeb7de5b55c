//! What went wrong, where, and what to do about it.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of anything that reads or converts art.
pub type Result<T> = std::result::Result<T, Error>;

/// A fault in a file or in a request. It prints as `file:line: cause; what to do`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    place: Option<Place>,
    cause: String,
    help: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Line(usize),
    Offset(usize),
}

impl Error {
    /// An error with only a cause.
    pub fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string().trim_end_matches('.').to_owned();
        Self { file: None, place: None, cause, help: None }
    }

    /// Names the file, unless one is named already.
    pub fn in_file(self, path: impl AsRef<Path>) -> Self {
        Self { file: self.file.or_else(|| Some(path.as_ref().into())), ..self }
    }

    /// Names the line, counted from 1.
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { place: Some(Place::Line(line)), ..self }
    }

    /// Names the offset in bytes.
    pub(crate) fn at_offset(self, offset: usize) -> Self {
        Self { place: Some(Place::Offset(offset)), ..self }
    }

    /// Says what to do.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// A file that a decoder gave up on at `offset`.
    pub(crate) fn damaged(format: &str, cause: impl fmt::Display, offset: usize) -> Self {
        Self::new(format!("cannot read this {format}: {cause}"))
            .at_offset(offset)
            .help("save or copy the file again")
    }

    /// JSON that its parser gave up on.
    #[cfg(feature = "map")]
    pub(crate) fn damaged_json(cause: serde_json::Error) -> Self {
        let (text, line) = (cause.to_string(), cause.line());
        let error = Self::new(format!(
            "cannot read this JSON: {}",
            text.split(" at line ").next().unwrap_or("")
        ));
        error.at_line(line.max(1)).help("save or copy the file again")
    }

    /// An input or output fault on `path`.
    pub(crate) fn io(path: &Path) -> impl Fn(std::io::Error) -> Self + '_ {
        move |cause| Self::new(cause).in_file(path)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.as_deref().map(Path::display), self.place) {
            (Some(file), Some(Place::Line(line))) => write!(f, "{file}:{line}: ")?,
            (Some(file), _) => write!(f, "{file}: ")?,
            (None, Some(Place::Line(line))) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        if let Some(Place::Offset(offset)) = self.place {
            write!(f, "offset {offset}: ")?;
        }
        f.write_str(&self.cause)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

impl From<clutch_files::FileError> for Error {
    fn from(error: clutch_files::FileError) -> Self {
        Self::new(error.cause).in_file(error.path)
    }
}

/// Each of `notes`, led by the file that it is about.
pub fn notes_on(path: &Path, notes: &[String]) -> Vec<String> {
    notes.iter().map(|note| format!("{}: {note}", path.display())).collect()
}
