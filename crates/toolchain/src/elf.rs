//! Reads a linked program's ELF, cuts its PS-EXE, and writes mended code back.

use std::mem::size_of;

use clutch_core::exe::{Header, HEADER_BYTES, SIGNATURE, SIZE_FIELD};
use object::elf::{ProgramHeader32, SectionHeader32, PT_LOAD, SHF_ALLOC, SHF_EXECINSTR};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader, SectionHeader};
use object::{pod, Architecture, LittleEndian, Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::code::{Block, Code};

pub(crate) type Elf<'a> = ElfFile32<'a, LittleEndian>;

const HEADER_SECTION: &str = ".psx_exe_header";
/// The BIOS loads whole sectors.
const SECTOR_BYTES: usize = 2048;

#[derive(Clone)]
pub(crate) struct Symbol {
    pub name: String,
    pub address: u32,
    pub size: u32,
    pub is_function: bool,
}

/// A program's symbols, with their names demangled.
#[derive(Clone)]
pub(crate) struct Symbols(pub Vec<Symbol>);

impl Symbols {
    pub fn of(file: &Elf) -> Self {
        let named = file
            .symbols()
            .filter(|symbol| !matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section));
        let symbols = named.filter_map(|symbol| {
            Some(Symbol {
                name: format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?)),
                address: symbol.address() as u32,
                size: symbol.size() as u32,
                is_function: symbol.kind() == SymbolKind::Text,
            })
        });
        Self(symbols.collect())
    }

    pub fn named(&self, name: &str) -> Option<&Symbol> {
        self.0.iter().find(|symbol| symbol.name == name)
    }

    pub fn holding(&self, address: u32) -> Option<&Symbol> {
        self.0.iter().find(|symbol| address.wrapping_sub(symbol.address) < symbol.size)
    }
}

/// The address and bytes of each section that is loaded, and whether it is code.
fn loaded<'a>(file: &'a Elf) -> impl Iterator<Item = (u32, &'a [u8], bool)> {
    file.sections().filter_map(|section| {
        let flags = section.elf_section_header().sh_flags(LittleEndian);
        let bytes = section.data().unwrap_or_default();
        let is_loaded =
            flags & SHF_ALLOC != 0 && !bytes.is_empty() && section.name() != Ok(HEADER_SECTION);
        is_loaded.then_some((section.address() as u32, bytes, flags & SHF_EXECINSTR != 0))
    })
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> + '_ {
    bytes.chunks_exact(4).map(|word| u32::from_le_bytes([word[0], word[1], word[2], word[3]]))
}

pub(crate) fn code(file: &Elf) -> Code {
    let sections = loaded(file).filter(|&(_, _, is_code)| is_code);
    let blocks = sections.map(|(start, bytes, _)| Block { start, words: words(bytes).collect() });
    Code { blocks: blocks.collect() }
}

/// The words of the program's data that could be addresses in `code`: those of jump tables and vtables.
pub(crate) fn pointers_into(file: &Elf, code: &Code) -> Vec<u32> {
    let data = loaded(file).filter(|&(_, _, is_code)| !is_code);
    let words = data.flat_map(|(_, bytes, _)| words(bytes));
    words.filter(|&word| word % 4 == 0 && code.get(word).is_some()).collect()
}

pub(crate) fn cut_exe(file: &Elf) -> Result<Vec<u8>, String> {
    if file.architecture() != Architecture::Mips {
        return Err("it is for another processor".into());
    }
    let header = file
        .section_by_name(HEADER_SECTION)
        .and_then(|section| section.data().ok())
        .filter(|bytes| bytes.len() == HEADER_BYTES && bytes.starts_with(SIGNATURE))
        .ok_or("it has no PS-EXE header; link it with Clutch's linker.ld")?;
    let Header { address: load_address, size, .. } =
        Header::parse(header).map_err(|why| why.to_string())?;
    let mut image = vec![0; size];
    for (address, bytes, _) in loaded(file) {
        let offset = address.wrapping_sub(load_address) as usize;
        let place = image.get_mut(offset..).and_then(|rest| rest.get_mut(..bytes.len()));
        place
            .ok_or("a section lies outside the range that its header loads; place it in linker.ld")?
            .copy_from_slice(bytes);
    }
    Ok([header, &image].concat())
}

/// A copy of `file` that has `code` in place of its own. The image's last section may have grown, if it has a
/// segment to itself.
pub(crate) fn with_code(file: &Elf, code: &Code) -> Option<Vec<u8>> {
    let mut elf = file.data().to_vec();
    for block in &code.blocks {
        let bytes: Vec<u8> = block.words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let section = file
            .sections()
            .find(|section| section.address() == u64::from(block.start) && section.size() > 0)?;
        let (offset, size) = section.file_range()?;
        if bytes.len() as u64 <= size {
            elf.get_mut(offset as usize..)?.get_mut(..bytes.len())?.copy_from_slice(&bytes);
        } else {
            move_to_end(file, &mut elf, section.index().0, block.start, &bytes)?;
        }
    }
    Some(elf)
}

/// Gives section number `index`, at `address`, longer contents at the end of the file.
fn move_to_end(
    file: &Elf,
    elf: &mut Vec<u8>,
    index: usize,
    address: u32,
    bytes: &[u8],
) -> Option<()> {
    let (offset, size) = (elf.len().next_multiple_of(4), bytes.len() as u32);
    elf.resize(offset, 0);
    elf.extend(bytes);

    let sections = file.elf_header().e_shoff(LittleEndian);
    let section: &mut SectionHeader32<LittleEndian> = entry(elf, sections, index)?;
    section.sh_offset.set(LittleEndian, offset as u32);
    section.sh_size.set(LittleEndian, size);

    let index = file.elf_program_headers().iter().position(|segment| {
        segment.p_type(LittleEndian) == PT_LOAD && segment.p_vaddr(LittleEndian) == address
    })?;
    let segments = file.elf_header().e_phoff(LittleEndian);
    let segment: &mut ProgramHeader32<LittleEndian> = entry(elf, segments, index)?;
    segment.p_offset.set(LittleEndian, offset as u32);
    segment.p_filesz.set(LittleEndian, size);
    segment.p_memsz.set(LittleEndian, size);
    segment.p_align.set(LittleEndian, 4);

    let header = file.section_by_name(HEADER_SECTION)?;
    let load_address = Header::parse(header.data().ok()?).ok()?.address;
    let image = address.checked_add(size)?.checked_sub(load_address)? as usize;
    let field = elf.get_mut(header.file_range()?.0 as usize + SIZE_FIELD..)?.first_chunk_mut()?;
    *field = (image.next_multiple_of(SECTOR_BYTES) as u32).to_le_bytes();
    Some(())
}

/// One entry of the table at the offset `table`.
fn entry<T: pod::Pod>(elf: &mut [u8], table: u32, index: usize) -> Option<&mut T> {
    let bytes = elf.get_mut(table as usize + index * size_of::<T>()..)?;
    Some(pod::from_bytes_mut(bytes).ok()?.0)
}
