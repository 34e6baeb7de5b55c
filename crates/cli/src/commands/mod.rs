//! One module for each command. They print with `writeln!`, since `println!` panics on a closed pipe.

mod art;
mod build;
mod cargo;
mod debug;
mod disc;
mod doctor;
mod locate;
mod new;
mod run;
mod test;
mod upgrade;
mod view;

use std::io::{self, Write};

use anyhow::{ensure, Context};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Art(art::Command),
    /// Show or play any asset on the console, with no project
    View(view::Arguments),
    /// Start a game in a new folder
    New(new::Arguments),
    /// Bring a game's copy of Clutch up to this version
    Upgrade(upgrade::Arguments),
    /// Build a game for the console
    Build(build::Arguments),
    /// Run a game in an emulator
    Run(run::Arguments),
    /// Run a game's tests, on this computer and in an emulator
    Test(test::Arguments),
    /// Debug a game with GDB in PCSX-Redux
    Debug(debug::Arguments),
    /// Find the source line of an address on a crash screen
    Where(locate::Arguments),
    /// Write a BIN/CUE disc image
    Disc(disc::Arguments),
    /// Run a Cargo command, such as clippy or doc, for the console
    Cargo(cargo::Arguments),
    /// Say what is missing on this computer, and how to get it
    Doctor(doctor::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Art(command) => command.run(),
            Self::View(arguments) => arguments.run(),
            Self::New(arguments) => arguments.run(),
            Self::Upgrade(arguments) => arguments.run(),
            Self::Build(arguments) => arguments.run(),
            Self::Run(arguments) => arguments.run(),
            Self::Test(arguments) => arguments.run(),
            Self::Debug(arguments) => arguments.run(),
            Self::Cargo(arguments) => arguments.run(),
            Self::Doctor(arguments) => arguments.run(),
            Self::Where(arguments) => arguments.run(),
            Self::Disc(arguments) => arguments.run(),
        }
    }
}

pub fn show_error(error: &anyhow::Error) {
    // The alternate form gives the chain of causes and never a backtrace.
    let _ = writeln!(io::stderr(), "error: {error:#}");
}

/// Runs a tool in this terminal, and fails if it does.
fn hand_over(tool: &mut std::process::Command, what: &str) -> anyhow::Result<()> {
    let status =
        tool.status().with_context(|| tool.get_program().to_string_lossy().into_owned())?;
    ensure!(status.success(), "{what} failed; see its messages above");
    Ok(())
}
