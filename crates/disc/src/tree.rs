//! The files and folders that go on a disc, gathered from the host's file system.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::name::Name;

/// ISO 9660 has eight levels of folder, and the top one is the first.
const MOST_LEVELS: usize = 8;

pub type Folder = BTreeMap<Name, Entry>;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it is on the host.
    pub path: PathBuf,
    pub contents: Contents,
}

#[derive(Clone, Debug)]
pub enum Contents {
    Folder(Folder),
    /// A file of this many bytes, which is read as the disc is written.
    File(u64),
    Bytes(Vec<u8>),
}

/// Puts the file or folder at `path` in `folder`, which is at `level`.
pub fn add(folder: &mut Folder, path: &Path, level: usize) -> Result<(), Error> {
    let metadata = fs::metadata(path).map_err(Error::reading(path))?;
    let text = path.file_name().ok_or_else(|| {
        Error::unfit(path, "this path ends in no name; give the folder by its name")
    })?;
    let name = Name::new(&text.to_string_lossy(), metadata.is_dir())
        .map_err(|why| Error::unfit(path, why))?;
    let contents = if metadata.is_file() {
        Contents::File(metadata.len())
    } else if !metadata.is_dir() {
        return Err(Error::unfit(path, "this is neither a file nor a folder; leave it out"));
    } else if level == MOST_LEVELS {
        return Err(Error::unfit(path, "ISO 9660 nests folders at most 7 deep; move this one up"));
    } else {
        let mut inner = Folder::new();
        add_contents(&mut inner, path, level + 1)?;
        Contents::Folder(inner)
    };
    insert(folder, name, Entry { path: path.to_owned(), contents })
}

/// Puts what the folder at `path` holds in `folder`, which is at `level`.
pub fn add_contents(folder: &mut Folder, path: &Path, level: usize) -> Result<(), Error> {
    let listing = fs::read_dir(path).and_then(|list| list.map(|item| Ok(item?.path())).collect());
    let mut paths: Vec<PathBuf> = listing.map_err(Error::reading(path))?;
    paths.sort();
    paths.iter().filter(|path| !is_litter(path)).try_for_each(|path| add(folder, path, level))
}

/// Puts `bytes` in the folder of `root` that is called `folder`.
pub fn add_bytes(root: &mut Folder, folder: &str, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
    let path = Path::new(folder).join(name);
    let valid =
        |text, is_folder| Name::new(text, is_folder).map_err(|why| Error::unfit(&path, why));
    let (folder_name, name) = (valid(folder, true)?, valid(name, false)?);
    let empty = Entry { path: folder.into(), contents: Contents::Folder(Folder::new()) };
    match root.entry(folder_name).or_insert(empty) {
        Entry { contents: Contents::Folder(inner), .. } => {
            insert(inner, name, Entry { path, contents: Contents::Bytes(bytes) })
        }
        Entry { path, .. } => {
            Err(Error::unfit(path, format!("the disc needs a folder called {folder}; rename this")))
        }
    }
}

/// Adds to `files` the path and the bytes of each file in `entry`, which is at `path` on the disc.
pub fn list(entry: &Entry, path: String, files: &mut Vec<(String, u64)>) {
    match &entry.contents {
        Contents::File(bytes) => files.push((path, *bytes)),
        Contents::Bytes(bytes) => files.push((path, bytes.len() as u64)),
        Contents::Folder(folder) => {
            folder.iter().for_each(|(name, entry)| list(entry, format!("{path}/{name}"), files));
        }
    }
}

pub fn insert(folder: &mut Folder, name: Name, entry: Entry) -> Result<(), Error> {
    if let Some(other) = folder.get(&name) {
        let both = format!("this and {} would both be {name} on the disc", entry.path.display());
        return Err(Error::unfit(&other.path, format!("{both}; rename or leave out one")));
    }
    folder.insert(name, entry);
    Ok(())
}

/// Whether a file manager or version control, not the user, put this in a folder.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.starts_with('.') || matches!(&*name, "thumbs.db" | "desktop.ini" | "__macosx")
}
