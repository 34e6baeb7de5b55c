//! The console to emulate, and what is in it.

use std::path::{Path, PathBuf};

use clutch_core::exe::{Header, ENTRY_FIELD, HEADER_BYTES};
use clutch_toolchain::{DiscFiles, Program};

use crate::boot_file::BootFile;
use crate::sockets::Sockets;
use crate::{bios, disc, Card, Device, Error, Port, Script, Socket};

/// The console's television standard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Video {
    /// An American console, at about 60 frames a second.
    #[default]
    Ntsc,
    /// A European console, at about 50.
    Pal,
}

/// An NTSC console with cleared memory, two digital pads, two blank memory cards and Clutch's boot ROM, unless told otherwise.
#[derive(Clone, Default)]
pub struct Machine {
    pub(crate) exe: Option<Vec<u8>>,
    pub(crate) disc: Option<PathBuf>,
    /// What a disc is made of, if none is given.
    files: DiscFiles,
    pub(crate) bios: Option<PathBuf>,
    pub(crate) video: Video,
    pub(crate) sockets: Sockets,
    pub(crate) card_file: Option<PathBuf>,
    pub(crate) script: Script,
    pub(crate) junk: bool,
    pub(crate) records_sound: bool,
    pub(crate) frame_limit: u32,
}

impl Machine {
    /// How many frames a [`Session`](crate::Session) waits for a line of text, unless told otherwise: a minute on NTSC.
    pub const FRAME_LIMIT: u32 = 3600;

    /// A console that starts `program`, with a disc of its levels and its package's `disc` folder in the drive.
    pub fn of(program: &Program) -> Self {
        Self::new(program.exe()).files(program.disc_files().clone())
    }

    /// A console that starts this PS-EXE, with no disc.
    pub fn new(exe: impl Into<Vec<u8>>) -> Self {
        Self { exe: Some(exe.into()), frame_limit: Self::FRAME_LIMIT, ..Self::default() }
    }

    /// A console that boots the disc with this cue sheet. It needs a [`bios`](Self::bios), or one that
    /// [`find_bios`](crate::find_bios) finds.
    pub fn booting(cue: impl Into<PathBuf>) -> Self {
        Self { disc: Some(cue.into()), frame_limit: Self::FRAME_LIMIT, ..Self::default() }
    }

    /// If this console is to boot a disc and there is no BIOS, it starts the disc's executable on Clutch's
    /// boot ROM instead. A European disc then gets a PAL console.
    pub fn with_bios_optional(self) -> Result<Self, Error> {
        let (Some(cue), None, None) = (&self.disc, &self.exe, &self.bios) else { return Ok(self) };
        if !matches!(bios::find_bios(), Err(Error::Missing(_))) {
            return Ok(self);
        }
        let Some(file) = disc::first_track(cue)?.and_then(|track| BootFile::of(&track)) else {
            return Ok(self);
        };
        let video = if file.is_european { Video::Pal } else { self.video };
        Ok(Self { exe: Some(file.bytes), video, ..self })
    }

    /// Puts the disc with this cue sheet in the drive, for the executable to read.
    pub fn disc(self, cue: impl Into<PathBuf>) -> Self {
        Self { disc: Some(cue.into()), ..self }
    }

    /// Puts a disc of `files` in the drive, unless there are none or [`disc`](Self::disc) gives another.
    pub fn files(self, files: DiscFiles) -> Self {
        Self { files, ..self }
    }

    /// Uses a 512 KiB BIOS image. Frames then count from power-on, not from the program's start.
    pub fn bios(self, image: impl Into<PathBuf>) -> Self {
        Self { bios: Some(image.into()), ..self }
    }

    /// Chooses NTSC or PAL.
    pub fn video(self, video: Video) -> Self {
        Self { video, ..self }
    }

    /// Chooses the controller in a port. Naming a socket from B to D plugs a multitap in too.
    pub fn device(mut self, socket: impl Into<Socket>, device: Device) -> Self {
        self.sockets.plug(socket.into(), device);
        self
    }

