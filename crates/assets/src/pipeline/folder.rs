//! The files in a folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::manifest::{Entry, Source};
use crate::preview::is_vram_map;
use crate::{extension, sound, Error, Format, Result};

/// Links can lead to one folder by more routes than could ever be walked.
const MOST_FOLDERS: usize = 16_384;
/// The extensions of pictures that `folder` does not take.
const OTHER_PICTURES: &[&str] = &[
    "afphoto", "ai", "apng", "avif", "clip", "dds", "dib", "exr", "hdr", "heic", "heif", "ico",
    "iff", "ilbm", "jfif", "jp2", "jpe", "jxl", "kra", "lbm", "ora", "pam", "pbm", "pcx", "pdn",
    "pgm", "piskel", "pnm", "ppm", "psb", "psd", "pxo", "pyxel", "qoi", "svg", "tif", "tiff",
    "webp", "xcf",
];
const OTHER_SOUNDS: [&str; 11] =
    ["aac", "aif", "aiff", "caf", "it", "m4a", "mid", "mptm", "opus", "wma", "xa"];

/// What is in a folder and beneath it, in order, but for hidden files and maps of VRAM.
#[derive(Default)]
pub struct Listing {
    /// The files.
    pub files: Vec<PathBuf>,
    /// The folder itself, and those beneath it.
    pub folders: Vec<PathBuf>,
    /// What the user may have expected among the files, and why it is not.
    pub skipped: Vec<Error>,
}

impl Listing {
    /// Lists `folder`, following links.
    pub fn of(folder: &Path) -> Result<Self> {
        let mut listing = Self::default();
        listing.walk(folder, &mut Vec::new())?;
        Ok(listing)
    }

    /// Lists the images in `folder`, of which there must be one.
    pub(crate) fn of_images(folder: &Path) -> Result<Self> {
        let mut listing = Self::of(folder)?;
        let is_image = |path: &PathBuf| Format::IMAGE_EXTENSIONS.contains(&&*extension(path));
        let others: Vec<_>;
        (listing.files, others) = listing.files.into_iter().partition(is_image);
        listing.skipped.extend(others.iter().filter_map(|path| why_missed(path)));
        if listing.files.is_empty() {
            let first = listing.skipped.first().map_or(String::new(), |why| format!(" ({why})"));
            let cause = format!("there are no images in this folder{first}");
            return Err(Error::new(cause).in_file(folder));
        }
        Ok(listing)
    }

    /// Lists the sounds and modules in `folder`, of which there must be one.
    pub(crate) fn of_sounds(folder: &Path) -> Result<Self> {
        let mut listing = Self::of(folder)?;
        let others: Vec<_>;
        (others, listing.files) =
            listing.files.into_iter().partition(|path| OTHER_SOUNDS.contains(&&*extension(path)));
        listing.files.retain(|path| sound::Format::of(&[], path).is_some());
        for path in others {
            let error = Error::new("it is a sound, but not of a kind that Clutch reads");
            listing.skipped.push(error.in_file(path).help("save it as WAV"));
        }
        match listing.files.is_empty() {
            true => Err(Error::new("there are no sounds in this folder").in_file(folder)),
            false => Ok(listing),
        }
    }

    /// A copy of `entry` for each file, named by its path within `folder`.
    pub(crate) fn entries(&self, entry: &Entry, folder: &Path) -> Vec<Entry> {
        let copy = |path: &PathBuf| {
            let within = path.strip_prefix(folder).unwrap_or(path).with_extension("");
            let name = format!("{} {}", entry.name, within.display());
            Entry { name, source: Source::File(path.clone()), ..entry.clone() }
        };
        self.files.iter().map(copy).collect()
    }

    /// `above` has the real path of each folder that the walk is inside.
    fn walk(&mut self, folder: &Path, above: &mut Vec<PathBuf>) -> Result<()> {
        let real = fs::canonicalize(folder).map_err(Error::io(folder))?;
        if above.iter().any(|inside| inside.starts_with(&real)) {
            self.skipped.push(Error::new("it links to a folder that holds it").in_file(folder));
            return Ok(());
        }
        if self.folders.len() == MOST_FOLDERS {
            let cause = format!("this is past the limit of {MOST_FOLDERS} folders");
            return Err(Error::new(cause).in_file(folder).help("name a folder of art alone"));
        }
        self.folders.push(folder.into());
        let items = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let mut items = items.map_err(Error::io(folder))?;
        items.retain(|item| !item.file_name().to_string_lossy().starts_with('.'));
        items.sort_by_key(fs::DirEntry::file_name);
        above.push(real);
        for path in items.iter().map(fs::DirEntry::path) {
            if path.is_dir() {
                self.walk(&path, above)?;
            } else if extension(&path) != "png" || !is_vram_map(&start_of(&path)) {
                self.files.push(path);
            }
        }
        above.pop();
        Ok(())
    }
}

/// Why a file with no image's extension was left out, if it could have been meant as art.
fn why_missed(path: &Path) -> Option<Error> {
    let extension = extension(path);
    let is_picture =
        OTHER_PICTURES.contains(&&*extension) || imagesize::image_type(&start_of(path)).is_ok();
    let error = match path.exists() {
        false => Error::new("it links to nothing"),
        true if is_picture => Error::new("it is a picture, but not of a kind that `folder` takes")
            .help("save it as PNG, with a name that ends in .png"),
        true => return None,
    };
    Some(error.in_file(path))
}

/// The first bytes of a file, if it has any.
#[allow(clippy::disallowed_methods, reason = "this look decides whether the file is an input")]
fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(128).read_to_end(&mut start));
    }
    start
}
