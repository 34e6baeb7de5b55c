//! `clutch where`.

use std::fs;
use std::io::{self, Write};
use std::num::ParseIntError;
use std::path::PathBuf;

use anyhow::{bail, ensure, Context};
use clutch_toolchain::{Build, Program, SourceMap};

use crate::game::Game;
use crate::project::output_folder;

#[derive(clap::Args)]
pub struct Arguments {
    /// Hexadecimal addresses, as a crash screen shows them
    #[arg(required = true, value_name = "ADDRESS", value_parser = hexadecimal)]
    addresses: Vec<u32>,
    /// The ELF of the very build that crashed [default: the only one in the project's dist]
    #[arg(long, value_name = "FILE")]
    elf: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let game = Game::open(self.elf.map_or_else(only_elf, Ok)?)?;
        let name = game.path.display();
        let program = game
            .program
            .with_context(|| format!("{name} has no symbols; give the .elf of that build"))?;
        let sources = SourceMap::new(&program)?;
        for address in self.addresses {
            let description = describe(&sources, address);
            ensure!(
                !description.is_empty(),
                "{address:08x} is not in {name}; is that the build that crashed?"
            );
            writeln!(io::stdout(), "{}", description.trim_start())?;
        }
        Ok(())
    }
}

/// The source of each of the program's addresses in `report`, to follow it on new lines.
pub fn explain(report: &str, program: Option<&Program>) -> String {
    let Some(Ok(sources)) = program.map(SourceMap::new) else { return String::new() };
    let words = report.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() >= 8);
    let mut addresses: Vec<u32> = words.flat_map(hexadecimal).collect();
    addresses.dedup();
    addresses.into_iter().map(|address| describe(&sources, address)).collect()
}

fn describe(sources: &SourceMap, address: u32) -> String {
    let places = sources.places(address).into_iter().enumerate();
    let line = |(depth, place)| match depth {
        0 => format!("\n{address:08x}: {place}"),
        _ => format!("\n  inlined into {place}"),
    };
    places.map(line).collect()
}

fn hexadecimal(text: &str) -> Result<u32, ParseIntError> {
    u32::from_str_radix(text.to_ascii_lowercase().trim().trim_start_matches("0x"), 16)
}

fn only_elf() -> anyhow::Result<PathBuf> {
    let folder = output_folder(&Build::new("."))?;
    let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut elves: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|extension| extension == "elf")).collect();
    if elves.len() != 1 {
        bail!(
            "{} holds {} ELF files; name the one that crashed with --elf",
            folder.display(),
            elves.len()
        );
    }
    Ok(elves.remove(0))
}
