//! The `clutch` command.

#![warn(clippy::disallowed_methods)]

mod commands;
mod game;
mod importers;
mod lock;
mod project;
mod template;

use std::io;
use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Converts art, and builds, runs and burns PlayStation games.
#[derive(Parser)]
#[command(name = "clutch", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    // A game's `.cargo/config.toml` names this command as the console's linker.
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = if clutch_toolchain::is_link(&arguments) {
        clutch_toolchain::link(&arguments).map_err(Into::into)
    } else {
        clutch_files::protect_inputs();
        Arguments::parse().command.run()
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            commands::show_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// Whether our reader has seen enough, as `head` has in `clutch inspect big.tmd | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
