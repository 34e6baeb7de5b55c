//! `clutch test`.

use std::ffi::OsString;

use anyhow::ensure;
use clutch_emulator::install_mednafen;
use clutch_toolchain::{Project, Toolchain, OVERFLOW_CHECKS};

#[derive(clap::Args)]
pub struct Arguments {
    /// Passed on to `cargo test`, such as a part of a test's name
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let toolchain = Toolchain::find_or_install()?;
        let project = Project::around(".".as_ref(), &toolchain)?;
        let selections =
            if self.names_a_package() { vec![Vec::new()] } else { project.test_selections()? };
        ensure!(
            !selections.is_empty(),
            "{} has nothing to test; a game from `clutch new` has tests of both kinds to copy",
            project.root().display()
        );
        if project.root().join("tests/Cargo.toml").is_file() {
            install_mednafen()?;
        }
        for selection in selections {
            // The console's compiler builds for the host too, so a game needs no second one.
            let mut cargo = toolchain.cargo();
            cargo.arg("test").args(selection).args(&self.arguments).env(OVERFLOW_CHECKS, "1");
            super::hand_over(&mut cargo, "cargo test")?;
        }
        Ok(())
    }

    fn names_a_package(&self) -> bool {
        let words = self.arguments.iter().filter_map(|word| word.to_str());
        let mut options = words.take_while(|&word| word != "--");
        options.any(|option| option.starts_with("-p") || option.starts_with("--package"))
    }
}
