//! Builds functions that are too long for the compiler's branches.
//!
//! A branch reaches 128 KiB. LLVM turns those that go further into jumps, but it measures before it adds a `nop`
//! after loads, so it misses some, and its assembler then fails. It can be told to turn every branch into a jump.
//! That is slower code, so only a package that has failed gets it.

use std::collections::BTreeSet;
use std::process::Command;

use crate::tool::run_cargo_showing;
use crate::Error;

const FAILURE: &str = "out of range PC16 fixup";
const REMEDY: &str = "-Cllvm-args=-force-mips-long-branch";

/// Runs the build that `cargo` sets up, and returns its standard output. `what` names the work in an error.
pub(crate) fn build(
    cargo: impl Fn() -> Result<Command, Error>,
    what: &str,
) -> Result<Vec<u8>, Error> {
    let mut packages = BTreeSet::new();
    loop {
        let mut cargo = cargo()?;
        for package in &packages {
            let setting = format!("profile.release.package.{package:?}.rustflags=[{REMEDY:?}]");
            cargo.args(["-Zprofile-rustflags", "--config", &setting]);
        }
        // What follows the failure is held back, since the next try shows whatever is still wrong.
        let mut held = Vec::new();
        let outcome = run_cargo_showing(&mut cargo, what, |line| {
            if line.contains(FAILURE) || !held.is_empty() {
                held.push(line.to_owned());
            }
            held.is_empty()
        });
        let mut failed = held.iter().filter_map(|line| failed_package(line));
        let Some(package) = failed.find(|&name| !packages.contains(name)) else {
            held.iter().for_each(|line| eprintln!("{line}"));
            return outcome;
        };
        eprintln!(
            "A function in {package} has over 128 KiB of code, so that package is compiled again with long \
             branches. Loops or `#[inline(never)]` in that function would build and run faster."
        );
        packages.insert(package.to_owned());
    }
}

fn failed_package(line: &str) -> Option<&str> {
    line.split_once("could not compile `")?.1.split('`').next()
}
