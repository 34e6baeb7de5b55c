//! The emulators that Clutch can start, and where each system keeps them.

use std::path::PathBuf;
use std::str::FromStr;
use std::{env, fmt, fs};

use crate::{package_command, Error};

/// An emulator with a window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Emulator {
    /// The reference, and the only one that also runs with no display.
    #[default]
    Mednafen,
    /// For playing. It needs a BIOS image.
    DuckStation,
    /// For debugging. It has a BIOS of its own.
    PcsxRedux,
}

impl Emulator {
    /// Every emulator.
    pub const ALL: [Self; 3] = [Self::Mednafen, Self::DuckStation, Self::PcsxRedux];

    /// The environment variable that names this emulator's program, such as `CLUTCH_PCSX_REDUX`.
    pub fn setting(self) -> String {
        format!("CLUTCH_{self}").to_uppercase().replace('-', "_")
    }

    /// The program that the [`setting`](Self::setting) names, or else one on the `PATH` or where this system
    /// installs it. [`Error::Missing`] says how to get it.
    pub fn find(self) -> Result<PathBuf, Error> {
        let setting = self.setting();
        if let Some(program) = env::var_os(&setting).filter(|program| !program.is_empty()) {
            return which::which(&program).map_err(|_| {
                let program = program.to_string_lossy();
                Error::Invalid(format!(
                    "{setting} names {program}, which is not a program; correct it or unset it"
                ))
            });
        }
        let candidates = self.commands().iter().map(PathBuf::from).chain(self.usual_places());
        candidates.flat_map(which::which).next().ok_or_else(|| {
            Error::Missing(format!(
                "{self} is not installed. {}, or set {setting} to its program",
                self.source()
            ))
        })
    }

    fn commands(self) -> &'static [&'static str] {
        match self {
            Self::Mednafen => &["mednafen"],
            Self::DuckStation => &["duckstation-qt", "duckstation", "org.duckstation.DuckStation"],
            Self::PcsxRedux => &["pcsx-redux"],
        }
    }

    fn usual_places(self) -> Vec<PathBuf> {
        let home = dirs::home_dir().unwrap_or_default();
        let mut folders = Vec::new();
        let mut places = Vec::new();
        if cfg!(windows) {
            let programs = dirs::data_local_dir().map(|folder| folder.join("Programs"));
            let roots = programs.into_iter().chain(env::var_os("ProgramFiles").map(PathBuf::from));
            folders.extend(roots.map(|root| root.join(self.to_string())));
            places.extend(
                folders.iter().map(|folder| folder.join("duckstation-qt-x64-ReleaseLTCG.exe")),
            );
            places.extend(
                folders.iter().map(|folder| folder.join("duckstation-qt-ARM64-ReleaseLTCG.exe")),
            );
        } else if cfg!(target_os = "macos") {
            folders.extend(["/opt/homebrew/bin", "/usr/local/bin"].map(PathBuf::from));
            let bundle = format!("Applications/{self}.app/Contents/MacOS/{self}");
            places.extend([PathBuf::from("/"), home].map(|root| root.join(&bundle)));
        } else {
            folders.extend(["/usr/games", "/var/lib/flatpak/exports/bin"].map(PathBuf::from));
            folders.push(home.join(".local/share/flatpak/exports/bin"));
            places.extend(
                ["Applications", ".local/bin"]
                    .iter()
                    .flat_map(|folder| self.app_images(home.join(folder))),
            );
        }
        places.extend(
            folders.iter().flat_map(|folder| self.commands().iter().map(|name| folder.join(name))),
        );
        places
    }

    fn app_images(self, folder: PathBuf) -> impl Iterator<Item = PathBuf> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let matching = files.filter(move |file| {
            let name = file.file_name().to_string_lossy().to_lowercase();
            name.starts_with(&self.to_string().to_lowercase()) && name.ends_with(".appimage")
        });
        matching.map(|file| file.path())
    }

    fn source(self) -> String {
        let site = match self {
            Self::Mednafen => "https://mednafen.github.io",
            Self::DuckStation => "https://www.duckstation.org",
            Self::PcsxRedux => "https://github.com/grumpycoders/pcsx-redux",
        };
        let command = package_command("mednafen").filter(|_| self == Self::Mednafen);
        command.map_or(format!("Download it from {site} and put it on the PATH"), |command| {
            format!("Run `{command}`")
        })
    }
}

impl fmt::Display for Emulator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Mednafen => "Mednafen",
            Self::DuckStation => "DuckStation",
            Self::PcsxRedux => "PCSX-Redux",
        })
    }
}

impl FromStr for Emulator {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL
            .into_iter()
            .find(|emulator| emulator.to_string().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            Error::Invalid(format!("`{name}` is not mednafen, duckstation or pcsx-redux"))
        })
    }
}
