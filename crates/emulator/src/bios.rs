//! The user's own BIOS images. Clutch ships none.

use std::path::{self, Path, PathBuf};
use std::{env, fs};

use clutch_files::at;

use crate::duckstation_settings;
use crate::error::Error;

const BIOS_BYTES: u64 = 512 * 1024;
/// What Mednafen calls the Japanese, American and European images.
const REGIONAL_NAMES: [&str; 3] = ["scph5500.bin", "scph5501.bin", "scph5502.bin"];

/// The BIOS image that `CLUTCH_BIOS` names, or else one from Mednafen's or DuckStation's own folder.
pub fn find_bios() -> Result<PathBuf, Error> {
    Ok(for_each_region()?.swap_remove(1))
}

/// An image for Japan, America and Europe in turn. Where a region has none, another stands in.
pub(crate) fn for_each_region() -> Result<Vec<PathBuf>, Error> {
    if let Some(image) = env::var_os("CLUTCH_BIOS").filter(|image| !image.is_empty()) {
        return Ok(vec![checked(image.as_ref())?; 3]);
    }
    let mednafen = env::var_os("MEDNAFEN_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::home_dir()?.join(".mednafen")));
    let folders = mednafen
        .into_iter()
        .flat_map(|home| [home.join("firmware"), home])
        .chain([duckstation_settings::bios_folder()]);
    let images: Vec<_> = folders.flat_map(|folder| images_in(&folder)).collect();
    let pick = |name| {
        let is_named = |image: &&PathBuf| {
            image.file_name().is_some_and(|file| file.eq_ignore_ascii_case(name))
        };
        images.iter().find(is_named).or(images.first()).cloned()
    };
    REGIONAL_NAMES.into_iter().map(pick).collect::<Option<_>>().ok_or_else(|| {
        Error::Missing(
            "booting a disc in Mednafen takes a BIOS image from your own console, and none was found. Give one with \
             --bios FILE or CLUTCH_BIOS, or run the executable with the disc in the drive, which needs none: \
             clutch run GAME.exe --disc GAME.cue"
                .into(),
        )
    })
}

/// The absolute path of `image`, if that is the size of a BIOS.
pub(crate) fn checked(image: &Path) -> Result<PathBuf, Error> {
    clutch_files::add_input(image);
    match fs::metadata(image).map_err(at(image))?.len() {
        BIOS_BYTES => Ok(path::absolute(image).map_err(at(image))?),
        size => Err(Error::Invalid(format!(
            "{} has {size} bytes, and a PlayStation BIOS has {BIOS_BYTES}; unpack it if it is an archive",
            image.display()
        ))),
    }
}

pub(crate) fn images_in(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut images: Vec<_> =
        files.flat_map(|file| checked(&file)).filter(|image| is_for_playstation(image)).collect();
    images.sort();
    images
}

/// Mednafen keeps every system's firmware in one folder, and the Saturn's is of the same size.
fn is_for_playstation(image: &Path) -> bool {
    let names = [&b"Sony Computer Entertainment"[..], b"OpenBIOS"];
    fs::read(image).is_ok_and(|bytes| {
        names.iter().any(|name| bytes.windows(name.len()).any(|part| part == *name))
    })
}
