//! Cue sheets that every emulator can open.
//!
//! Each has its own trouble with names. Mednafen refuses a track with `:` or `\` in its name, DuckStation takes
//! `\` for a separator, and PCSX-Redux wants `.cue` in lower case and looks for tracks in the working folder first.

use std::fs;
use std::path::{self, Path, PathBuf};

use clutch_files::at;

use crate::Error;

/// A sheet of 99 tracks is a few kilobytes.
const LARGEST_SHEET: u64 = 1 << 20;

/// The absolute path of `cue`, or where its names would be trouble, of a copy in `folder` whose tracks are links.
pub(crate) fn with_plain_names(cue: &Path, folder: &Path) -> Result<PathBuf, Error> {
    let sheet = read_sheet(cue)?;
    let cue = path::absolute(cue).map_err(at(cue))?;
    let lines = sheet.lines();
    let tracks: Vec<_> = lines.clone().filter_map(file_command).map(|(name, _)| name).collect();
    // So that no capture replaces one.
    tracks.iter().for_each(|track| clutch_files::add_input(&cue.with_file_name(track)));

    let is_plain = |track: &&str| {
        let in_working_folder = path::absolute(track).ok().filter(|file| file.exists());
        !track.contains([':', '\\'])
            && in_working_folder.is_none_or(|file| file == cue.with_file_name(track))
    };
    let has_plain_path =
        cue.to_str().is_some_and(|path| path.ends_with(".cue") && !path.contains('\\'));
    // Whether a sheet may reach into other folders is for the emulator to decide.
    let leaves_its_folder = tracks.iter().any(|track| track.contains('/'));
    // Windows allows few odd names, and names in another encoding were spoilt above.
    let can_link = cfg!(unix) && !tracks.iter().any(|track| track.contains('\u{FFFD}'));
    if leaves_its_folder || !can_link || (has_plain_path && tracks.iter().all(is_plain)) {
        return Ok(cue);
    }

    let mut copy = String::new();
    for (number, line) in lines.enumerate() {
        let Some((track, format)) = file_command(line) else {
            copy += &format!("{line}\n");
            continue;
        };
        let track = cue.with_file_name(track);
        fs::metadata(&track).map_err(at(&track))?;
        // Emulators tell audio formats by the extension.
        let extension = track.extension().and_then(|extension| extension.to_str());
        let extension = extension.filter(|extension| extension.chars().all(char::is_alphanumeric));
        let link = format!("clutch-track-{number}.{}", extension.unwrap_or("bin"));
        #[cfg(unix)]
        std::os::unix::fs::symlink(&track, folder.join(&link)).map_err(at(folder))?;
        copy += &format!("FILE \"{link}\" {format}\n");
    }
    let path = folder.join("disc.cue");
    clutch_files::write(&path, copy.as_bytes())?;
    Ok(path)
}

/// The file that holds the first track of `cue`, if the sheet names one.
pub(crate) fn first_track(cue: &Path) -> Result<Option<PathBuf>, Error> {
    Ok(read_sheet(cue)?.lines().find_map(file_command).map(|(name, _)| cue.with_file_name(name)))
}

fn read_sheet(cue: &Path) -> Result<String, Error> {
    if fs::metadata(cue).map_err(at(cue))?.len() > LARGEST_SHEET {
        return Err(Error::Invalid(format!("{} is too large for a cue sheet", cue.display())));
    }
    clutch_files::add_input(cue);
    let bytes = fs::read(cue).map_err(at(cue))?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').into())
}

/// The name and the format in a `FILE` line.
fn file_command(line: &str) -> Option<(&str, &str)> {
    let (command, rest) = line.trim().split_once(char::is_whitespace)?;
    let (name, format) = rest.rsplit_once(char::is_whitespace)?;
    command.eq_ignore_ascii_case("FILE").then(|| (name.trim().trim_matches('"'), format))
}
