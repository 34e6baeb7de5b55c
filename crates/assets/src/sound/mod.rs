//! Sound effects and music. Reading them takes the feature `sound`.

mod compiled;
mod format;
mod settings;

pub use compiled::{Audio, Compiled};
pub use format::Format;
pub use settings::{Purpose, Repeat, Settings};

#[cfg(feature = "sound")]
mod bytes;
#[cfg(feature = "sound")]
mod decode;
#[cfg(feature = "sound")]
mod encode;
#[cfg(feature = "sound")]
mod file;
#[cfg(feature = "sound")]
mod fit;
#[cfg(feature = "sound")]
mod module;
#[cfg(feature = "sound")]
mod recording;
#[cfg(feature = "sound")]
mod resample;
#[cfg(feature = "sound")]
mod sampled;
#[cfg(feature = "sound")]
mod vag;
#[cfg(feature = "sound")]
mod wav;

#[cfg(feature = "sound")]
pub use {file::SoundFile, recording::Recording};

/// Converts the file at `path`.
pub fn compile(path: &std::path::Path, settings: &Settings) -> crate::Result<Compiled> {
    #[cfg(feature = "sound")]
    return SoundFile::open(path)?.compile(settings).map_err(|error| error.in_file(path));
    #[cfg(not(feature = "sound"))]
    {
        let _ = settings;
        Err(crate::importer::missing(&["sound"]).in_file(path))
    }
}
