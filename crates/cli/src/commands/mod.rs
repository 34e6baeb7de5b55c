//! One module for each command. They print with `writeln!`, since `println!` panics on a closed pipe.

mod art;
mod disc;

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    Art(art::Command),
    /// Write a BIN/CUE disc image
    Disc(disc::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Art(command) => command.run(),
            Self::Disc(arguments) => arguments.run(),
        }
    }
}
