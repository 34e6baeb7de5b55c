//! `clutch test`.

use std::ffi::OsString;

use anyhow::ensure;
use clutch_emulator::install_mednafen;
use clutch_toolchain::{Project, Toolchain};

#[derive(clap::Args)]
pub struct Arguments {
    /// Passed on to `cargo test`, such as a part of a test's name
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let toolchain = Toolchain::find_or_install()?;
        let manifest =
            Project::around(".".as_ref(), &toolchain)?.root().join("tests").join("Cargo.toml");
        ensure!(
            manifest.is_file(),
            "{} does not exist. A game's tests are a host package there; `clutch new` makes one to copy",
            manifest.display()
        );
        install_mednafen()?;
        // The console's compiler builds for the host too, so a game needs no second one.
        let mut cargo = toolchain.cargo();
        cargo.arg("test").arg("--manifest-path").arg(manifest).args(self.arguments);
        super::hand_over(&mut cargo, "cargo test")
    }
}
