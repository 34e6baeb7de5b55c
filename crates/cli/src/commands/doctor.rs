//! `clutch doctor`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, ensure, Context};
use clutch_emulator::{find_bios, install_mednafen, package_command, Emulator};
use clutch_toolchain::{Toolchain, NIGHTLY};

use super::debug::find_gdb;

#[derive(clap::Args)]
pub struct Arguments {
    /// First install the console's compiler and Mednafen, where they are missing
    #[arg(long)]
    install: bool,
    /// Print only the folder of the console's compiler, installing it if need be
    #[arg(long, conflicts_with = "install")]
    toolchain: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut out = io::stdout();
        if self.toolchain {
            return Ok(writeln!(out, "{}", Toolchain::find_or_install()?.root().display())?);
        }
        if self.install {
            Toolchain::find_or_install()?;
            install_mednafen()?;
        }
        let emulator = |emulator: Emulator| Ok(emulator.find()?);
        let needed = [
            ("compiler", compiler()),
            ("linker", linker()),
            ("Mednafen", emulator(Emulator::Mednafen)),
        ];
        let optional = [
            ("make", tool("make", "`clutch` does the same without it")),
            ("DuckStation", emulator(Emulator::DuckStation)),
            ("PCSX-Redux", emulator(Emulator::PcsxRedux)),
            ("GDB", find_gdb()),
            ("BIOS", find_bios().map_err(Into::into)),
            ("cdrdao", tool("cdrdao", "It burns discs, as does any program that takes BIN/CUE")),
        ];
        for (checks, absent) in [(&needed[..], "MISSING"), (&optional[..], "optional")] {
            for (name, found) in checks {
                match found {
                    Ok(path) => writeln!(out, "{:8}  {name:11}  {}", "ok", path.display())?,
                    Err(remedy) => writeln!(out, "{absent:8}  {name:11}  {remedy:#}")?,
                }
            }
        }
        let missing: Vec<_> =
            needed.iter().filter(|(_, found)| found.is_err()).map(|&(name, _)| name).collect();
        ensure!(
            missing.is_empty(),
            "games cannot be built and run without: {}",
            missing.join(", ")
        );
        Ok(())
    }
}

fn compiler() -> anyhow::Result<PathBuf> {
    let toolchain = Toolchain::find()?.with_context(|| {
        format!("not installed. Run `clutch doctor --install`, or `rustup toolchain install {NIGHTLY} -c rust-src`")
    })?;
    Ok(toolchain.root().to_owned())
}

/// Build scripts and tests run on the host, and need its linker.
fn linker() -> anyhow::Result<PathBuf> {
    if cfg!(windows) {
        // Rust finds Microsoft's linker through the installer's records, not the PATH.
        let installer =
            std::env::var_os("ProgramFiles(x86)").map(PathBuf::from).unwrap_or_default();
        let found = which::which(installer.join("Microsoft Visual Studio/Installer/vswhere.exe"));
        found
            .or_else(|_| which::which("gcc"))
            .map_err(|_| anyhow!("not installed. Install Visual Studio's C++ Build Tools"))
    } else if cfg!(target_os = "macos") {
        which::which("cc").map_err(|_| anyhow!("not installed. Run `xcode-select --install`"))
    } else {
        which::which("cc").or_else(|_| tool("gcc", "Build scripts need it"))
    }
}

fn tool(name: &str, note: &str) -> anyhow::Result<PathBuf> {
    which::which(name).map_err(|_| {
        let remedy =
            package_command(name).map(|command| format!(" Run `{command}`.")).unwrap_or_default();
        anyhow!("not installed.{remedy} {note}")
    })
}
