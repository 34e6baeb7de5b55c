//! A drive that answers as the specification says, and has the faults that no emulator produces.

extern crate std;

use std::collections::VecDeque;
use std::vec::Vec;

use clutch_core::iso::{self, Sector};

use crate::disc::sector::tests::sound;
use crate::disc::sector::RawSector;
use crate::hw::cdrom::{Link, Response};

/// Each file's name, first sector and length.
pub const FILES: [(&str, u32, usize); 3] =
    [("TEN", 20, 10 * 2048), ("LONG", 100, 60 * 2048 + 5), ("FAR", 900, 3000)];
/// The first sector of a stream, each of whose sectors has its number as its second word.
pub const STREAM: u32 = 2000;
const SEEK_MILLISECONDS: u32 = 90;
const SECTOR_MILLISECONDS: u32 = 7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    Skip,
    Scratch,
    Stall,
    SeekError,
    OpenLid,
    SwapDisc,
}

#[derive(Default)]
pub struct Simulated {
    /// What goes wrong as each sector passes, once for each entry.
    pub faults: Vec<(u32, Fault)>,
    pub is_dead: bool,
    pub is_empty: bool,
    pub is_locked: bool,
    pub is_open: bool,
    pub was_open: bool,
    /// How many commands fail while the disc spins up.
    pub spinning_up: u32,
    /// Each disc has its files this many sectors further on.
    pub disc: u32,
    pub mode: u8,
    pub target: u32,
    pub reading: Option<u32>,
    /// The sector of CD audio that is being played.
    pub playing: Option<u32>,
    pub is_seeking: bool,
    pub until_sector: u32,
    pub responses: VecDeque<(Response, Option<RawSector>)>,
    pub seeks: u32,
    pub now: u32,
}

/// Byte `at` of the file that starts at `sector`.
pub fn byte(sector: u32, at: usize) -> u8 {
    ((sector * 2048 + at as u32).wrapping_mul(0x9E37_79B1) >> 21) as u8
}

fn record(name: &str, sector: u32, bytes: usize, flags: u8) -> Vec<u8> {
    let mut record = std::vec![0; 33];
    record[2..6].copy_from_slice(&sector.to_le_bytes());
    record[10..14].copy_from_slice(&(bytes as u32).to_le_bytes());
    (record[0], record[25], record[32]) = (33 + name.len() as u8, flags, name.len() as u8);
    [&record, name.as_bytes()].concat()
}

impl Simulated {
    pub fn with(faults: &[(u32, Fault)]) -> Self {
        Self { faults: faults.into(), ..Self::default() }
    }

    fn data(&self, number: u32) -> Sector {
        let mut bytes = match number {
            16 => [&b"\x01CD001"[..], &[0; 150], &record("\0", 17, 2048, 2)].concat(),
            17 => FILES.map(|(name, at, bytes)| record(name, at + self.disc, bytes, 0)).concat(),
            STREAM.. => {
                let mut sector = [0; 2048];
                sector[4..8].copy_from_slice(&(number - STREAM).to_le_bytes());
                clutch_core::sound::stream::mark(&mut sector, self.disc, number - STREAM);
                sector.into()
            }
            _ => (0..2048).map(|at| byte(number, at)).collect(),
        };
        bytes.resize(2048, 0);
        bytes.try_into().unwrap()
    }

    fn answer(&mut self, kind: u8, second: u8) {
        let status = u8::from(self.reading.is_some()) << 5 | u8::from(self.was_open) << 4;
        self.responses
            .push_back((Response { kind, bytes: [status, second, 0, 0, 0, 0, 0, 0] }, None));
    }

    pub fn elapse_millisecond(&mut self) {
        self.now += 1;
        self.playing = self.playing.map(|sector| sector + u32::from(self.now % 13 == 0));
        self.until_sector = self.until_sector.saturating_sub(1);
        if let Some(number) = self.reading.filter(|_| self.until_sector == 0) {
            (self.until_sector, self.is_seeking) = (SECTOR_MILLISECONDS, false);
            self.pass_sector(number);
        }
    }

