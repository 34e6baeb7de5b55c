//! A disc being put together.

use std::path::{Path, PathBuf};

use clutch_core::exe::RAM_BYTES;
use clutch_core::iso::SECTOR_BYTES;

use crate::audio::Tracks;
use crate::boot;
use crate::error::Error;
use crate::layout::{Layout, Source, MOST_SECTORS};
use crate::licence::Licence;
use crate::name;
use crate::output::Output;
use crate::region::Region;
use crate::stream::{self, Progress};
use crate::tree::{self, Contents, Entry, Folder};

/// What goes on a disc. Added files are listed at once, and read when it is written.
#[derive(Clone, Debug)]
pub struct Disc {
    executable: Entry,
    root: Folder,
    tracks: Vec<Vec<u8>>,
    label: String,
    region: Option<Region>,
    licence: Option<(PathBuf, Licence)>,
}

/// An image that was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The cue sheet, which emulators and burners open.
    pub cue: PathBuf,
    /// The tracks.
    pub bin: PathBuf,
    /// The region that it is for.
    pub region: Region,
    /// How many files it holds, the two boot files included.
    pub files: usize,
    /// How many audio tracks follow the data.
    pub audio_tracks: usize,
    /// Its length in sectors of 2,352 bytes: 300 to 359,625.
    pub sectors: u32,
}

impl Disc {
    /// The bytes of the longest disc. Its own tables take a little of that, and each file takes whole sectors.
    pub const CAPACITY: u64 = MOST_SECTORS * SECTOR_BYTES as u64;

    /// A disc that boots the PS-EXE at `executable`.
    pub fn new(executable: impl AsRef<Path>) -> Result<Self, Error> {
        let path = executable.as_ref();
        Self::with_executable(path, boot::read_start(path, RAM_BYTES as u64 + 1)?)
    }

    /// A disc that boots the PS-EXE in `bytes`, which was made from the file `origin`.
    pub fn with_executable(origin: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, Error> {
        let path = origin.as_ref().to_owned();
        boot::check(&bytes).map_err(|why| Error::unfit(&path, why))?;
        let contents = Contents::Bytes(bytes);
        let (executable, label) = (Entry { path, contents }, "GAME".to_owned());
        Ok(Self {
            executable,
            root: Folder::new(),
            tracks: Vec::new(),
            label,
            region: None,
            licence: None,
        })
    }

    /// Adds a file, or a folder and all that it holds, to the top of the disc under its own name.
    ///
    /// Names become capitals, and must fit ISO 9660's eight characters and three. Hidden files
    /// and file managers' own (`Thumbs.db`, `desktop.ini`) are left out of folders.
    pub fn add(&mut self, path: impl AsRef<Path>) -> Result<&mut Self, Error> {
        tree::add(&mut self.root, path.as_ref(), 1)?;
        Ok(self)
    }

    /// Adds each file and folder in `folder` as [`Self::add`] does.
    pub fn add_contents(&mut self, folder: impl AsRef<Path>) -> Result<&mut Self, Error> {
        tree::add_contents(&mut self.root, folder.as_ref(), 1)?;
        Ok(self)
    }

    /// Adds `bytes` as the file `name`, in the top folder's `folder`, which is made if need be.
    pub fn add_bytes(
        &mut self,
        folder: &str,
        name: &str,
        bytes: Vec<u8>,
    ) -> Result<&mut Self, Error> {
        tree::add_bytes(&mut self.root, folder, name, bytes)?;
        Ok(self)
    }

    /// The executable, as `the program`, and the path of each file that was added, with their bytes.
    pub fn files(&self) -> Vec<(String, u64)> {
        let mut files = Vec::new();
        tree::list(&self.executable, "the program".into(), &mut files);
        self.root.iter().for_each(|(name, entry)| tree::list(entry, name.to_string(), &mut files));
        files
    }

    /// Adds an audio track, the first of which is number 2. `samples` are 16-bit little-endian, left
    /// and right in turn, at 44.1 kHz. Silence makes a short one up to the four seconds that a track needs.
    pub fn add_track(&mut self, samples: Vec<u8>) -> &mut Self {
        self.tracks.push(samples);
        self
    }

    /// How many audio tracks it has so far.
    pub fn audio_tracks(&self) -> usize {
        self.tracks.len()
    }

    /// Sets the volume's label: 1 to 32 letters, digits or underscores. The default is `GAME`.
    pub fn label(&mut self, label: &str) -> Result<&mut Self, Error> {
        if !(1..=32).contains(&label.len()) || !label.chars().all(name::is_allowed) {
            return Err(Error::Label(label.to_owned()));
        }
        self.label = label.to_ascii_uppercase();
        Ok(self)
    }

    /// Sets the region. The default is the licence's, or else America.
    pub fn region(&mut self, region: Region) -> &mut Self {
        self.region = Some(region);
        self
    }

    /// Takes the licence text and logo from `path`: a `.DAT` licence file, or a disc's image.
    /// Without one, those sectors are valid but blank.
    pub fn licence(&mut self, path: impl AsRef<Path>) -> Result<&mut Self, Error> {
        let path = path.as_ref();
        self.licence = Some((path.to_owned(), Licence::read(path)?));
        Ok(self)
    }

    /// Writes the cue sheet at `path` and the track beside it, telling `progress` as it goes.
    ///
    /// Names and sizes are checked before anything is written, and an earlier image is replaced
    /// only once the new one is complete.
    pub fn write(
        &self,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(Progress),
    ) -> Result<Image, Error> {
        let output = Output::new(path.as_ref())?;
        let region = self.settled_region()?;
        let boot_files = [boot::configuration_name(), region.boot_name()];
        let contents = Contents::Bytes(boot::configuration(region));
        let configuration = Entry { path: "the generated boot file".into(), contents };
        let mut root = self.root.clone();
        for (name, entry) in boot_files.iter().zip([configuration, self.executable.clone()]) {
            tree::insert(&mut root, name.clone(), entry)?;
        }
        let layout = Layout::new(&root, &boot_files, &self.label)?;
        let tracks = Tracks::new(&self.tracks, layout.sectors)?;

        let added = layout.sources.iter().filter_map(|source| match source {
            Source::File(path, _) => Some(*path),
            Source::Bytes(_) => None,
        });
        let licence_path = self.licence.as_ref().map(|(path, _)| &**path);
        output.spare(added.chain([&*self.executable.path]).chain(licence_path))?;

        let licence = self.licence.as_ref().map_or(&[][..], |(_, licence)| &licence.data);
        output.write(&tracks.sheet(), |file| {
            stream::write(&layout, licence, (file, &output.bin), &mut progress)?;
            tracks.write(file).map_err(Error::writing(&output.bin))
        })?;
        let Output { cue, bin, .. } = output;
        Ok(Image {
            cue,
            bin,
            region,
            files: layout.files,
            audio_tracks: self.tracks.len(),
            sectors: tracks.end() as u32,
        })
    }

    fn settled_region(&self) -> Result<Region, Error> {
        match (self.region, self.licence.as_ref().and_then(|(_, licence)| licence.region)) {
            (Some(chosen), Some(licence)) if chosen != licence => {
                Err(Error::RegionMismatch { licence, chosen })
            }
            (chosen, licence) => Ok(chosen.or(licence).unwrap_or_default()),
        }
    }
}
