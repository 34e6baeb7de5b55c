//! A Mode 2 Form 1 sector: its header, its checksum (EDC) and its Reed-Solomon parity (ECC).

use std::ops::Range;

use clutch_core::iso::{self, SECTOR_BYTES};
use crc::{Crc, Table, CRC_32_CD_ROM_EDC};

pub const RAW_BYTES: usize = 2352;
pub const SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];
pub const DATA: Range<usize> = 24..24 + SECTOR_BYTES;

const HEADER: Range<usize> = 12..16;
const SUBHEADER: Range<usize> = 16..24;
const EDC: Range<usize> = 2072..2076;
const P_PARITY: Range<usize> = 2076..2248;
const Q_PARITY: Range<usize> = 2248..2352;

// Parity sees the bytes from the header on as rows of 43 words. P adds two rows to the first 24,
// and Q covers the diagonals of all 26.
const COLUMNS: usize = 43;
const ROW_BYTES: usize = 2 * COLUMNS;
const ROWS: usize = 26;

static CHECKSUM: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_CD_ROM_EDC);

pub type Raw = [u8; RAW_BYTES];

/// What the subheader says of a sector.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Submode {
    Data = 0x08,
    EndOfRecord = 0x09,
    EndOfFile = 0x89,
}

/// Fills in everything around the data of `raw`, which is to be sector `number`.
pub fn seal(raw: &mut Raw, number: u32, submode: Submode) {
    raw[..SYNC.len()].copy_from_slice(&SYNC);
    raw[SUBHEADER].copy_from_slice([[0, 0, submode as u8, 0]; 2].as_flattened());
    let checksum = CHECKSUM.checksum(&raw[SUBHEADER.start..EDC.start]);
    raw[EDC].copy_from_slice(&checksum.to_le_bytes());

    // In Mode 2 the parity takes the header as zero.
    raw[HEADER].fill(0);
    add_column_parity(raw);
    add_diagonal_parity(raw);
    let [minute, second, frame] = iso::address(number);
    raw[HEADER].copy_from_slice(&[minute, second, frame, 2]);
}

fn add_column_parity(raw: &mut Raw) {
    // Whole vectors are quicker than 86 lanes. The ten spare ones read into the next row.
    let mut columns = Parity::<96>::new();
    for row in 0..ROWS - 2 {
        columns.push(&raw[HEADER.start + row * ROW_BYTES..][..96]);
    }
    columns.finish(&mut raw[P_PARITY]);
}

fn add_diagonal_parity(raw: &mut Raw) {
    // Each column as a row, and twice over, so that a slice of it is the column rotated.
    let mut turned = [[[0; 2]; 64]; COLUMNS];
    for (row, words) in raw[HEADER.start..Q_PARITY.start].chunks_exact(ROW_BYTES).enumerate() {
        for (column, word) in turned.iter_mut().zip(words.chunks_exact(2)) {
            column[row] = [word[0], word[1]];
        }
    }
    for column in &mut turned {
        column.copy_within(..ROWS, ROWS);
    }
    let mut diagonals = Parity::<64>::new();
    for (index, column) in turned.iter().enumerate() {
        diagonals.push(column[index % ROWS..][..32].as_flattened());
    }
    diagonals.finish(&mut raw[Q_PARITY]);
}

/// `LANES` code words at once, a byte of each at a time, which the compiler turns into vectors.
struct Parity<const LANES: usize> {
    sum: [u8; LANES],
    weighted: [u8; LANES],
}

impl<const LANES: usize> Parity<LANES> {
    fn new() -> Self {
        Self { sum: [0; LANES], weighted: [0; LANES] }
    }

    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        for ((sum, weighted), byte) in self.sum.iter_mut().zip(&mut self.weighted).zip(bytes) {
            *sum ^= byte;
            *weighted = double(*weighted ^ byte);
        }
    }

    /// Writes the two symbols that bring both sums to zero: every first one, then every second.
    #[inline(always)]
    fn finish(self, parity: &mut [u8]) {
        let (firsts, seconds) = parity.split_at_mut(parity.len() / 2);
        for (lane, (first, second)) in firsts.iter_mut().zip(seconds).enumerate() {
            *first = THIRDS[usize::from(double(self.weighted[lane]) ^ self.sum[lane])];
            *second = *first ^ self.sum[lane];
        }
    }
}

/// Times two in the code's field, GF(256) modulo 0x11D.
#[inline(always)]
const fn double(value: u8) -> u8 {
    (value << 1) ^ ((value as i8 >> 7) as u8 & 0x1D)
}

/// Each value divided by three in that field.
static THIRDS: [u8; 256] = {
    let mut thirds = [0; 256];
    let mut value = 0;
    while value < 256 {
        thirds[double(value as u8) as usize ^ value] = value as u8;
        value += 1;
    }
    thirds
};
