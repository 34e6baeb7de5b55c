//! A file of sound or music, and all that can be made of it.

use std::path::Path;

use serde_json::{json, Value};

use super::module::{self, Tune};
use super::vag::Vag;
use super::{decode, sampled, wav, Compiled, Format, Purpose, Recording, Repeat, Settings};
use crate::{read_file, Error, Result};

/// A recording or a module that has been read.
///
/// ```no_run
/// use clutch_assets::sound::{Settings, SoundFile};
///
/// let vag: Vec<u8> = SoundFile::open("jump.wav")?.to_vag(&Settings::default(), "jump")?;
/// # Ok::<(), clutch_assets::Error>(())
/// ```
pub struct SoundFile {
    format: Format,
    contents: Contents,
}

enum Contents {
    /// With its blocks, if it is encoded already.
    Recording(Recording, Option<Vag>),
    Module(Tune),
}

impl SoundFile {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::read(read_file(path)?, path).map_err(|error| error.in_file(path))
    }

    /// Reads the contents of a file called `path`.
    pub fn read(bytes: Vec<u8>, path: &Path) -> Result<Self> {
        if bytes.is_empty() {
            return Err(Error::new("the file is empty").help("save or copy it again"));
        }
        let format = Format::of(&bytes, path).ok_or_else(|| {
            Error::new("this is no sound or module that Clutch can read")
                .help("save it as WAV, Ogg Vorbis, FLAC, MP3, VAG, MOD, XM or S3M")
        })?;
        let contents = if format.is_module() {
            Contents::Module(Tune::read(&bytes, format)?)
        } else {
            let vag = (format == Format::Vag).then(|| Vag::parse(&bytes)).transpose()?;
            Contents::Recording(decode::read(bytes, format)?, vag)
        };
        Ok(Self { format, contents })
    }

    /// Its samples, unless it is a module.
    pub fn recording(&self) -> Option<&Recording> {
        match &self.contents {
            Contents::Recording(recording, _) => Some(recording),
            Contents::Module(_) => None,
        }
    }

    /// Converts it for the console.
    pub fn compile(self, settings: &Settings) -> Result<Compiled> {
        match (self.contents, settings.purpose) {
            (Contents::Module(tune), Purpose::Music) => module::compile(&tune, settings),
            (Contents::Module(_), Purpose::Effect) => {
                Err(Error::new("a module is not an effect").help("list it under [[music]]"))
            }
            (Contents::Module(_), Purpose::Track(_)) => Err(not_a_recording()),
            (Contents::Recording(it, vag), Purpose::Effect) => sampled::effect(it, vag, settings),
            (Contents::Recording(it, _), Purpose::Music) => sampled::stream(it, settings),
            (Contents::Recording(it, _), Purpose::Track(at)) => sampled::track(it, at, settings),
        }
    }

    /// A VAG file called `name`: mono, and unless `settings` differ, at its own rate up to 48 kHz.
    pub fn to_vag(self, settings: &Settings, name: &str) -> Result<Vec<u8>> {
        Ok(self.encode(settings)?.to_file(name))
    }

    /// A WAV file of what the console decodes from [`Self::to_vag`].
    pub fn to_wav(self, settings: &Settings) -> Result<Vec<u8>> {
        Ok(wav::write(&self.encode(settings)?.decode()))
    }

    fn encode(self, settings: &Settings) -> Result<Vag> {
        let Contents::Recording(recording, vag) = self.contents else {
            return Err(not_a_recording());
        };
        sampled::mono(recording, vag, settings, 48_000, usize::MAX)
    }

    /// What it holds, as `clutch inspect` shows it.
    pub fn describe(&self) -> Result<Value> {
        let mut facts = match &self.contents {
            Contents::Module(tune) => module::describe(tune)?,
            Contents::Recording(recording, _) => {
                let (frames, rate) = (recording.frames(), recording.rate);
                let seconds = (frames as f64 * 1000.0 / f64::from(rate)).round() / 1000.0;
                let channels = recording.file_channels;
                let mut facts = json!({
                    "kind": "sound", "rate": rate, "channels": channels, "frames": frames, "seconds": seconds,
                });
                if let Some(repeats) = &recording.repeats {
                    facts["loop"] = json!([repeats.start, repeats.end]);
                }
                facts
            }
        };
        facts["format"] = json!(self.format.name());
        Ok(facts)
    }

    /// The settings with which it is heard most nearly as it is, from its start.
    pub fn audition(&self) -> Settings {
        match self.recording() {
            Some(it) if sampled::fits_ram(it) => Settings::default(),
            Some(it) if it.repeats.is_none() => {
                Settings { purpose: Purpose::Music, repeat: Repeat::Never, ..Default::default() }
            }
            _ => Settings { purpose: Purpose::Music, ..Default::default() },
        }
    }
}

fn not_a_recording() -> Error {
    Error::new("a module is notes, not a recording").help(
        "export it as WAV from the tracker, or record it with `clutch view FILE --wav OUT.wav`",
    )
}
