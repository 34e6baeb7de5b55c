//! Finds the console's compiler, and installs it where it is missing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clutch_files::{at, with_lock};

use crate::error::Error;
use crate::tool::output_of;

/// The rustup toolchain that the `psx` crate asks for.
pub const NIGHTLY: &str = "nightly-2024-12-21";
/// The stable release of the same compiler series, which conda-forge has.
const CONDA_VERSION: &str = "1.85.1";
const SETTING: &str = "CLUTCH_TOOLCHAIN";

/// A Rust compiler that can build for the console, with the standard library's source.
#[derive(Clone, Debug)]
pub struct Toolchain {
    root: PathBuf,
}

impl Toolchain {
    /// Looks in the folder named by `CLUTCH_TOOLCHAIN`, or else for rustup's [`NIGHTLY`] and then for
    /// conda-forge's compiler in the user's cache folder. Installs nothing.
    pub fn find() -> Result<Option<Self>, Error> {
        if let Some(root) = env::var_os(SETTING).filter(|root| !root.is_empty()) {
            let root = std::path::absolute(&root).map_err(at(&root))?;
            return Self::complete(&root).map(Some).ok_or_else(|| {
                Error::NoToolchain(format!(
                    "{SETTING} names {}, which lacks bin/cargo or the rust-src component; correct it or unset it",
                    root.display()
                ))
            });
        }
        Ok(Self::nightly().or_else(|| Self::complete(&conda_root().ok()?)))
    }

    /// As [`find`](Self::find), but installs what is missing: with `micromamba` where there is one, and
    /// otherwise with rustup. Callers in other threads and processes wait for the first.
    pub fn find_or_install() -> Result<Self, Error> {
        if let Some(found) = Self::find()? {
            return Ok(found);
        }
        let root = conda_root()?;
        with_lock(&root.with_file_name("install.lock"), || {
            if Self::find()?.is_none() {
                install(&root)?;
            }
            Self::find()?
                .ok_or_else(|| Error::NoToolchain("the installed compiler is incomplete".into()))
        })
    }

    /// The folder that holds `bin` and `lib`, as `rustup toolchain link` wants it.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// This toolchain's `cargo`, cut off from whichever toolchain started the caller.
    pub fn cargo(&self) -> Command {
        let mut cargo = Command::new(self.tool("cargo"));
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = [self.root.join("bin")].into_iter().chain(env::split_paths(&inherited));
        cargo.env("PATH", env::join_paths(path).unwrap_or(inherited.clone()));
        cargo.env("RUSTC", self.tool("rustc")).env("RUSTDOC", self.tool("rustdoc"));
        cargo.env("RUSTC_BOOTSTRAP", "1");
        for name in ["CARGO", "RUSTUP_TOOLCHAIN", "RUSTC_WORKSPACE_WRAPPER", "CARGO_MAKEFLAGS"] {
            cargo.env_remove(name);
        }
        cargo
    }

    fn tool(&self, name: &str) -> PathBuf {
        self.root.join("bin").join(name).with_extension(env::consts::EXE_EXTENSION)
    }

    fn complete(root: &Path) -> Option<Self> {
        let toolchain = Self { root: root.to_owned() };
        let has_source = root.join("lib/rustlib/src/rust/library/core").is_dir();
        (has_source && toolchain.tool("cargo").is_file()).then_some(toolchain)
    }

    fn nightly() -> Option<Self> {
        let mut rustup = Command::new("rustup");
        rustup
            .args(["run", NIGHTLY, "rustc", "--print", "sysroot"])
            .env("RUSTUP_AUTO_INSTALL", "0");
        let output = rustup.output().ok().filter(|output| output.status.success())?;
        Self::complete(String::from_utf8(output.stdout).ok()?.trim_end().as_ref())
    }
}

fn conda_root() -> Result<PathBuf, Error> {
    let cache = dirs::cache_dir()
        .ok_or_else(|| Error::NoToolchain("this user has no cache folder; set HOME".into()))?;
    Ok(cache.join("clutch").join(format!("rust-{CONDA_VERSION}")))
}

fn install(conda_root: &Path) -> Result<(), Error> {
    if let (Some(host), Ok(micromamba)) = (conda_host(), which::which("micromamba")) {
        eprintln!("Installing Rust {CONDA_VERSION} for the console in {}", conda_root.display());
        return install_from_conda(&micromamba, host, conda_root);
    }
    let rustup = which::which("rustup").map_err(|_| {
        Error::NoToolchain(
            "the console's compiler comes from rustup; install that from https://rustup.rs".into(),
        )
    })?;
    let mut command = Command::new(rustup);
    command.args(["toolchain", "install", NIGHTLY, "--no-self-update", "--profile", "minimal"]);
    command.args(["--component", "rust-src,clippy"]);
    output_of(&mut command, &format!("installing {NIGHTLY} with rustup")).map(drop)
}

/// Installs beside `root` and renames, so that an interrupted download is never taken for a toolchain.
fn install_from_conda(micromamba: &Path, host: &str, root: &Path) -> Result<(), Error> {
    let partial = root.with_file_name("partial");
    for stale in [&partial, root].into_iter().filter(|folder| folder.exists()) {
        fs::remove_dir_all(stale).map_err(at(stale))?;
    }
    let mut command = Command::new(micromamba);
    command.args([
        "create",
        "--yes",
        "--quiet",
        "--no-deps",
        "--override-channels",
        "--channel",
        "conda-forge",
    ]);
    command.arg("--prefix").arg(&partial);
    let packages = ["rust", "rust-src", &format!("rust-std-{host}")];
    command.args(packages.map(|package| format!("{package}={CONDA_VERSION}")));
    output_of(&mut command, "installing Rust with micromamba")?;
    Ok(fs::rename(&partial, root).map_err(at(root))?)
}

/// The hosts on which conda-forge's compiler is laid out as rustup's is.
fn conda_host() -> Option<&'static str> {
    match (env::consts::OS, env::consts::ARCH) {
        ("linux", "x86_64") => Some("x86_64-unknown-linux-gnu"),
        ("linux", "aarch64") => Some("aarch64-unknown-linux-gnu"),
        _ => None,
    }
}
