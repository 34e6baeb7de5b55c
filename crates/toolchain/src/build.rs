//! Runs Cargo with the console's target and flags.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use clutch_files::{at, receipt, with_lock};
use serde::Deserialize;

use crate::error::Error;
use crate::link::{LINKER, WILL_BE_MENDED};
use crate::mend::DETOURS;
use crate::project::{Package, Target, VENDOR_FOLDER};
use crate::{far_branch, inputs, messages, DiscFiles, Program, Project, Toolchain, Usage};

/// The console's name as a Rust target.
pub const TARGET: &str = "mipsel-sony-psx";

/// LLVM's delay-slot filler ignores the R3000's load delay, so only a program that is mended may use it.
const NO_DELAY_FILLER: &str = "-Cllvm-args=-disable-mips-delay-filler";

/// Puts the runtime's report of a full heap in place of the one that `psx` always defines.
const OWN_OUT_OF_MEMORY: &str = "-Clink-arg=--wrap=__rg_oom";

/// The compiler flags of a console build by any other tool.
pub const RUSTFLAGS: [&str; 4] = [
    "-Ccodegen-units=1",
    NO_DELAY_FILLER,
    // Puts our panic handler in place of the one that `psx` always defines.
    "-Clink-arg=--wrap=rust_begin_unwind",
    "-Clink-arg=-Tlinker.ld",
];

/// The environment variable that, set to 1, turns [`Build::overflow_checks`] on by default. `clutch test` sets it.
pub const OVERFLOW_CHECKS: &str = "CLUTCH_OVERFLOW_CHECKS";

/// What to build for the console. Every build is optimised, has line tables and is scanned for hazards.
#[derive(Clone, Debug, Default)]
pub struct Build {
    folder: PathBuf,
    package: Option<String>,
    arguments: Vec<String>,
    environment: Vec<(OsString, OsString)>,
    debug: bool,
    overflow_checks: bool,
    /// Found at first use, since each takes a process or two.
    surroundings: OnceLock<(Toolchain, Project)>,
}

/// The part of Cargo's JSON messages that tells where a program went.
#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
    target: Target,
}

