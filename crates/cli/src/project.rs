//! Choosing and building a program of the project in the current folder.

use std::path::PathBuf;

use clutch_toolchain::{Build, Program};

use crate::importers;

/// Where a project's programs go, beside its `Cargo.toml`.
pub const OUTPUT_FOLDER: &str = "dist";

/// Which program of the project in the current folder is meant.
#[derive(clap::Args)]
#[command(next_help_heading = "Choosing a program")]
pub struct Selection {
    /// The package [default: the one in the current folder]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// Only this binary
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Only this example
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Cargo features to turn on
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Option<String>,
    /// Crash, with the line, when the game's own arithmetic overflows
    #[arg(long)]
    overflow_checks: bool,
}

/// A program that has been built and saved.
pub struct Built {
    pub program: Program,
    /// `dist/NAME.exe`, with the ELF beside it.
    pub exe: PathBuf,
}

impl Selection {
    pub fn build(&self) -> Build {
        let mut build = Build::new(".").overflow_checks(self.overflow_checks);
        if let Some(package) = &self.package {
            build = build.package(package);
        }
        for (flag, value) in
            [("bin", &self.bin), ("example", &self.example), ("features", &self.features)]
        {
            if let Some(value) = value {
                build = build.argument(&format!("--{flag}={value}"));
            }
        }
        build
    }

    /// Builds and saves the one selected program. `debug` adds variables and types to its ELF, and returns
    /// the program as GDB needs it.
    pub fn built(&self, debug: bool) -> anyhow::Result<Built> {
        let build = self.build().debug(debug);
        let program = importers::as_needed(&build, Build::program)?;
        let exe = program.save(&output_folder(&build)?)?;
        let program = if debug { program.for_stepping()? } else { program };
        Ok(Built { program, exe })
    }
}

/// The workspace's `dist`, as a short path where it is beneath the current folder.
pub fn output_folder(build: &Build) -> anyhow::Result<PathBuf> {
    let folder = build.project()?.root().join(OUTPUT_FOLDER);
    Ok(folder.strip_prefix(std::env::current_dir()?).unwrap_or(&folder).to_owned())
}
