//! The bytes of ISO 9660's structures, with the XA additions.

use clutch_core::iso::{Extent, Sector, SECTOR_BYTES};

// One date for everything, so that the same input gives the same bytes: 1 January 2000.
const RECORD_DATE: [u8; 7] = [100, 1, 1, 0, 0, 0, 0];
const VOLUME_DATE: &[u8; 17] = b"2000010100000000\0";
const NO_DATE: &[u8; 17] = b"0000000000000000\0";

/// The name by which a folder lists itself.
pub const ITSELF: &str = "\0";
/// The name by which a folder lists its parent.
pub const PARENT: &str = "\x01";

fn both_orders_32(value: u32) -> Vec<u8> {
    [value.to_le_bytes(), value.to_be_bytes()].concat()
}

fn both_orders_16(value: u16) -> Vec<u8> {
    [value.to_le_bytes(), value.to_be_bytes()].concat()
}

fn pad_to_even(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(2), 0);
}

fn record(name: &str, extent: Extent, is_folder: bool, system_use: &[u8]) -> Vec<u8> {
    let mut record = [
        &[0, 0][..],
        &both_orders_32(extent.sector),
        &both_orders_32(extent.bytes),
        &RECORD_DATE,
        &[if is_folder { 2 } else { 0 }, 0, 0],
        &both_orders_16(1),
        &[name.len() as u8],
        name.as_bytes(),
    ]
    .concat();
    pad_to_even(&mut record);
    record.extend(system_use);
    record[0] = record.len() as u8;
    record
}

/// Adds a record to `directory`, in a new sector if it would cross the end of this one.
pub fn push_record(directory: &mut Vec<u8>, name: &str, extent: Extent, is_folder: bool) {
    // Mode 2 Form 1, which anyone may read and run.
    let attributes = if is_folder { 0x8D } else { 0x0D };
    let xa = [0, 0, 0, 0, attributes, 0x55, b'X', b'A', 0, 0, 0, 0, 0, 0];
    let record = record(name, extent, is_folder, &xa);
    // The last byte stays zero: some readers find the end of a sector's records only by that.
    if directory.len() % SECTOR_BYTES + record.len() >= SECTOR_BYTES {
        directory.resize(directory.len().next_multiple_of(SECTOR_BYTES), 0);
    }
    directory.extend(record);
}

/// Adds a folder to the little-endian and the big-endian path table. `parent` counts from 1.
pub fn push_path([little, big]: &mut [Vec<u8>; 2], name: &str, sector: u32, parent: u16) {
    let length = [name.len() as u8, 0];
    little.extend([&length[..], &sector.to_le_bytes(), &parent.to_le_bytes()].concat());
    big.extend([&length[..], &sector.to_be_bytes(), &parent.to_be_bytes()].concat());
    for table in [little, big] {
        table.extend(name.as_bytes());
        pad_to_even(table);
    }
}

/// The primary volume descriptor. The `tables` are two little-endian, then two big-endian.
pub fn descriptor(label: &str, sectors: u32, root: Extent, tables: [Extent; 4]) -> Sector {
    let mut descriptor = [0; SECTOR_BYTES];
    // Text fields are padded with spaces.
    descriptor[8..72].fill(b' ');
    descriptor[190..813].fill(b' ');
    let fields: [(usize, &[u8]); 18] = [
        (0, b"\x01CD001\x01"),
        (8, b"PLAYSTATION"),
        (40, label.as_bytes()),
        (80, &both_orders_32(sectors)),
        (120, &both_orders_16(1)),
        (124, &both_orders_16(1)),
        (128, &both_orders_16(SECTOR_BYTES as u16)),
        (132, &both_orders_32(tables[0].bytes)),
        (140, &tables[0].sector.to_le_bytes()),
        (144, &tables[1].sector.to_le_bytes()),
        (148, &tables[2].sector.to_be_bytes()),
        (152, &tables[3].sector.to_be_bytes()),
        (156, &record(ITSELF, root, true, &[])),
        (574, b"PLAYSTATION"),
        (813, VOLUME_DATE),
        (830, &NO_DATE.repeat(3)),
        (881, &[1]),
        (1024, b"CD-XA001"),
    ];
    for (at, bytes) in fields {
        descriptor[at..][..bytes.len()].copy_from_slice(bytes);
    }
    descriptor
}

/// What follows the last volume descriptor.
pub const TERMINATOR: &[u8] = b"\xFFCD001\x01";