impl Build {
    /// Builds the package that `folder` is in.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let overflow_checks = std::env::var_os(OVERFLOW_CHECKS).is_some_and(|value| value == "1");
        Self { folder: folder.into(), overflow_checks, ..Self::default() }
    }

    /// Builds this package of the workspace instead.
    pub fn package(mut self, name: &str) -> Self {
        self.package = Some(name.to_owned());
        self
    }

    /// Builds only this binary.
    pub fn bin(self, name: &str) -> Self {
        self.argument(&format!("--bin={name}"))
    }

    /// Builds only this example.
    pub fn example(self, name: &str) -> Self {
        self.argument(&format!("--example={name}"))
    }

    /// Passes one more argument to `cargo build`, such as `--quiet`, `--examples` or `--features=demo`.
    pub fn argument(mut self, argument: &str) -> Self {
        self.arguments.push(argument.to_owned());
        self
    }

    /// Sets an environment variable for build scripts and `env!`.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Adds variables and types to the debug information. Such builds have a target folder of their own.
    pub fn debug(mut self, debug: bool) -> Self {
        self.debug = debug;
        self
    }

    /// Has arithmetic that overflows panic, in the workspace's own packages. Their dependencies are built as ever.
    pub fn overflow_checks(mut self, overflow_checks: bool) -> Self {
        self.overflow_checks = overflow_checks;
        self
    }

    /// Builds the one program that is selected.
    pub fn program(&self) -> Result<Program, Error> {
        let programs = <[Program; 1]>::try_from(self.programs()?);
        programs.map(|[program]| program).map_err(|programs| {
            let names: Vec<_> = programs.iter().map(Program::name).collect();
            Error::Selection(format!(
                "there are several programs; choose one with --bin: {}",
                names.join(", ")
            ))
        })
    }

    /// Builds every program that is selected, at least one, in order of name.
    pub fn programs(&self) -> Result<Vec<Program>, Error> {
        let project = self.project()?;
        let Package { name: package, id, .. } =
            project.package(self.package.as_deref(), &self.folder)?;
        let cargo = || {
            let mut cargo = self.cargo("build")?;
            cargo.arg(format!("--package={id}")).arg("--message-format=json-render-diagnostics");
            cargo.stdout(Stdio::piped());
            Ok(cargo)
        };

        // Cargo's own lock ends too soon: another build could replace an ELF before it is read.
        let mut programs = with_lock(&self.target_folder(project).join("clutch.lock"), || {
            let what = format!("building {package} for the console");
            let messages = far_branch::build(cargo, &what)?;
            let artifacts = messages::of_kind(&messages).into_iter();
            let assets = Usage::of_manifests(&messages)?;
            let files = DiscFiles::of_build(&self.package_folder()?, &messages)?;
            let read = |Artifact { executable, target }| {
                inputs::add_sources(&executable, [project.root(), &self.package_folder()?]);
                let elf = fs::read(&executable).map_err(at(&executable))?;
                let program = Program::from_elf(&target.name, elf)?;
                Ok(program.with(files.clone()).using(assets.clone()))
            };
            artifacts.map(read).collect::<Result<Vec<_>, Error>>()
        })?;
        if programs.is_empty() {
            return Err(Error::Selection(format!(
                "{package} has no binary; choose one with --package or --example"
            )));
        }
        programs.sort_by(|a, b| a.name().cmp(b.name()));
        Ok(programs)
    }

    /// The folder of the selected package.
    pub fn package_folder(&self) -> Result<PathBuf, Error> {
        Ok(self.project()?.package(self.package.as_deref(), &self.folder)?.folder().to_owned())
    }

    /// What `--package` takes to name the selected package, and no dependency of the same name.
    pub fn package_id(&self) -> Result<&str, Error> {
        Ok(&self.project()?.package(self.package.as_deref(), &self.folder)?.id)
    }

    /// The workspace that the package is in.
    pub fn project(&self) -> Result<&Project, Error> {
        Ok(&self.surroundings()?.1)
    }

    fn surroundings(&self) -> Result<&(Toolchain, Project), Error> {
        if let Some(known) = self.surroundings.get() {
            return Ok(known);
        }
        let toolchain = Toolchain::find_or_install()?;
        let project = Project::around(&self.folder, &toolchain)?;
        Ok(self.surroundings.get_or_init(|| (toolchain, project)))
    }

    /// A Cargo command such as `clippy` or `doc`, set up for the console as a build is. It selects no package.
    pub fn cargo(&self, subcommand: &str) -> Result<Command, Error> {
        let (toolchain, project) = self.surroundings()?;
        let mut cargo = toolchain.cargo();
        cargo.current_dir(&self.folder).args([subcommand, "--release", "--target", TARGET]);
        cargo.args(["-Zbuild-std=core,alloc", "-Zbuild-std-features=compiler-builtins-mem"]);
        cargo.arg("--target-dir").arg(self.target_folder(project)).args(&self.arguments);
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.flags(project).join("\x1f"));
        if self.overflow_checks {
            cargo.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true");
            cargo.args(["--config", r#"profile.release.package."*".overflow-checks=false"#]);
        }
        // The project's own setting names the `clutch` command, which a caller of this library need not have.
        cargo.env("CARGO_TARGET_MIPSEL_SONY_PSX_LINKER", LINKER);
        cargo.env(
            "CARGO_PROFILE_RELEASE_DEBUG",
            if self.debug { "full" } else { "line-tables-only" },
        );
        cargo.env("CARGO_PROFILE_RELEASE_STRIP", "none");
        // Under LTO the linker's `--wrap` silently does nothing.
        cargo.env("CARGO_PROFILE_RELEASE_LTO", "false");
        let receipts = self.target_folder(project).join("receipts");
        receipt::remove_outdated(&receipts)?;
        cargo.env(receipt::FOLDER_VARIABLE, receipts);
        cargo.envs(self.environment.iter().cloned());
        Ok(cargo)
    }

    fn flags(&self, project: &Project) -> Vec<String> {
        let mut flags = RUSTFLAGS.map(String::from).to_vec();
        // A game's own copy of Clutch may be older than this one, and have no place for detours.
        let script =
            fs::read_to_string(project.root().join(VENDOR_FOLDER).join("runtime/clutch.ld"));
        if script.is_ok_and(|script| !script.contains(DETOURS)) {
            return flags;
        }
        // A filled delay slot may need a detour, which GDB cannot step through.
        flags.retain(|flag| self.debug || flag != NO_DELAY_FILLER);
        flags.insert(0, format!("-Clink-arg={WILL_BE_MENDED}"));
        flags.push(OWN_OUT_OF_MEMORY.into());
        flags
    }

    /// Apart from the host's, whose lock is held while `cargo test` runs.
    fn target_folder(&self, project: &Project) -> PathBuf {
        project.target_directory().join(if self.debug { "console-debug" } else { "console" })
    }
}
