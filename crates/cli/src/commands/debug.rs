//! `clutch debug`.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use anyhow::Context;
use clutch_emulator::{package_command, Emulator};
use clutch_toolchain::Program;

use crate::game::Game;
use crate::project::Selection;

/// Seconds for the emulator to open its window and its port.
const CONNECTION_TIMEOUT: u32 = 60;

#[derive(clap::Args)]
pub struct Arguments {
    /// An ELF [default: build the project in the current folder, with full debug information]
    #[arg(conflicts_with = "Selection")]
    file: Option<PathBuf>,
    /// The GDB server's TCP port
    #[arg(long, default_value_t = 3333, value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
    /// Start only the emulator, for an editor to attach to
    #[arg(long)]
    server: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        Emulator::PcsxRedux.find()?;
        let gdb = (!self.server).then(find_gdb).transpose()?;
        let game = match self.file {
            Some(file) => Game::open(file)?,
            None => Game::from_built(self.selection.built(true)?),
        };
        let program = game.program.as_ref();
        let program = program
            .with_context(|| format!("{} has no symbols; give its .elf", game.path.display()))?;
        let scratch = tempfile::tempdir()?;
        let elf = program.save(scratch.path())?.with_extension("elf");

        let (port, server) = (self.port, game.machine.serve_gdb(self.port, program.symbols())?);
        writeln!(
            io::stderr(),
            "PCSX-Redux's GDB server listens on port {port} of every network interface, with no password, \
             until this command ends."
        )?;
        let Some(gdb) = gdb else { return Ok(server.wait()?) };

        // Ctrl-C now belongs to GDB, which pauses the game with it.
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())?;
        let orders = [
            "set architecture mips:3000",
            "set osabi none",
            &format!("set tcp connect-timeout {CONNECTION_TIMEOUT}"),
            &format!("target remote 127.0.0.1:{port}"),
            &format!("tbreak {}", main_function(program)),
            "continue",
        ];
        let mut gdb = Command::new(gdb);
        // Reading lazily, GDB 13 finds no line for an address in a crate that it has not yet read.
        gdb.args(["-quiet", "-readnow"]);
        gdb.args(orders.iter().flat_map(|order| ["-ex", order])).arg(elf);
        super::hand_over(&mut gdb, "GDB")
    }
}

/// The game's own `main`, by address, since GDB knows its full name only in a debug build. The bare name is the
/// start-up code that calls it, except in a game with no `entry!`.
fn main_function(program: &Program) -> String {
    let mains = program.symbols().filter(|(_, name)| name.ends_with("::main"));
    // An ELF may have been renamed, so failing its own crate's, take the outermost.
    let own = format!("{}::main", program.name().replace('-', "_"));
    let main = mains.min_by_key(|&(_, name)| (name != own, name.matches("::").count()));
    let body = main.map(|(entry, _)| program.body_of(entry));
    // GDB holds MIPS addresses sign-extended, and would not recognise its own breakpoint otherwise.
    body.map_or("main".into(), |address| format!("*{:#x}", i64::from(address as i32)))
}

/// The GDB that `CLUTCH_GDB` names, or else one that is likely to know MIPS.
pub fn find_gdb() -> anyhow::Result<PathBuf> {
    if let Some(program) = env::var_os("CLUTCH_GDB").filter(|program| !program.is_empty()) {
        return which::which(&program).with_context(|| {
            format!("CLUTCH_GDB names {}; correct it or unset it", program.to_string_lossy())
        });
    }
    // Debian's plain `gdb` knows only the host. Other systems build theirs for every processor.
    let is_debian = which::which("apt-get").is_ok();
    let names =
        ["gdb-multiarch", "mipsel-none-elf-gdb"].into_iter().chain((!is_debian).then_some("gdb"));
    names.flat_map(which::which).next().with_context(|| {
        let command = package_command(if is_debian { "gdb-multiarch" } else { "gdb" });
        let remedy = command
            .map_or("Install gdb-multiarch (on Windows, from MSYS2)".into(), |command| {
                format!("Run `{command}`")
            });
        format!("no GDB for MIPS is installed. {remedy}, or set CLUTCH_GDB to its program")
    })
}
