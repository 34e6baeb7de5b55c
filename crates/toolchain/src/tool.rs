//! Running other programs, whose messages go to the user.

use std::collections::BTreeSet;
use std::io::{self, BufRead, BufReader, IsTerminal};
use std::process::{Command, Output, Stdio};
use std::{env, thread};

use clutch_files::at;

use crate::{advice, Error};

/// Runs a tool for its standard output. `what` names the work in an error.
pub(crate) fn output_of(command: &mut Command, what: &str) -> Result<Vec<u8>, Error> {
    checked(command.stderr(Stdio::inherit()).output().map_err(at(command.get_program()))?, what)
}

/// Runs a command from [`Build::cargo`](crate::Build::cargo), and returns its standard output if that was piped.
/// Its messages are shown, but for a warning that LLVM gives for every crate. `what` names the work in an error.
pub fn run_cargo(cargo: &mut Command, what: &str) -> Result<Vec<u8>, Error> {
    run_cargo_showing(cargo, what, |_| true)
}

/// As [`run_cargo`], but shows only the lines that `is_shown` picks.
pub(crate) fn run_cargo_showing(
    cargo: &mut Command,
    what: &str,
    mut is_shown: impl FnMut(&str) -> bool + Send,
) -> Result<Vec<u8>, Error> {
    let is_chosen = ["NO_COLOR", "CARGO_TERM_COLOR"].iter().any(|name| env::var_os(name).is_some());
    if io::stderr().is_terminal() && !is_chosen {
        cargo.env("CARGO_TERM_COLOR", "always");
    }
    let mut child = cargo.stderr(Stdio::piped()).spawn().map_err(at(cargo.get_program()))?;
    let messages = child.stderr.take().into_iter().map(BufReader::new);
    let lines = messages.flat_map(|text| text.split(b'\n').map_while(Result::ok));
    let mut notes = BTreeSet::new();
    let mut features = BTreeSet::new();
    let output = thread::scope(|scope| {
        scope.spawn(|| {
            for line in lines.filter(|line| !line.ends_with(b"MIPS-I support is experimental")) {
                let line = String::from_utf8_lossy(&line);
                notes.extend(advice::for_line(&line));
                features.extend(missing_features(&line).map(String::from));
                if features.is_empty() && is_shown(&line) {
                    eprintln!("{line}");
                }
            }
        });
        child.wait_with_output().map_err(at(cargo.get_program()))
    })?;
    if !output.status.success() {
        notes.iter().for_each(|note| eprintln!("note: {note}"));
    }
    checked(output, what).map_err(|error| {
        if features.is_empty() {
            error
        } else {
            Error::NeedsFeatures(features)
        }
    })
}

/// The features that the asset pipeline or its generated code asks for in `line`.
fn missing_features(line: &str) -> impl Iterator<Item = &str> {
    let commands = [" --build psx-clutch-assets --features ", "`cargo add psx-clutch --features "];
    let list = commands.iter().find_map(|command| line.split_once(command)?.1.split_once('`'));
    let names = list.into_iter().flat_map(|(list, _)| list.split(','));
    names.filter(|name| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase()))
}

fn checked(output: Output, what: &str) -> Result<Vec<u8>, Error> {
    output.status.success().then_some(output.stdout).ok_or_else(|| Error::Failed(what.to_owned()))
}

#[test]
fn every_feature_that_a_message_asks_for_is_found() {
    let found = |line| missing_features(line).collect::<Vec<_>>();
    let importers =
        "error: run `cargo add --package a --build psx-clutch-assets --features font,sound`";
    assert_eq!(found(importers), ["font", "sound"]);
    assert_eq!(found("error: run `cargo add psx-clutch --features save`\x1b[0m"), ["save"]);
    assert!(found("run `cargo add psx-clutch --features --git`").is_empty());
}