    /// Plugs a multitap into `port`. What was in the port moves to its socket A.
    pub fn multitap(mut self, port: Port) -> Self {
        self.sockets.has_multitap[port as usize] = true;
        self
    }

    /// Chooses the memory card in a port or a socket, or with `None` leaves it out.
    pub fn card(mut self, socket: impl Into<Socket>, card: impl Into<Option<Card>>) -> Self {
        self.sockets.insert(socket.into(), card.into());
        self
    }

    /// For [`play`](Self::play): keeps the first port's memory card in this raw file, which is made
    /// once the game saves. DuckStation keeps its own cards, and names the game's after this file.
    pub fn card_file(self, path: impl Into<PathBuf>) -> Self {
        Self { card_file: Some(path.into()), ..self }
    }

    /// Plays `script` on the pads. An empty socket of a multitap that it names gets a pad, and a
    /// digital pad whose sticks it moves becomes an analog one.
    pub fn script(mut self, script: Script) -> Self {
        for socket in Socket::ALL {
            match (self.sockets.device(socket), script.needs(socket)) {
                (Device::Absent | Device::Digital, Device::Analog) => {
                    self.sockets.plug(socket, Device::Analog);
                }
                (Device::Absent, Device::Digital) if socket.slot() > 0 => {
                    self.sockets.plug(socket, Device::Digital);
                }
                _ => {}
            }
        }
        Self { script, ..self }
    }

    /// Fills RAM, the scratchpad, VRAM and sound RAM with junk first, as a loader can leave them. It is the same each time.
    pub fn junk(self) -> Self {
        Self { junk: true, ..self }
    }

    /// Sets how many frames may pass in one wait for text before the program counts as hung.
    pub fn frame_limit(self, frame_limit: u32) -> Self {
        Self { frame_limit, ..self }
    }

    /// Checks that the executable is a whole PS-EXE that fits RAM, as starting it also does.
    pub fn check(&self) -> Result<(), Error> {
        self.exe.iter().try_for_each(|exe| header(exe).map(drop))
    }

    pub(crate) fn uses_boot_rom(&self) -> bool {
        self.exe.is_some() && self.bios.is_none()
    }

    /// The full path of the card's file, after checking that an emulator can keep a card there.
    pub(crate) fn checked_card_file(&self) -> Result<Option<PathBuf>, Error> {
        let Some(path) = &self.card_file else { return Ok(None) };
        Card::kept_in(path)?;
        let path = std::path::absolute(path).map_err(clutch_files::at(path))?;
        clutch_files::make_way(&path)?;
        Ok(Some(path))
    }

    /// Writes the executable, if there is one, as `program.exe` in `folder`.
    pub(crate) fn write_exe(&self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        let Some(exe) = &self.exe else { return Ok(None) };
        let path = folder.join("program.exe");
        // A console ignores what follows the image, and Mednafen refuses it.
        clutch_files::write(&path, &exe[..HEADER_BYTES + header(exe)?.size])?;
        Ok(Some(path))
    }

    /// A path to the cue sheet that every emulator can open, which may be in `folder`.
    pub(crate) fn disc_path(&self, folder: &Path) -> Result<Option<PathBuf>, Error> {
        match (&self.disc, &self.exe) {
            (Some(cue), _) => disc::with_plain_names(cue, folder).map(Some),
            (None, Some(exe)) if !self.files.is_empty() => {
                let cue = folder.join("game.cue");
                self.files.write(exe, &cue).map_err(|why| Error::Invalid(why.to_string()))?;
                Ok(Some(cue))
            }
            _ => Ok(None),
        }
    }
}

/// The header of a PS-EXE, after checking that the file is a whole one.
pub(crate) fn header(exe: &[u8]) -> Result<Header, Error> {
    Header::of_whole(exe).map_err(|why| Error::Invalid(why.to_string()))
}

/// A copy of a checked PS-EXE that starts elsewhere.
pub(crate) fn with_entry_point(exe: &[u8], entry: u32) -> Vec<u8> {
    [&exe[..ENTRY_FIELD], &entry.to_le_bytes(), &exe[ENTRY_FIELD + 4..]].concat()
}
