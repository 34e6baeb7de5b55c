//! Runs the console benchmarks in `bench/programs` and the host benchmarks in `crates/*/benches`.
//!
//! With no arguments it runs them all and writes `dist/bench.tsv`. Otherwise it runs those whose label, such as
//! `console/base-bench/families` or `host/disc/write`, holds one of the arguments, and only prints the table.

mod row;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::{ensure, Context};
use clutch_emulator::Machine;
use clutch_toolchain::{Build, Program, Project, Toolchain};

use row::Row;

/// Ten minutes of the console's time.
const FRAME_LIMIT: u32 = 36_000;

struct Run {
    root: PathBuf,
    filters: Vec<String>,
    rows: Vec<Row>,
    failures: Vec<String>,
}

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("this package is two folders down");
    let run = Run {
        root: root.to_owned(),
        filters: env::args().skip(1).collect(),
        rows: Vec::new(),
        failures: Vec::new(),
    };
    run.all().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

impl Run {
    fn all(mut self) -> anyhow::Result<()> {
        let project = Project::around(&self.root, &Toolchain::find_or_install()?)?;
        self.console(&project);
        self.measure("console/minimal_exe", minimal_exe);
        self.host(&project);
        print!("{}", row::table(&self.rows));
        ensure!(self.failures.is_empty(), "{}", self.failures.join("\n"));
        ensure!(!self.rows.is_empty(), "no benchmark's label holds {}", self.filters.join(" or "));
        if self.filters.is_empty() {
            let (folder, text) = (self.root.join("dist"), row::tsv(&self.rows)?);
            fs::create_dir_all(&folder)
                .and_then(|()| fs::write(folder.join("bench.tsv"), text))
                .context("dist/bench.tsv")?;
        }
        Ok(())
    }

    /// Runs one benchmark if it is wanted. Its failure does not stop the others.
    fn measure(&mut self, label: &str, output: impl FnOnce(&Path) -> anyhow::Result<String>) {
        if self.filters.is_empty() || self.filters.iter().any(|filter| label.contains(filter)) {
            eprintln!("Running {label}");
            match output(&self.root).and_then(|output| row::parse(&output)) {
                Ok(rows) => self.rows.extend(rows),
                Err(error) => self.failures.push(format!("{label}: {error:#}")),
            }
        }
    }

    fn console(&mut self, project: &Project) {
        for (package, bin) in project.targets("bin", &project.root().join("bench/programs")) {
            self.measure(&format!("console/{package}/{bin}"), |root| {
                emulate(&Build::new(root).argument("--quiet").package(package).bin(bin).program()?)
            });
        }
    }

    fn host(&mut self, project: &Project) {
        for (package, bench) in project.targets("bench", &project.root().join("crates")) {
            self.measure(
                &format!("host/{}/{bench}", package.trim_start_matches("psx-clutch-")),
                |root| {
                    let mut cargo = Command::new(env!("CARGO"));
                    cargo.current_dir(root).args([
                        "bench",
                        "--quiet",
                        "--package",
                        package,
                        "--bench",
                        bench,
                    ]);
                    let output = cargo.stderr(Stdio::inherit()).output()?;
                    ensure!(output.status.success(), "it failed; see its messages above");
                    Ok(String::from_utf8(output.stdout)?)
                },
            );
        }
    }
}

fn emulate(program: &Program) -> anyhow::Result<String> {
    let mut machine = Machine::of(program).frame_limit(FRAME_LIMIT);
    let folder = tempfile::tempdir()?;
    // The benchmark of the drive reads a disc that holds its own executable.
    if program.name() == "drive" {
        let disc = clutch_disc::Disc::with_executable(program.name(), program.exe().to_vec())?;
        machine = machine.disc(disc.write(folder.path().join("drive.cue"), |_| {})?.cue);
    }
    let mut session = machine.start()?;
    session.finish()?;
    Ok(session.text().to_owned())
}

fn minimal_exe(root: &Path) -> anyhow::Result<String> {
    let program = Build::new(root).argument("--quiet").example("minimal").program()?;
    Ok(format!("bench minimal_exe {} bytes", program.exe().len()))
}
