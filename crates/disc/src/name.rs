//! Names as ISO 9660 allows them at its level 2: up to 30 characters, in capitals.

use std::fmt;

/// A file's dot is not counted.
const MOST_CHARACTERS: usize = 30;

/// A valid name. The derived order is the one that directories must be in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    stem: String,
    extension: String,
}

pub fn is_allowed(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl Name {
    /// A name that is known to be valid.
    pub fn known(stem: &str, extension: &str) -> Self {
        Self { stem: stem.to_ascii_uppercase(), extension: extension.to_ascii_uppercase() }
    }

    /// The name on the disc for `text`, or why there can be none.
    pub fn new(text: &str, is_folder: bool) -> Result<Self, String> {
        let (stem, extension) = match text.rsplit_once('.') {
            Some(parts) if !is_folder => parts,
            _ => (text, ""),
        };
        let length = stem.len() + extension.len();
        let fault = match stem.chars().chain(extension.chars()).find(|&c| !is_allowed(c)) {
            Some('.') if !is_folder => "has more than one dot".to_owned(),
            Some(' ') => "has a space".to_owned(),
            Some(character) => format!("has {character:?}"),
            None if stem.is_empty() => "has nothing before the dot".to_owned(),
            None if length > MOST_CHARACTERS => format!("has {length} characters"),
            None => return Ok(Self::known(stem, extension)),
        };
        let rest = if is_folder { "for a folder" } else { "and one dot" };
        Err(format!(
            "ISO 9660 allows up to {MOST_CHARACTERS} letters, digits or underscores {rest}, but this name \
             {fault}; rename it"
        ))
    }

    /// The name as a directory record holds it. A file always has the dot and a version.
    pub fn identifier(&self, is_folder: bool) -> String {
        if is_folder {
            self.stem.clone()
        } else {
            format!("{}.{};1", self.stem, self.extension)
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dot = if self.extension.is_empty() { "" } else { "." };
        write!(f, "{}{dot}{}", self.stem, self.extension)
    }
}
