//! Which sectors everything goes in.

use std::borrow::Cow;
use std::path::Path;

use clutch_core::iso::{Extent, DESCRIPTOR_SECTOR, SECTOR_BYTES};

use crate::error::Error;
use crate::name::Name;
use crate::records::{self, ITSELF, PARENT};
use crate::tree::{Contents, Folder};

/// 79 minutes and 57 seconds, which leaves a margin for the shortest 80-minute blanks.
pub const MOST_SECTORS: u64 = (79 * 60 + 57) * 75 - 150;
/// A track lasts at least four seconds.
pub const FEWEST_SECTORS: u64 = 300;
/// Blank sectors after the last file, for the drive to run on into.
const READ_AHEAD: u64 = 150;
/// The BIOS keeps this many records of a directory's first sector, and sees no others.
const BIOS_RECORDS: usize = 40;

#[derive(Clone)]
pub enum Source<'a> {
    Bytes(Cow<'a, [u8]>),
    /// A file on the host, and its length.
    File(&'a Path, u64),
}

/// A disc, ready to be written from start to end.
pub struct Layout<'a> {
    pub descriptor: Vec<u8>,
    /// What follows the volume descriptors, each from the start of a sector.
    pub sources: Vec<Source<'a>>,
    /// The length of the track, padding included.
    pub sectors: u32,
    pub files: usize,
}

/// A file or a folder. Nodes are numbered breadth first, which is the order of a path table.
struct Node<'a> {
    identifier: String,
    parent: usize,
    /// `None` for a folder.
    source: Option<Source<'a>>,
    children: std::ops::Range<usize>,
    is_boot_file: bool,
    extent: Extent,
}

impl<'a> Layout<'a> {
    pub fn new(root: &'a Folder, boot_files: &[Name], label: &str) -> Result<Self, Error> {
        let mut nodes = flatten(root, boot_files);
        let folders = nodes.iter().filter(|node| node.source.is_none()).count();
        if folders > u16::MAX.into() {
            return Err(Error::TooManyFolders);
        }
        // The BIOS copies each name over the next record's place, so a long one needs that to exist.
        let last = nodes[nodes[0].children.clone()].last();
        let overflows = last.is_some_and(|node| node.identifier.len() > "FILENAME.EXT;1".len());
        let records = root.len() + 2 + usize::from(overflows);
        if directory(&nodes, 0).len() > SECTOR_BYTES || records > BIOS_RECORDS {
            return Err(Error::CrowdedRoot(root.len()));
        }

        // The BIOS misreads beyond the first minute, so what it needs goes first. The other
        // folders follow together, where a search seeks least.
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by_key(|&at| (at != 0, !nodes[at].is_boot_file, nodes[at].source.is_some()));

        let mut next = u64::from(DESCRIPTOR_SECTOR) + 2;
        let mut place = |bytes: u64| {
            // Whatever is cut short here is refused below.
            let extent = Extent { sector: next as u32, bytes: bytes as u32 };
            next = next.saturating_add(bytes.div_ceil(SECTOR_BYTES as u64).max(1));
            extent
        };
        let table_bytes = path_tables(&nodes)[0].len() as u64;
        let tables = [table_bytes; 4].map(&mut place);
        for &at in &order {
            nodes[at].extent = place(match &nodes[at].source {
                None => directory(&nodes, at).len() as u64,
                Some(Source::Bytes(bytes)) => bytes.len() as u64,
                Some(Source::File(_, bytes)) => *bytes,
            });
        }
        let needed = next.saturating_add(READ_AHEAD).max(FEWEST_SECTORS);
        if needed > MOST_SECTORS {
            return Err(Error::TooLarge { needed, limit: MOST_SECTORS });
        }

        let [little, big] = path_tables(&nodes);
        let mut sources: Vec<_> =
            [little.clone(), little, big.clone(), big].map(|t| Source::Bytes(t.into())).into();
        sources.extend(order.iter().map(|&at| {
            nodes[at].source.clone().unwrap_or_else(|| Source::Bytes(directory(&nodes, at).into()))
        }));
        let sectors = needed as u32;
        let descriptor = records::descriptor(label, sectors, nodes[0].extent, tables).into();
        Ok(Self { descriptor, sources, sectors, files: nodes.len() - folders })
    }
}

fn flatten<'a>(root: &'a Folder, boot_files: &[Name]) -> Vec<Node<'a>> {
    let node = |identifier, parent, source, is_boot_file| {
        let extent = Extent { sector: 0, bytes: 0 };
        Node { identifier, parent, source, children: 0..0, is_boot_file, extent }
    };
    let mut nodes = vec![node(ITSELF.to_owned(), 0, None, false)];
    let mut waiting = std::collections::VecDeque::from([(0, root)]);
    while let Some((parent, folder)) = waiting.pop_front() {
        nodes[parent].children = nodes.len()..nodes.len() + folder.len();
        for (name, entry) in folder {
            let source = match &entry.contents {
                Contents::Folder(inner) => {
                    waiting.push_back((nodes.len(), inner));
                    None
                }
                Contents::File(bytes) => Some(Source::File(&entry.path, *bytes)),
                Contents::Bytes(bytes) => Some(Source::Bytes(bytes.into())),
            };
            let is_boot_file = parent == 0 && boot_files.contains(name);
            nodes.push(node(name.identifier(source.is_none()), parent, source, is_boot_file));
        }
    }
    nodes
}

/// The directory of the folder `at`, in whole sectors.
fn directory(nodes: &[Node], at: usize) -> Vec<u8> {
    let folder = &nodes[at];
    let mut bytes = Vec::new();
    records::push_record(&mut bytes, ITSELF, folder.extent, true);
    records::push_record(&mut bytes, PARENT, nodes[folder.parent].extent, true);
    for child in &nodes[folder.children.clone()] {
        records::push_record(&mut bytes, &child.identifier, child.extent, child.source.is_none());
    }
    bytes.resize(bytes.len().next_multiple_of(SECTOR_BYTES), 0);
    bytes
}

fn path_tables(nodes: &[Node]) -> [Vec<u8>; 2] {
    let mut tables = [Vec::new(), Vec::new()];
    let mut numbers = vec![0; nodes.len()];
    let folders = nodes.iter().enumerate().filter(|(_, node)| node.source.is_none());
    for ((at, folder), number) in folders.zip(1..=u16::MAX) {
        numbers[at] = number;
        let parent = numbers[folder.parent];
        records::push_path(&mut tables, &folder.identifier, folder.extent.sector, parent);
    }
    tables
}
