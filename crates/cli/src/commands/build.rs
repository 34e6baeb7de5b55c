//! `clutch build`.

use std::io::{self, Write};
use std::path::PathBuf;

use clutch_toolchain::Build;

/// Which program of the project in the current folder is meant.
#[derive(clap::Args)]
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
}

impl Selection {
    pub fn build(&self) -> Build {
        let mut build = Build::new(".");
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
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    /// Add variables and types to the ELF's debug information
    #[arg(long)]
    debug: bool,
    /// Where NAME.exe and NAME.elf go
    #[arg(short, long, value_name = "FOLDER", default_value = "dist")]
    out_dir: PathBuf,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        for program in self.selection.build().debug(self.debug).programs()? {
            let path = program.save(&self.out_dir)?;
            writeln!(io::stdout(), "{}: {} bytes", path.display(), program.exe().len())?;
        }
        Ok(())
    }
}
