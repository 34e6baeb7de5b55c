//! The conversation with the drive: getting it ready, streaming sectors, and trying again.

use clutch_core::iso::{self, Sector};
use crc::{Crc, CRC_32_CD_ROM_EDC};

use super::DiscError;
use crate::hw::cdrom::{Link, Response};

// Commands.
const GET_STATUS: u8 = 0x01;
const SET_LOCATION: u8 = 0x02;
const READ: u8 = 0x06;
const PAUSE: u8 = 0x09;
const INITIALISE: u8 = 0x0A;
const SET_MODE: u8 = 0x0E;
const GET_MODE: u8 = 0x0F;
const IDENTIFY: u8 = 0x1A;

// Responses.
const SECTOR_READY: u8 = 1;
const COMPLETE: u8 = 2;
const ACKNOWLEDGE: u8 = 3;
const FAILURE: u8 = 5;

// Bits of the status, and values of the byte after it.
const LID_OPENED: u8 = 1 << 4;
const IN_MOTION: u8 = 0xE0;
const NOT_ALLOWED: u8 = 0x40;

/// Double speed, and whole sectors, whose header and checksum show a lost or damaged one.
const MODE: u8 = 0xA0;

// Limits in milliseconds.
const TO_ACKNOWLEDGE: u32 = 1000;
const TO_SPIN_UP_AND_SEEK: u32 = 6000;
const TO_CHANGE_SPEED: u32 = 60;
const BETWEEN_QUESTIONS: u32 = 100;

/// How often to ask about a disc that has just gone in: for ten seconds.
const QUESTIONS: u32 = 100;
const ATTEMPTS: u32 = 4;
/// Letting this many sectors pass is quicker than stopping to seek.
const SHORT_GAP: u32 = 16;

static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_CD_ROM_EDC);

/// The drive, for the length of one call. Dropping it stops the reading.
pub struct Drive<L: Link> {
    link: L,
    /// The sector that comes next, while the drive is reading.
    coming: Option<u32>,
    lid_was_opened: bool,
}

impl<L: Link> Drive<L> {
    pub fn new(link: L) -> Self {
        Self { link, coming: None, lid_was_opened: false }
    }

    /// Whether the lid has been open since the last call, so that the disc may be another.
    pub fn disc_may_have_changed(&mut self) -> bool {
        self.status().is_err() | core::mem::take(&mut self.lid_was_opened)
    }

    /// Whether the lid has opened during this call.
    pub fn lid_was_opened(&self) -> bool {
        self.lid_was_opened
    }

    /// Reads sector `number`, and leaves the drive running on to the next.
    pub fn read(&mut self, number: u32, sector: &mut Sector) -> Result<(), DiscError> {
        let mut result = self.attempt(number, sector);
        for attempt in 1..ATTEMPTS {
            if matches!(result, Ok(()) | Err(DiscError::NoDisc)) {
                break;
            }
            self.coming = None;
            // A sector that went by unread needs only another seek.
            if attempt > 1 || result != Err(DiscError::Unreadable) {
                self.recover()?;
            }
            result = self.attempt(number, sector);
        }
        // What was read before the lid opened may be from another disc.
        if self.lid_was_opened {
            return Err(DiscError::NoDisc);
        }
        result
    }

    fn attempt(&mut self, number: u32, sector: &mut Sector) -> Result<(), DiscError> {
        let first = match self.coming {
            Some(coming) if number.wrapping_sub(coming) <= SHORT_GAP => coming,
            _ => self.seek(number).map(|()| number)?,
        };
        self.coming = Some(number + 1);
        for _ in first..=number {
            self.expect(SECTOR_READY, TO_SPIN_UP_AND_SEEK)?;
        }
        let (mut header, mut stored) = ([0; 12], [0; 4]);
        for part in [&mut header[..], sector, &mut stored] {
            self.link.read(part).ok_or(DiscError::Timeout)?;
        }
        let mut checksum = CHECKSUM.digest();
        checksum.update(&header[4..]);
        checksum.update(sector);
        let is_intact = checksum.finalize() == u32::from_le_bytes(stored);
        (is_intact && header[..3] == iso::address(number))
            .then_some(())
            .ok_or(DiscError::Unreadable)
    }

    /// Starts reading at sector `number`, whatever the drive was left doing.
    fn seek(&mut self, number: u32) -> Result<(), DiscError> {
        if self.status()? & IN_MOTION != 0 {
            self.complete(PAUSE)?;
        }
        if self.command(GET_MODE, &[])?[1] != MODE {
            self.command(SET_MODE, &[MODE])?;
            self.link.receive(TO_CHANGE_SPEED);
        }
        self.command(SET_LOCATION, &iso::address(number))?;
        self.command(READ, &[]).map(drop)
    }

    /// Waits for the drive to make up its mind about the disc, then resets it.
    fn recover(&mut self) -> Result<(), DiscError> {
        for _ in 0..QUESTIONS {
            self.status()?;
            match self.command(IDENTIFY, &[]) {
                // It is still spinning up.
                Err(DiscError::Unreadable) => drop(self.link.receive(BETWEEN_QUESTIONS)),
                Err(error) => return Err(error),
                // The code for a refusal here means an empty drive. A disc that only fails the
                // licence check has another, and an unlocked drive reads it all the same.
                Ok(_) => match self.expect(COMPLETE, TO_ACKNOWLEDGE) {
                    Err(DiscError::Refused) => break,
                    _ => return self.complete(INITIALISE),
                },
            }
        }
        Err(DiscError::NoDisc)
    }

    fn status(&mut self) -> Result<u8, DiscError> {
        // Asking clears the lid's bit, unless it is still open.
        for _ in 0..2 {
            let [status, _] = self.command(GET_STATUS, &[])?;
            if status & LID_OPENED == 0 {
                return Ok(status);
            }
            self.lid_was_opened = true;
        }
        Err(DiscError::NoDisc)
    }

    /// Runs a command that answers twice.
    fn complete(&mut self, command: u8) -> Result<(), DiscError> {
        self.command(command, &[])?;
        self.expect(COMPLETE, TO_SPIN_UP_AND_SEEK).map(drop)
    }

    fn command(&mut self, command: u8, parameters: &[u8]) -> Result<[u8; 2], DiscError> {
        self.link.send(command, parameters).ok_or(DiscError::Timeout)?;
        self.expect(ACKNOWLEDGE, TO_ACKNOWLEDGE)
    }

    /// Waits for a response of one kind, past any that earlier commands still owe.
    fn expect(&mut self, wanted: u8, milliseconds: u32) -> Result<[u8; 2], DiscError> {
        for _ in 0..SHORT_GAP {
            match self.link.receive(milliseconds).ok_or(DiscError::Timeout)? {
                Response { kind, bytes } if kind == wanted => return Ok(bytes),
                Response { kind: FAILURE, bytes: [status, _] } if status & LID_OPENED != 0 => {
                    return Err(DiscError::NoDisc)
                }
                Response { kind: FAILURE, bytes: [_, NOT_ALLOWED] } => {
                    return Err(DiscError::Refused)
                }
                Response { kind: FAILURE, .. } => return Err(DiscError::Unreadable),
                _ => {}
            }
        }
        Err(DiscError::Timeout)
    }
}

impl<L: Link> Drop for Drive<L> {
    fn drop(&mut self) {
        if self.coming.is_some() {
            // The data is in hand, and the next call copes with a drive that did not stop.
            let _ = self.complete(PAUSE);
        }
    }
}

#[cfg(test)]
mod tests;
