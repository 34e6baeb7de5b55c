//! `clutch run`.

use std::io::{self, Write};
use std::path::PathBuf;

use clutch_emulator::{Machine, Script, Video};
use clutch_toolchain::Program;

use super::build::Selection;

#[derive(clap::Args)]
pub struct Arguments {
    /// A PS-EXE or an ELF [default: build the project in the current folder]
    file: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// A cue sheet of a disc for the executable to read
    #[arg(long, value_name = "FILE")]
    disc: Option<PathBuf>,
    /// A BIOS image
    #[arg(long, value_name = "FILE")]
    bios: Option<PathBuf>,
    /// Emulate a European console
    #[arg(long)]
    pal: bool,
    /// Run this many frames
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// First run until a line of text output holds this
    #[arg(long, value_name = "TEXT")]
    until: Option<String>,
    /// Pad input, such as "30:start 60-120:right+cross"
    #[arg(long, value_name = "SCRIPT")]
    pad: Option<Script>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Save all of VRAM as a PNG
    #[arg(long, value_name = "FILE")]
    vram: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let exe = match self.file.map(std::fs::read).transpose()? {
            Some(elf) if elf.starts_with(b"\x7fELF") => {
                Program::from_elf("the file", elf)?.exe().to_vec()
            }
            Some(exe) => exe,
            None => self.selection.build().program()?.exe().to_vec(),
        };
        let mut machine =
            Machine::new(exe).script(self.pad.unwrap_or_default()).frame_limit(36_000);
        machine = machine.video(if self.pal { Video::Pal } else { Video::Ntsc });
        machine = self.disc.into_iter().fold(machine, Machine::disc);
        machine = self.bios.into_iter().fold(machine, Machine::bios);
        let mut session = machine.start()?;
        let frames = self.frames.unwrap_or(if self.until.is_some() { 0 } else { 120 });
        let waited = self.until.map_or(Ok(()), |marker| session.run_until(&marker).map(drop));
        let outcome = waited.and_then(|()| session.run_frames(frames));
        write!(io::stdout(), "{}", session.text())?;
        let snapshot = session.snapshot()?;
        self.screenshot.map_or(Ok(()), |path| snapshot.picture().save(path))?;
        self.vram.map_or(Ok(()), |path| snapshot.vram_picture().save(path))?;
        Ok(outcome?)
    }
}
