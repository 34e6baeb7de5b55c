//! A linked program: its ELF, and the PS-EXE cut from it.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use clutch_core::exe::Header;
use clutch_files::at;

use crate::code::Code;
use crate::elf::{self, Elf, Symbols};
use crate::error::Error;
use crate::mend::{self, Machine};
use crate::{DiscFiles, Hazard, HazardKind, Usage};

/// A console program that is free of [`Hazard`]s, and cannot overflow its stack unseen.
#[derive(Clone)]
pub struct Program {
    name: String,
    /// The ELF before it was mended.
    linked: Vec<u8>,
    elf: Vec<u8>,
    exe: Vec<u8>,
    /// The start of each detour, in order, and the address that leads to it.
    detours: Vec<(u32, u32)>,
    symbols: Symbols,
    disc_files: DiscFiles,
    /// What its manifests take.
    assets: Vec<Usage>,
}

impl Program {
    /// Reads an ELF file, as [`from_elf`](Self::from_elf) does its bytes, with any levels that were saved
    /// beside it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let program = Self::from_elf(&name, clutch_files::read(path).map_err(at(path))?)?;
        Ok(program.with(DiscFiles::beside(path)?))
    }

    /// Takes an ELF whose linker script wrote a `.psx_exe_header` section, and scans its code. One that is fresh
    /// from Clutch's script is mended first.
    pub fn from_elf(name: &str, linked: Vec<u8>) -> Result<Self, Error> {
        Self::new(name, linked, Machine::Console)
    }

    /// The same program with its multiplies where the compiler put them, if it is fresh from a build. GDB cannot
    /// step through a detour, so this is for an emulator under GDB, and never for a console.
    pub fn for_stepping(self) -> Result<Self, Error> {
        Self::new(&self.name, self.linked, Machine::Debugger).map(|it| it.with(self.disc_files))
    }

    fn new(name: &str, linked: Vec<u8>, machine: Machine) -> Result<Self, Error> {
        let name = name.to_owned();
        let invalid = |cause: String| Error::NotAProgram { name: name.clone(), cause };
        let parse = |bytes| Elf::parse(bytes).map_err(|cause| invalid(cause.to_string()));
        let file = parse(&linked)?;
        elf::cut_exe(&file).map_err(invalid)?;
        let symbols = Symbols::of(&file);

        let mended = mend::mended(&file, &symbols, machine)
            .map_err(|overflow| Error::Stack { name: name.clone(), overflow })?;
        let elf = match mended {
            Some(code) => elf::with_code(&file, &code).ok_or_else(|| {
                invalid(
                    "its image cannot grow; leave .clutch_detours where clutch.ld puts it".into(),
                )
            })?,
            None => linked.clone(),
        };
        // What is scanned is read back from what will run.
        let file = parse(&elf)?;
        let (exe, code) = (elf::cut_exe(&file).map_err(invalid)?, elf::code(&file));
        let detours = mend::detours_start(&symbols).map(|start| mend::origins(&code, start));
        let detours = detours.unwrap_or_default();
        let (disc_files, assets) = Default::default();
        Self { name, linked, elf, exe, detours, symbols, disc_files, assets }
            .scanned(&code, machine)
    }

    fn scanned(self, code: &Code, machine: Machine) -> Result<Self, Error> {
        let mut hazards = Hazard::in_code(code);
        // A game that keeps the `psx` crate's linker script also keeps its own interrupts, if it has any.
        if machine == Machine::Debugger || mend::detours_start(&self.symbols).is_none() {
            hazards.retain(|hazard| hazard.kind != HazardKind::HiLoOverwritten);
        }
        if hazards.is_empty() {
            return Ok(self);
        }
        let mut list = String::new();
        for hazard in hazards {
            let place = self.symbol_at(hazard.address).unwrap_or("assembly");
            let _ = writeln!(list, "  {hazard}, in {place}");
        }
        Err(Error::Hazards { name: self.name, list })
    }

    /// Where the linker put the instruction that is now at `address`, or one beside it.
    pub(crate) fn origin(&self, address: u32) -> u32 {
        let image =
            Header::parse(&self.exe).map_or(0, |it| it.address.wrapping_add(it.size as u32));
        let detour = self.detours.iter().rfind(|&&(start, _)| (start..image).contains(&address));
        detour.map_or(address, |&(_, origin)| origin)
    }

    pub(crate) fn with(self, disc_files: DiscFiles) -> Self {
        Self { disc_files, ..self }
    }

    pub(crate) fn using(self, assets: Vec<Usage>) -> Self {
        Self { assets, ..self }
    }

    /// What it takes of RAM, what each of its manifests takes of VRAM and so on, and what it takes of a disc.
    /// It fails if its files cannot go on one.
    pub fn usage(&self) -> Result<Vec<Usage>, Error> {
        let disc = Usage::of_disc(&self.disc_files.disc(&self.exe)?);
        let ram = Usage::of_ram(&self.symbols, &self.exe);
        Ok([vec![ram], self.assets.clone(), vec![disc]].concat())
    }

    /// What it reads from its disc: its package's `disc` folder, and its levels.
    pub fn disc_files(&self) -> &DiscFiles {
        &self.disc_files
    }

    /// The name of the binary or example.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ELF, with symbols and line tables.
    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    /// The PS-EXE: a 2048-byte header and the ELF's code and data.
    pub fn exe(&self) -> &[u8] {
        &self.exe
    }

    /// The address of a function or static, by its full path (`game::SCORE`) or its `#[no_mangle]` name.
    pub fn address_of(&self, name: &str) -> Option<u32> {
        self.symbols.named(name).map(|symbol| symbol.address)
    }

    /// Where a debugger should stop in the function at `entry`: past any stack check, which has no line of source.
    pub fn body_of(&self, entry: u32) -> u32 {
        let code = Elf::parse(&self.elf).ok().map(|file| elf::code(&file));
        code.and_then(|code| mend::after_check(&code, entry)).unwrap_or(entry)
    }

    /// The function or static that holds `address`.
    pub fn symbol_at(&self, address: u32) -> Option<&str> {
        self.symbols.holding(self.origin(address)).map(|symbol| symbol.name.as_str())
    }

    /// The address and name of every function and static.
    pub fn symbols(&self) -> impl Iterator<Item = (u32, &str)> {
        self.symbols
            .0
            .iter()
            .filter(|symbol| symbol.size > 0)
            .map(|symbol| (symbol.address, symbol.name.as_str()))
    }

    /// Writes `NAME.exe` and `NAME.elf` in `folder`, and any levels in `NAME.levels`, and returns the path of the
    /// first. A failure leaves no half-written file.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, Error> {
        fs::create_dir_all(folder).map_err(at(folder))?;
        let path = |extension| folder.join(format!("{}.{extension}", self.name));
        clutch_files::write_all(&[(path("elf"), &self.elf), (path("exe"), &self.exe)])?;
        self.disc_files.save_levels(&path("exe"))?;
        Ok(path("exe"))
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Program({}, {} bytes)", self.name, self.exe.len())
    }
}
