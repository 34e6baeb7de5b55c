//! From an address to its line of source.

use std::fmt;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian, SectionId};
use addr2line::Context;
use object::{Object, ObjectSection};

use crate::elf::Elf;
use crate::{Error, Program};

/// A program's line tables.
pub struct SourceMap<'a> {
    program: &'a Program,
    context: Context<EndianSlice<'a, LittleEndian>>,
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// The function's name.
    pub function: String,
    /// The file, and the line from 1. Assembly has neither.
    pub line: Option<(String, u32)>,
}

impl<'a> SourceMap<'a> {
    /// Reads the debug information in the program's ELF.
    pub fn new(program: &'a Program) -> Result<Self, Error> {
        let invalid = |cause: String| Error::NotAProgram { name: program.name().to_owned(), cause };
        let file = Elf::parse(program.elf()).map_err(|cause| invalid(cause.to_string()))?;
        let section = |id: SectionId| {
            let bytes = file.section_by_name(id.name()).and_then(|section| section.data().ok());
            Ok(EndianSlice::new(bytes.unwrap_or_default(), LittleEndian))
        };
        let context = Dwarf::load(section).and_then(Context::from_dwarf);
        Ok(Self { program, context: context.map_err(|cause| invalid(cause.to_string()))? })
    }

    /// Where the instruction at `address` came from, and then each place that it was inlined into. Empty if the
    /// address is not in the program.
    pub fn places(&self, address: u32) -> Vec<Place> {
        let address = self.program.origin(address);
        let symbol = self.program.symbol_at(address);
        let mut places = Vec::new();
        if let Ok(mut frames) = self.context.find_frames(address.into()).skip_all_loads() {
            while let Ok(Some(frame)) = frames.next() {
                let name = frame.function.as_ref().and_then(|function| function.demangle().ok());
                let line = frame.location.and_then(|at| Some((at.file?.to_owned(), at.line?)));
                places.push(Place {
                    function: name.as_deref().or(symbol).unwrap_or("assembly").to_owned(),
                    line,
                });
            }
        }
        // The linker moves the tables of discarded functions to address 0, far below any real code.
        if address < LOWEST_CODE {
            places.clear();
        }
        if places.is_empty() {
            places.extend(symbol.map(|name| Place { function: name.to_owned(), line: None }));
        }
        places
    }
}

const LOWEST_CODE: u32 = 0x8000_0000;

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.function)?;
        self.line.iter().try_for_each(|(file, line)| write!(f, " at {file}:{line}"))
    }
}
