//! A linked program: its ELF, and the PS-EXE cut from it.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use clutch_core::exe::{Header, HEADER_BYTES, SIGNATURE};
use clutch_files::at;
use object::elf::{SHF_ALLOC, SHF_EXECINSTR};
use object::read::elf::{ElfFile32, SectionHeader};
use object::{Architecture, LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::error::Error;
use crate::Hazard;

pub(crate) type Elf<'a> = ElfFile32<'a, LittleEndian>;

/// A console program that is free of [`Hazard`]s.
#[derive(Clone)]
pub struct Program {
    name: String,
    elf: Vec<u8>,
    exe: Vec<u8>,
    symbols: Vec<Symbol>,
}

#[derive(Clone)]
struct Symbol {
    name: String,
    address: u32,
    size: u32,
}

impl Program {
    /// Reads an ELF file, as [`from_elf`](Self::from_elf) does its bytes.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::from_elf(&name, clutch_files::read(path).map_err(at(path))?)
    }

    /// Takes an ELF whose linker script wrote a `.psx_exe_header` section, and scans its code.
    pub fn from_elf(name: &str, elf: Vec<u8>) -> Result<Self, Error> {
        let invalid = |cause: String| Error::NotAProgram { name: name.to_owned(), cause };
        let file = Elf::parse(&elf).map_err(|cause| invalid(cause.to_string()))?;
        let exe = cut_exe(&file).map_err(invalid)?;
        let (symbols, hazards) = (symbols(&file), hazards(&file));
        let program = Self { name: name.to_owned(), elf, exe, symbols };
        if hazards.is_empty() {
            return Ok(program);
        }
        let mut list = String::new();
        for hazard in hazards {
            let _ = writeln!(
                list,
                "  {hazard}, in {}",
                program.symbol_at(hazard.address).unwrap_or("assembly")
            );
        }
        Err(Error::Hazards { name: program.name, list })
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
        self.symbols.iter().find(|symbol| symbol.name == name).map(|symbol| symbol.address)
    }

    /// The function or static that holds `address`.
    pub fn symbol_at(&self, address: u32) -> Option<&str> {
        let holder =
            self.symbols.iter().find(|symbol| address.wrapping_sub(symbol.address) < symbol.size);
        holder.map(|symbol| symbol.name.as_str())
    }

    /// The address and name of every function and static.
    pub fn symbols(&self) -> impl Iterator<Item = (u32, &str)> {
        self.symbols
            .iter()
            .filter(|symbol| symbol.size > 0)
            .map(|symbol| (symbol.address, symbol.name.as_str()))
    }

    /// Writes `NAME.exe` and `NAME.elf` in `folder`, and returns the path of the first. A failure leaves no
    /// half-written file.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, Error> {
        fs::create_dir_all(folder).map_err(at(folder))?;
        let path = |extension| folder.join(format!("{}.{extension}", self.name));
        clutch_files::write_all(&[(path("elf"), &self.elf), (path("exe"), &self.exe)])?;
        Ok(path("exe"))
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Program({}, {} bytes)", self.name, self.exe.len())
    }
}

/// The address and bytes of each section that has `flag` and takes room in the file.
fn sections<'a>(file: &'a Elf, flag: u32) -> impl Iterator<Item = (u32, &'a [u8])> {
    let flagged = file
        .sections()
        .filter(move |section| section.elf_section_header().sh_flags(LittleEndian) & flag != 0);
    let contents =
        flagged.map(|section| (section.address() as u32, section.data().unwrap_or_default()));
    contents.filter(|(_, bytes)| !bytes.is_empty())
}

fn words(bytes: &[u8]) -> Vec<u32> {
    bytes
        .chunks_exact(4)
        .map(|word| u32::from_le_bytes([word[0], word[1], word[2], word[3]]))
        .collect()
}

fn cut_exe(file: &Elf) -> Result<Vec<u8>, String> {
    if file.architecture() != Architecture::Mips {
        return Err("it is for another processor".into());
    }
    let header = file
        .section_by_name(".psx_exe_header")
        .and_then(|section| Some((section.address() as u32, section.data().ok()?)))
        .filter(|(_, bytes)| bytes.len() == HEADER_BYTES && bytes.starts_with(SIGNATURE));
    let (header_address, header) =
        header.ok_or("it has no PS-EXE header; link it with Clutch's linker.ld")?;
    let Header { address: load_address, size, .. } =
        Header::parse(header).map_err(|why| why.to_string())?;
    let mut image = vec![0; size];
    for (address, bytes) in
        sections(file, SHF_ALLOC).filter(|&(address, _)| address != header_address)
    {
        let offset = address.wrapping_sub(load_address) as usize;
        let place = image.get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len()));
        place
            .ok_or("a section lies outside the range that its header loads; place it in linker.ld")?
            .copy_from_slice(bytes);
    }
    Ok([header, &image].concat())
}

fn hazards(file: &Elf) -> Vec<Hazard> {
    sections(file, SHF_EXECINSTR)
        .flat_map(|(address, bytes)| Hazard::scan(address, &words(bytes)))
        .collect()
}

fn symbols(file: &Elf) -> Vec<Symbol> {
    let named = file
        .symbols()
        .filter(|symbol| !matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section));
    named
        .filter_map(|symbol| {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?));
            Some(Symbol { name, address: symbol.address() as u32, size: symbol.size() as u32 })
        })
        .collect()
}
