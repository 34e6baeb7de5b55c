//! Telling the kinds of font file apart.

use std::path::Path;

use crate::{extension, start_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// TrueType or OpenType, alone or in a collection.
    Outlines,
    /// Those in their compressed form for the web.
    Woff,
    BmFont,
}

impl Kind {
    /// The kind that starts with `bytes`, or failing that the kind that `path` is named as.
    pub fn of(bytes: &[u8], path: &Path) -> Option<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(512)]);
        let (text, extension) = (text.trim_start(), extension(path));
        let is_xml = text.starts_with('<') && (text.contains("<font>") || text.contains("<info "));
        match (bytes.get(..4).unwrap_or_default(), &*extension) {
            // A raw palette may start with anything.
            (_, "pal" | "act" | "aco") => None,
            (b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf", _) => Some(Self::Outlines),
            (b"wOFF" | b"wOF2", _) => Some(Self::Woff),
            ([b'B', b'M', b'F', 1..=3], _) => Some(Self::BmFont),
            _ if is_xml || text.starts_with("info face=") => Some(Self::BmFont),
            (_, "ttf" | "otf" | "ttc") => Some(Self::Outlines),
            (_, "fnt") => Some(Self::BmFont),
            _ => None,
        }
    }
}

fn kind_of(path: &Path) -> Option<Kind> {
    Kind::of(&start_of(path, 512), path).filter(|_| path.is_file())
}

/// Whether the file at `path` is a TrueType, OpenType or BMFont file. A sheet is only an image.
pub fn is_font(path: &Path) -> bool {
    kind_of(path).is_some()
}

/// Whether the file at `path` is a TrueType or OpenType file.
pub fn has_outlines(path: &Path) -> bool {
    kind_of(path) == Some(Kind::Outlines)
}