    pub fn open_lid(&mut self) {
        (self.is_open, self.was_open, self.playing) = (true, true, None);
        self.answer(5, 0x08);
    }

    fn pass_sector(&mut self, number: u32) {
        let fault = self.faults.iter().position(|&(at, _)| at == number);
        let fault = fault.map(|index| self.faults.remove(index).1);
        self.reading = None;
        match fault {
            Some(Fault::Skip) => self.pass_sector(number + 1),
            Some(Fault::Stall) => {}
            Some(Fault::SeekError) => self.answer(5, 0x04),
            Some(Fault::SwapDisc) => (self.was_open, self.disc) = (true, self.disc + 1),
            Some(Fault::OpenLid) => self.open_lid(),
            Some(Fault::Scratch) | None => {
                let mut sector = sound(iso::address(number), &self.data(number));
                sector.words_mut()[175] ^= u32::from(fault.is_some());
                self.reading = Some(number + 1);
                // The drive holds two sectors. A third replaces the second.
                if self.responses.len() > 1 {
                    self.responses.pop_back();
                }
                self.answer(1, 0);
                self.responses.back_mut().unwrap().1 = Some(sector);
            }
        }
    }
}

impl Link for Simulated {
    fn send(&mut self, command: u8, parameters: &[u8]) -> bool {
        if !self.responses.is_empty() {
            return false;
        }
        // A sector that was already on its way is announced before the command is answered.
        if let Some(number) = self.reading.filter(|_| self.faults.is_empty() && !self.is_seeking) {
            self.pass_sector(number);
        }
        assert!(!self.is_seeking || self.reading.is_none(), "a command was sent in mid-seek");
        let needs_disc = matches!(command, 0x02 | 0x06 | 0x09);
        if self.is_dead {
        } else if (needs_disc || command == 0x1A) && self.spinning_up > 0 {
            self.spinning_up -= 1;
            self.answer(5, 0x80);
        } else if needs_disc && (self.is_empty || self.is_open) {
            self.answer(5, 0x80);
        } else if command == 0x06 && self.is_locked {
            self.answer(5, 0x40);
        } else {
            self.answer(3, if command == 0x0F { self.mode } else { 0 });
            let decimal = |at: usize| u32::from(parameters[at] / 16 * 10 + parameters[at] % 16);
            match command {
                0x01 => self.was_open = self.is_open,
                0x02 => self.target = (decimal(0) * 60 + decimal(1)) * 75 + decimal(2) - 150,
                0x03 => {
                    assert_eq!((self.mode, self.reading), (0x03, None));
                    self.playing = Some(if parameters == [0x12] { 9000 } else { self.target });
                }
                0x11 => {
                    let [minute, second, frame] = iso::address(self.playing.unwrap());
                    let place = [0x12, 1, 0, 0, 0, minute, second, frame];
                    self.responses.back_mut().unwrap().0.bytes = place;
                }
                0x06 => {
                    assert_eq!((self.mode, self.reading, self.playing), (0xA0, None, None));
                    (self.reading, self.seeks) = (Some(self.target), self.seeks + 1);
                    (self.until_sector, self.is_seeking) = (SEEK_MILLISECONDS, true);
                }
                0x09 | 0x0A => {
                    self.mode = if command == 0x0A { 0x20 } else { self.mode };
                    (self.reading, self.playing) = (None, None);
                    self.answer(2, 0);
                }
                0x0E => self.mode = parameters[0],
                0x1A if self.is_empty => self.answer(5, 0x40),
                0x1A => self.answer(5, 0x80),
                _ => {}
            }
        }
        true
    }

    fn response(&mut self) -> Option<Response> {
        self.responses.front().map(|&(response, _)| response)
    }

    fn read(&mut self, words: &mut [u32]) -> bool {
        // As under DuckStation's Read Speedup, a sector is gone once it has been acknowledged.
        words.copy_from_slice(self.responses[0].1.unwrap().words_mut());
        true
    }

    fn acknowledge(&mut self) {
        self.responses.pop_front();
    }
}
