//! `clutch cargo`.

use std::ffi::OsString;

use clutch_toolchain::{run_cargo, Build};

#[derive(clap::Args)]
pub struct Arguments {
    /// check, clippy, doc, or another command that takes the options of `cargo build`
    command: String,
    /// Passed on to Cargo
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut cargo = Build::new(".").cargo(&self.command)?;
        run_cargo(cargo.args(self.arguments), &format!("cargo {}", self.command))?;
        Ok(())
    }
}
