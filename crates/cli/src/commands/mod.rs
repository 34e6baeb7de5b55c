//! One module for each command. They print with `writeln!`, since `println!` panics on a closed pipe.

mod art;
mod build;
mod disc;
mod locate;
mod run;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Art(art::Command),
    /// Build a game for the console
    Build(build::Arguments),
    /// Run a game in an emulator
    Run(run::Arguments),
    /// Find the source line of an address on a crash screen
    Where(locate::Arguments),
    /// Write a BIN/CUE disc image
    Disc(disc::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Art(command) => command.run(),
            Self::Build(arguments) => arguments.run(),
            Self::Run(arguments) => arguments.run(),
            Self::Where(arguments) => arguments.run(),
            Self::Disc(arguments) => arguments.run(),
        }
    }
}
