//! The `clutch` command.

#![warn(clippy::disallowed_methods)]

mod commands;
mod game;
mod project;

use std::io::{self, Write};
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
    clutch_files::protect_inputs();
    match Arguments::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // The alternate form gives the chain of causes and never a backtrace.
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether our reader has seen enough, as `head` has in `clutch inspect big.tmd | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
