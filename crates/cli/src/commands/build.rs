//! `clutch build`.

use std::io::{self, Write};
use std::path::PathBuf;

use clutch_toolchain::Build;

use crate::importers;
use crate::project::{output_folder, Selection};

#[derive(clap::Args)]
pub struct Arguments {
    /// Add variables and types to the ELF's debug information
    #[arg(long)]
    debug: bool,
    /// Where NAME.exe and NAME.elf go [default: the project's dist]
    #[arg(short, long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,
    /// Build every example
    #[arg(long)]
    examples: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let build = self.selection.build().debug(self.debug);
        let build = if self.examples { build.argument("--examples") } else { build };
        let programs = importers::as_needed(&build, Build::programs)?;
        let folder = self.out_dir.map_or_else(|| output_folder(&build), Ok)?;
        for program in &programs {
            let path = program.save(&folder)?;
            writeln!(
                io::stdout(),
                "wrote {} ({} bytes) and its .elf",
                path.display(),
                program.exe().len()
            )?;
            if program.disc_files().has_levels() {
                let levels = path.with_extension("levels");
                writeln!(
                    io::stdout(),
                    "wrote {}, which `clutch run` and `clutch disc` put on its disc",
                    levels.display()
                )?;
            }
        }
        if let [program] = &programs[..] {
            match program.usage() {
                Ok(all) => all.iter().try_for_each(|usage| writeln!(io::stdout(), "{usage}"))?,
                Err(cause) => writeln!(io::stderr(), "warning: its disc cannot be made: {cause}")?,
            }
        }
        Ok(())
    }
}
