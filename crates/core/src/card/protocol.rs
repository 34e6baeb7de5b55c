//! What the console and a card say to each other to move one sector.

use super::error::{CardError, Result};
use super::sectors::{copy, xor, Sector, Sectors, SCRATCH, SECTOR_BYTES};

const READ_BYTES: usize = 140;
const WRITE_BYTES: usize = 138;
/// The flag of a card that has not been written to since it was put in.
const NEW: u8 = 1 << 3;
const CARD_ID: [u8; 2] = [0x5A, 0x5D];
/// Plugging in a pad can garble a command, so each is tried this often.
const ATTEMPTS: usize = 4;

/// The bytes that go to a device, each of which is replaced by the byte that comes back.
#[derive(Clone, Copy)]
pub struct Command {
    /// The device's address, and then what is said to it.
    pub bytes: [u8; READ_BYTES],
    /// How many to send, and afterwards how many were sent before the device fell silent.
    pub length: usize,
    /// If the second byte to come back has one of these bits, the command must stop after
    /// [`Self::GREETING_BYTES`]. That keeps a write from reaching a card that it was not meant for.
    pub refused_flags: u8,
}

impl Command {
    /// The bytes up to the end of a card's id.
    pub const GREETING_BYTES: usize = 4;

    /// No bytes.
    pub const EMPTY: Self = Self { bytes: [0; READ_BYTES], length: 0, refused_flags: 0 };

    /// A command of `length` bytes, which are `start` and then zeros.
    pub fn new(start: &[u8], length: usize) -> Self {
        let mut command = Self { length, ..Self::EMPTY };
        copy(&mut command.bytes, start);
        command
    }
}

/// The serial bus to one port.
#[allow(async_fn_in_trait)]
pub trait Link {
    /// Sends `command` in the next frame, and leaves the reply in its place.
    async fn exchange(&mut self, command: &mut Command);

    /// Lets a frame pass.
    async fn pause(&mut self);
}

/// The card at the end of a [`Link`].
pub struct Protocol<L> {
    link: L,
    address: u8,
}

impl<L: Link> Protocol<L> {
    /// The card in `slot` of a multitap, from 0 to 3. With no multitap, the slot is 0.
    pub fn new(link: L, slot: u8) -> Self {
        Self { link, address: 0x81 + slot }
    }

    /// Reads or writes sector `number`, and returns the flags that the card sent.
    async fn transfer(&mut self, number: u16, mut data: Data<'_>, refused_flags: u8) -> Result<u8> {
        let mut error = CardError::NoCard;
        for attempt in 0..ATTEMPTS {
            if attempt > 0 {
                self.link.pause().await;
            }
            let mut command = data.command(self.address, number);
            command.refused_flags = refused_flags;
            self.link.exchange(&mut command).await;
            let is_card =
                command.length >= Command::GREETING_BYTES && command.bytes[2..4] == CARD_ID;
            let flags = command.bytes[1];
            if is_card && flags & refused_flags != 0 {
                return Err(CardError::Swapped);
            }
            if is_card && data.accept(number, &command) {
                return Ok(flags);
            }
            error = if is_card { CardError::Faulty } else { CardError::NoCard };
        }
        Err(error)
    }
}

enum Data<'a> {
    Read(&'a mut Sector),
    Write(&'a Sector),
}

impl Data<'_> {
    fn command(&self, address: u8, number: u16) -> Command {
        let [high, low] = number.to_be_bytes();
        let Self::Write(sector) = self else {
            return Command::new(&[address, b'R', 0, 0, high, low], READ_BYTES);
        };
        let mut command = Command::new(&[address, b'W', 0, 0, high, low], WRITE_BYTES);
        copy(&mut command.bytes[6..], &sector[..]);
        command.bytes[6 + SECTOR_BYTES] = xor(&command.bytes[4..6 + SECTOR_BYTES]);
        command
    }

    /// Says whether `reply` is whole and good, and if so takes any sector that it brings.
    fn accept(&mut self, number: u16, reply: &Command) -> bool {
        let ends_well = |length: usize| reply.length == length && reply.bytes[length - 1] == b'G';
        let Self::Read(sector) = self else { return ends_well(WRITE_BYTES) };
        // The number comes back, then the data, and then the checksum of both.
        let checked = &reply.bytes[8..READ_BYTES - 1];
        let is_good =
            ends_well(READ_BYTES) && checked[..2] == number.to_be_bytes() && xor(checked) == 0;
        if is_good {
            copy(&mut sector[..], &checked[2..]);
        }
        is_good
    }
}

impl<L: Link> Sectors for Protocol<L> {
    async fn greet(&mut self, scratch: &mut Sector) -> Result<bool> {
        let is_new = self.transfer(SCRATCH, Data::Read(scratch), 0).await? & NEW != 0;
        if is_new {
            // Only a write clears the flag. This one changes nothing.
            self.link.pause().await;
            self.transfer(SCRATCH, Data::Write(scratch), 0).await?;
        }
        Ok(is_new)
    }

    async fn read(&mut self, number: u16, sector: &mut Sector) -> Result<()> {
        self.transfer(number, Data::Read(sector), NEW).await.map(drop)
    }

    async fn write(&mut self, number: u16, sector: &Sector) -> Result<()> {
        self.transfer(number, Data::Write(sector), NEW).await.map(drop)
    }

    async fn pause(&mut self) {
        self.link.pause().await;
    }
}
